#include "hash.h"

#include <string.h>

uint64_t bo_hash(uint64_t hash, const void *bytes, size_t size) {
    const unsigned char *byte = bytes;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ byte[i]) * UINT64_C(0x100000001b3);
    return hash;
}

uint64_t bo_hash_text(uint64_t hash, const char *text) {
    return bo_hash(hash, text, strlen(text) + 1);
}

double bo_symbol(const char *text) {
    return *text ? (double)(bo_hash_text(BO_HASH_START, text) >> 11) : 0;
}
