/* What the fuzz targets share. Each target is one file that defines LLVMFuzzerTestOneInput. */
#ifndef FUZZ_H
#define FUZZ_H

#include "boceto/plan.h"
#include "boceto/runtime.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

/* ---- check.c ---- */

_Noreturn void fuzz_fail(const char *file, int line, const char *claim, const char *detail);
#define CHECK(claim) ((claim) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #claim, ""))

/* A call that takes `&fuzz_error`. TRY says whether it succeeded, and checks the error if not. */
extern bo_error fuzz_error;
bool fuzz_try(bo_status status);
#define TRY(call) fuzz_try((fuzz_error = (bo_error){0}, (call)))
#define MUST(call) (TRY(call) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #call, fuzz_error.message))

/* Says that the input got past its reader, so that a replay can tell how many did. */
extern size_t fuzz_accepted;

/* A block of exactly its size, so that ASan sees a read past the end. The holder frees `data`. */
typedef struct fuzz_bytes {
    unsigned char *data;
    size_t size;
} fuzz_bytes;

fuzz_bytes fuzz_copy(const void *data, size_t size);
/* With a final zero. The caller frees it. */
char *fuzz_text(const void *data, size_t size);
bool fuzz_equal(fuzz_bytes a, fuzz_bytes b);
/* Makes the last eight bytes the hash of the others, as runtime/bytes.h wants them. */
void fuzz_seal(unsigned char *data, size_t size);
fuzz_bytes fuzz_sealed(const void *data, size_t size);

/* ---- game.c ---- */

/* A game that offers whatever a program asks for, and answers at random but repeatably. */
typedef struct fuzz_game {
    const bo_program *program;
    bo_crowd *crowd;
    const char **sensors;
    bo_host_action *actions;
    double *readings;
    size_t reading_count;
    uint32_t random;
    uint64_t trace; /* a hash of every call of an action */
} fuzz_game;

enum { FUZZ_AGENTS = 2 };

void fuzz_game_open(fuzz_game *game, const bo_program *program);
void fuzz_game_close(fuzz_game *game);
void fuzz_game_play(fuzz_game *game, int ticks);
fuzz_bytes fuzz_save(bo_agent agent, bo_snapshot kind);

/* Plays a program, and checks what holds for any that loads. */
void fuzz_run(const bo_program *program);
/* A plan for running must compile to bytes that load. NULL if it is past a limit. */
bo_program *fuzz_compile(const bo_plan *plan);
void fuzz_compile_and_run(const bo_plan *plan);

#endif
