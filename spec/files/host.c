/* A C game that takes its locale from the environment, then writes the behaviour argv[1] afresh. */
#include <boceto/xml.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 2 || !setlocale(LC_ALL, ""))
        return 2;
    bo_behaviour *behaviour;
    bo_error err;
    char *bytes = NULL;
    size_t size;
    bool ok = bo_behaviour_load(argv[1], &behaviour, &err) == BO_OK &&
              bo_behaviour_write(behaviour, NULL, 0, &bytes, &size, &err) == BO_OK;
    if (ok)
        fwrite(bytes, 1, size, stdout);
    fprintf(stderr, "%g%s", 0.5, ok ? "" : err.message);
    free(bytes);
    bo_behaviour_free(behaviour);
    return !ok;
}
