#include "fuzz.h"
#include "runtime/bytes.h"

#include <stdio.h>

bo_error fuzz_error;
size_t fuzz_accepted;

void fuzz_fail(const char *file, int line, const char *claim, const char *detail) {
    (void)fprintf(stderr, "%s:%d: failed: %s\n%s\n", file, line, claim, detail);
    abort();
}

bool fuzz_try(bo_status status) {
    if (status == BO_OK)
        return true;
    CHECK(fuzz_error.status == status && status != BO_ERROR_MEMORY);
    CHECK(fuzz_error.line >= 0);
    CHECK(fuzz_error.message[0] && memchr(fuzz_error.message, 0, sizeof fuzz_error.message));
    return false;
}

fuzz_bytes fuzz_copy(const void *data, size_t size) {
    fuzz_bytes copy = {malloc(size), size};
    CHECK(copy.data);
    memcpy(copy.data, data, size);
    return copy;
}

char *fuzz_text(const void *data, size_t size) {
    char *text = strndup(data, size);
    CHECK(text);
    return text;
}

bool fuzz_equal(fuzz_bytes a, fuzz_bytes b) {
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

void fuzz_seal(unsigned char *data, size_t size) {
    if (size >= sizeof(uint64_t))
        bo_put_closing(&(bo_writer){data, size, size - sizeof(uint64_t)});
}

fuzz_bytes fuzz_sealed(const void *data, size_t size) {
    fuzz_bytes copy = fuzz_copy(data, size);
    fuzz_seal(copy.data, copy.size);
    return copy;
}
