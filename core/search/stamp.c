#include "stamp.h"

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
