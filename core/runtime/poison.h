/* AddressSanitizer sees only whole blocks from malloc. What hands out pieces of one poisons the
 * rest of it, and leaves a gap after each piece. In other builds all this is nothing. */
#ifndef BO_POISON_H
#define BO_POISON_H

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define BO_POISONING
#endif
#endif

#if defined BO_POISONING || defined __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define BO_POISON(memory, size) ASAN_POISON_MEMORY_REGION(memory, size)
#define BO_UNPOISON(memory, size) ASAN_UNPOISON_MEMORY_REGION(memory, size)
enum { BO_POISON_GAP = 16 };
#else
#define BO_POISON(memory, size) ((void)0)
#define BO_UNPOISON(memory, size) ((void)0)
enum { BO_POISON_GAP = 0 };
#endif

#endif
