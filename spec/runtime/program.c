/* Prints what the program on standard input tells of itself. */
#include <boceto/runtime.h>

#include <stdio.h>

int main(void) {
    static char bytes[1 << 16];
    bo_program *program = NULL;
    if (bo_program_load("junk", 4, &program, NULL) == BO_OK || program ||
        bo_program_load(bytes, fread(bytes, 1, sizeof bytes, stdin), &program, NULL) != BO_OK)
        return 1;
    printf("%s %zu", bo_program_name(program), bo_program_agent_size(program));
    const char *symbols[] = {"calm", "", "angry"};
    for (size_t i = 0; i < sizeof symbols / sizeof *symbols; i++) {
        const char *text = bo_program_symbol(program, bo_symbol(symbols[i]));
        printf(" [%s]", text ? text : "none");
    }
    puts("");
    bo_program_free(program);
    return 0;
}
