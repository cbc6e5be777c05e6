/* The encoding of programs and snapshots, the same on every machine.
 *
 * An envelope is four letters, a version, the contents, and the hash of all that. Whole numbers
 * are LEB128, hashes and doubles are eight bytes with the lowest first, and text follows its
 * length. */
#ifndef BO_BYTES_H
#define BO_BYTES_H

#include "work.h"

/* Counts all that it is given, and stores what fits. */
typedef struct bo_writer {
    unsigned char *bytes;
    size_t capacity, size;
} bo_writer;

void bo_put_bytes(bo_writer *out, const void *bytes, size_t size);
void bo_put_number(bo_writer *out, size_t number);
void bo_put_word(bo_writer *out, uint64_t word);
void bo_put_double(bo_writer *out, double value);
void bo_put_text(bo_writer *out, const char *text);
void bo_put_opening(bo_writer *out, const char magic[4], size_t version);
void bo_put_closing(bo_writer *out);

/* Raises BO_ERROR_DAMAGED for whatever is missing or out of range. */
typedef struct bo_reader {
    bo_work *work;
    const char *noun; /* "snapshot" */
    const unsigned char *at, *end;
    uint64_t hash; /* of the envelope */
    size_t version;
} bo_reader;

bo_reader bo_reader_open(bo_work *work, const char *noun, const char magic[4], size_t version,
                         const void *bytes, size_t size);
_Noreturn void bo_reader_refuse(const bo_reader *in);

static inline void bo_reader_require(const bo_reader *in, bool sound) {
    if (!sound)
        bo_reader_refuse(in);
}

const unsigned char *bo_get_bytes(bo_reader *in, size_t size);
size_t bo_get_below(bo_reader *in, size_t bound);
bool bo_get_flag(bo_reader *in);
/* A count of things still to be read, so at most the number of bytes left. */
size_t bo_get_count(bo_reader *in);
uint64_t bo_get_word(bo_reader *in);
double bo_get_double(bo_reader *in);
const char *bo_get_text(bo_reader *in);

#endif
