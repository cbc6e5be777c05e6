/* Tells whether a file has changed, without reading it. */
#ifndef BO_STAMP_H
#define BO_STAMP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>

/* What the system says of a file. No copy of a file has its stamp, so a ledger that was made
 * elsewhere is believed in nothing. */
typedef struct bo_stamp {
    uint64_t inode, size, modified, changed;
} bo_stamp;

bo_stamp bo_stamp_of(const struct stat *file);

/* The time as stamps have it. */
uint64_t bo_stamp_now(void);

/* Whether any edit after `now` must change the stamp. */
bool bo_stamp_is_settled(bo_stamp stamp, uint64_t now);

/* Tells changed bytes from unchanged ones on this machine, a word at a time. */
uint64_t bo_hash_quickly(uint64_t hash, const char *bytes, size_t size);

#endif
