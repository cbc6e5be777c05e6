#ifndef BO_HASH_H
#define BO_HASH_H

#include "boceto/base.h"

/* 64-bit FNV-1a. Compiled behaviours and snapshots store its values, so it can never change. */
#define BO_HASH_START UINT64_C(0xcbf29ce484222325)

uint64_t bo_hash(uint64_t hash, const void *bytes, size_t size);
uint64_t bo_hash_text(uint64_t hash, const char *text);

#endif
