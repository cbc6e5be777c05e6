#include "bytes.h"

#include "hash.h"

#include <string.h>

enum { MAGIC = 4, WORD_SIZE = 8 };

void bo_put_bytes(bo_writer *out, const void *bytes, size_t size) {
    if (size && out->size + size <= out->capacity)
        memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

void bo_put_number(bo_writer *out, size_t number) {
    do {
        unsigned char byte = (unsigned char)((number & 0x7f) | (number > 0x7f ? 0x80 : 0));
        bo_put_bytes(out, &byte, 1);
        number >>= 7;
    } while (number);
}

void bo_put_word(bo_writer *out, uint64_t word) {
    unsigned char bytes[WORD_SIZE];
    for (int i = 0; i < WORD_SIZE; i++)
        bytes[i] = (unsigned char)(word >> 8 * i);
    bo_put_bytes(out, bytes, WORD_SIZE);
}

void bo_put_double(bo_writer *out, double value) {
    uint64_t word = 0;
    memcpy(&word, &value, WORD_SIZE);
    bo_put_word(out, word);
}

void bo_put_text(bo_writer *out, const char *text) {
    bo_put_number(out, strlen(text));
    bo_put_bytes(out, text, strlen(text));
}

void bo_put_opening(bo_writer *out, const char magic[4], size_t version) {
    bo_put_bytes(out, magic, MAGIC);
    bo_put_number(out, version);
}

void bo_put_closing(bo_writer *out) {
    bo_put_word(out,
                out->size <= out->capacity ? bo_hash(BO_HASH_START, out->bytes, out->size) : 0);
}

void bo_reader_refuse(const bo_reader *in) {
    bo_raise(in->work, BO_ERROR_DAMAGED, "the %s is damaged (make it again)", in->noun);
}

bo_reader bo_reader_open(bo_work *work, const char *noun, const char magic[4], size_t version,
                         const void *bytes, size_t size) {
    if (size < MAGIC || memcmp(bytes, magic, MAGIC) != 0)
        bo_raise(work, BO_ERROR_DAMAGED, "these bytes are not a %s", noun);
    const unsigned char *start = bytes;
    bo_reader in = {work, noun, start + MAGIC, start + size, 0, 0};
    bo_reader_require(&in, size > MAGIC + WORD_SIZE);

    bo_reader closing = {work, noun, in.end - WORD_SIZE, in.end, 0, 0};
    in.end -= WORD_SIZE;
    in.hash = bo_get_word(&closing);
    bo_reader_require(&in, in.hash == bo_hash(BO_HASH_START, bytes, size - WORD_SIZE));
    in.version = bo_get_below(&in, UINT32_MAX);
    if (in.version > version)
        bo_raise(work, BO_ERROR_VERSION,
                 "the %s has format version %zu, and this Boceto reads up to %zu (upgrade it)",
                 noun, in.version, version);
    return in;
}

const unsigned char *bo_get_bytes(bo_reader *in, size_t size) {
    bo_reader_require(in, size <= (size_t)(in->end - in->at));
    in->at += size;
    return in->at - size;
}

size_t bo_get_below(bo_reader *in, size_t bound) {
    uint64_t number = 0;
    unsigned char byte = 0x80;
    for (int shift = 0; byte & 0x80; shift += 7) {
        bo_reader_require(in, shift < 35);
        byte = *bo_get_bytes(in, 1);
        number |= (uint64_t)(byte & 0x7f) << shift;
    }
    bo_reader_require(in, number < bound);
    return (size_t)number;
}

bool bo_get_flag(bo_reader *in) {
    return bo_get_below(in, 2);
}

size_t bo_get_count(bo_reader *in) {
    return bo_get_below(in, (size_t)(in->end - in->at));
}

uint64_t bo_get_word(bo_reader *in) {
    const unsigned char *bytes = bo_get_bytes(in, WORD_SIZE);
    uint64_t word = 0;
    for (int i = 0; i < WORD_SIZE; i++)
        word |= (uint64_t)bytes[i] << 8 * i;
    return word;
}

double bo_get_double(bo_reader *in) {
    uint64_t word = bo_get_word(in);
    double value = 0;
    memcpy(&value, &word, WORD_SIZE);
    return value;
}

const char *bo_get_text(bo_reader *in) {
    size_t length = bo_get_count(in);
    return bo_copy(in->work, (const char *)bo_get_bytes(in, length), length);
}
