#include "wire.h"

#include <math.h>
#include <string.h>

enum { AS_SHORT = 254, AS_DOUBLE };

void bo_wire_put(bo_writer *out, double number) {
    if (!bo_is_whole(number, UINT16_MAX) || signbit(number)) {
        bo_put_bytes(out, &(unsigned char){AS_DOUBLE}, 1);
        bo_put_double(out, number);
    } else if (number < AS_SHORT) {
        bo_put_bytes(out, &(unsigned char){(unsigned char)number}, 1);
    } else {
        unsigned whole = (unsigned)number;
        const unsigned char bytes[] = {AS_SHORT, (unsigned char)whole, (unsigned char)(whole >> 8)};
        bo_put_bytes(out, bytes, sizeof bytes);
    }
}

void bo_wire_put_all(bo_writer *out, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        bo_wire_put(out, numbers[i]);
}

void bo_wire_put_text(bo_writer *out, const char *text, size_t length) {
    bo_wire_put(out, (double)length);
    for (size_t i = 0; i < length; i++)
        bo_wire_put(out, (unsigned char)text[i]);
}

size_t bo_wire_begin(bo_writer *out, bo_wire_type type) {
    const unsigned char head[BO_WIRE_HEAD] = {(unsigned char)type};
    bo_put_bytes(out, head, sizeof head);
    return out->size - sizeof head;
}

bool bo_wire_end(bo_writer *out, size_t start) {
    size_t size = out->size - start - BO_WIRE_HEAD;
    if (out->size > out->capacity || size > BO_WIRE_MAX_RECORD) {
        out->size = start;
        return false;
    }
    for (size_t i = 1; i < BO_WIRE_HEAD; i++, size >>= 8)
        out->bytes[start + i] = (unsigned char)size;
    return true;
}

size_t bo_wire_size(const unsigned char *head) {
    return head[1] | (size_t)head[2] << 8 | (size_t)head[3] << 16;
}

bo_wire_reader bo_wire_open(const unsigned char *head) {
    return (bo_wire_reader){head + BO_WIRE_HEAD, head + BO_WIRE_HEAD + bo_wire_size(head), false};
}

static uint64_t get_little_endian(bo_wire_reader *in, size_t size) {
    uint64_t word = 0;
    in->bad |= size > (size_t)(in->end - in->at);
    for (size_t i = 0; i < size && !in->bad; i++)
        word |= (uint64_t)*in->at++ << 8 * i;
    return word;
}

double bo_wire_get(bo_wire_reader *in) {
    uint64_t word = get_little_endian(in, 1);
    if (word != AS_DOUBLE)
        return (double)(word == AS_SHORT ? get_little_endian(in, 2) : word);
    double number = 0;
    word = get_little_endian(in, sizeof number);
    memcpy(&number, &word, sizeof number);
    return number;
}

size_t bo_wire_get_whole(bo_wire_reader *in, size_t most) {
    double number = bo_wire_get(in);
    in->bad |= !bo_is_whole(number, most);
    return in->bad ? 0 : (size_t)number;
}

size_t bo_wire_get_index(bo_wire_reader *in, size_t count) {
    size_t number = bo_wire_get_whole(in, count);
    in->bad |= !number;
    return in->bad ? 0 : number - 1;
}
