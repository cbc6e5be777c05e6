#include "stamp.h"

#include "runtime/hash.h"

#include <string.h>
#include <time.h>

#define SECOND UINT64_C(1000000000)

static uint64_t nanoseconds(struct timespec time) {
    return (uint64_t)time.tv_sec * SECOND + (uint64_t)time.tv_nsec;
}

bo_stamp bo_stamp_of(const struct stat *file) {
    return (bo_stamp){file->st_ino, (uint64_t)file->st_size, nanoseconds(file->st_mtim),
                      nanoseconds(file->st_ctim)};
}

uint64_t bo_stamp_now(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    return nanoseconds(now);
}

/* Two edits within one tick of the file system's clock may leave the same stamp. A tick is at most
 * 10 ms, or 2 s where times are whole seconds. */
bool bo_stamp_is_settled(bo_stamp stamp, uint64_t now) {
    return stamp.changed + (stamp.changed % SECOND ? SECOND / 20 : 3 * SECOND) < now;
}

static uint64_t mix(uint64_t sum, uint64_t word) {
    sum = (sum ^ word) * UINT64_C(0x2545F4914F6CDD1D);
    return sum ^ sum >> 32;
}

uint64_t bo_hash_quickly(uint64_t hash, const char *bytes, size_t size) {
    size_t at = 0;
    for (uint64_t word; size - at >= sizeof word; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        hash = mix(hash, word);
    }
    return mix(bo_hash(hash, bytes + at, size - at), size);
}
