/* Preloaded into a child, to spoil its Nth step that changes the disk. FAULT_AT gives N, and FAULT
 * what happens: "kill" ends the process, "once" fails that step, and "full" fails it and every
 * later one that needs room. The step's name goes to standard error. */
#define _GNU_SOURCE /* NOLINT: syscall */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

static bool is_fault(const char *name) {
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, name) == 0;
}

/* Counts a step, and gives how far it is past the one to spoil. */
static long step(const char *name) {
    static long steps;
    const char *at = getenv("FAULT_AT");
    long past = ++steps - (at ? strtol(at, NULL, 10) : 0);
    if (past == 0)
        (void)fprintf(stderr, "fault: %s\n", name);
    return past;
}

static bool fails(long past, bool needs_room) {
    if (past == 0 && is_fault("kill"))
        (void)raise(SIGKILL);
    if (past < 0 || (is_fault("full") ? !needs_room : past > 0))
        return false;
    errno = is_fault("full") ? ENOSPC : EIO;
    return true;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
ssize_t writev(int file, const struct iovec *pieces, int count) {
    struct stat about;
    bool on_disk = file > STDERR_FILENO && fstat(file, &about) == 0 && S_ISREG(about.st_mode);
    long past = on_disk ? step("write") : -1;
    if (past == 0 && count > 1)
        syscall(SYS_writev, file, pieces, count / 2);
    else if (past == 0)
        syscall(SYS_write, file, pieces->iov_base, pieces->iov_len / 2);
    return fails(past, true) ? -1 : syscall(SYS_writev, file, pieces, count);
}

ssize_t write(int file, const void *bytes, size_t size) {
    return writev(file, &(struct iovec){(void *)bytes, size}, 1);
}

/* A killed process loses nothing that it wrote, so there is no need to wait for the disk. */
int fsync(int file) {
    (void)file;
    return fails(step("sync"), true) ? -1 : 0;
}

int syncfs(int file) {
    (void)file;
    return fails(step("flush"), true) ? -1 : 0;
}

int rename(const char *from, const char *to) {
    return fails(step("rename"), true) ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int mkdir(const char *path, mode_t mode) {
    return fails(step("mkdir"), true) ? -1 : mkdirat(AT_FDCWD, path, mode);
}

int remove(const char *path) {
    return fails(step("remove"), false) ? -1 : unlinkat(AT_FDCWD, path, 0);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
