/* Usage: start pipe|terminal LINE PROGRAM [ARGUMENT]...
 * Gives a program one line. Prints the CPU time of its whole life, and whether it answered 42. */
#define _DEFAULT_SOURCE
#include <pty.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc < 4)
        return 2;
    int input[2], output[2];
    if (strcmp(argv[1], "terminal") == 0) {
        if (openpty(&output[0], &output[1], NULL, NULL, NULL) != 0)
            return 1;
        input[0] = output[1];
        input[1] = output[0];
    } else if (pipe(input) != 0 || pipe(output) != 0) {
        return 1;
    }
    dprintf(input[1], "%s\n", argv[2]);
    if (input[1] != output[0])
        close(input[1]);

    pid_t child = vfork();
    if (child == 0) {
        dup2(input[0], STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
        execvp(argv[3], argv + 3);
        _exit(127);
    }
    close(output[1]);
    static char text[1 << 16];
    size_t length = 0;
    for (ssize_t count; (count = read(output[0], text + length, sizeof text - 1 - length)) > 0;)
        length += (size_t)count;

    int status;
    struct rusage used;
    if (wait4(child, &status, 0, &used) != child || status != 0)
        return 1;
    double seconds = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                     (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
    printf("%f %s\n", seconds, strstr(text, "42") ? "answered" : "silent");
    return 0;
}
