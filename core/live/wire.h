/* The link's stream: the magic, and then records. A record is a byte of type, three of size, and
 * that many bytes of numbers. A number is a byte below 254, or 254 and a u16, or 255 and a double,
 * with the lowest byte first. A text is its length, and then each of its bytes as a number. */
#ifndef BO_WIRE_H
#define BO_WIRE_H

#include "runtime/bytes.h"

#define BO_WIRE_MAGIC "BOCL"

enum {
    BO_WIRE_VERSION = 1,
    BO_WIRE_HEAD = 4,   /* the bytes of the magic, and of a record's type and size */
    BO_WIRE_WIDEST = 9, /* the bytes of a number */
    BO_WIRE_MAX_RECORD = 4 << 20,
    BO_WIRE_MAX_NAME = 256
};

typedef enum bo_wire_type {
    BO_WIRE_HELLO = 1,
    BO_WIRE_KIND,
    BO_WIRE_AGENTS,
    BO_WIRE_KEY,
    BO_WIRE_TICK,
    BO_WIRE_PAUSED,
    BO_WIRE_DONE,

    BO_WIRE_WELCOME = 16,
    BO_WIRE_WATCH,
    BO_WIRE_BREAK,
    BO_WIRE_RUN,
    BO_WIRE_SET,
    BO_WIRE_SEND,
    BO_WIRE_TUNE,
    BO_WIRE_SWAP,
    BO_WIRE_RELOAD,
    BO_WIRE_LIST
} bo_wire_type;

/* What a tick's record holds. */
typedef enum bo_wire_item {
    BO_WIRE_BEFORE = 1,
    BO_WIRE_SENSED,
    BO_WIRE_CALLED,
    BO_WIRE_AFTER
} bo_wire_item;

void bo_wire_put(bo_writer *out, double number);
void bo_wire_put_all(bo_writer *out, const double *numbers, size_t count);
#define BO_WIRE_PUT(out, ...)                                                                      \
    bo_wire_put_all(out, (const double[]){__VA_ARGS__},                                            \
                    sizeof((const double[]){__VA_ARGS__}) / sizeof(double))
void bo_wire_put_text(bo_writer *out, const char *text, size_t length);
/* Begins a record, and returns where it starts. */
size_t bo_wire_begin(bo_writer *out, bo_wire_type type);
/* Ends it. One that does not fit is taken back whole, and the result is false. */
bool bo_wire_end(bo_writer *out, size_t start);

/* The size of a record's numbers, given its head. */
size_t bo_wire_size(const unsigned char *head);

/* The numbers of one record. What is missing or out of range reads as 0, and sets `bad`. */
typedef struct bo_wire_reader {
    const unsigned char *at, *end;
    bool bad;
} bo_wire_reader;

bo_wire_reader bo_wire_open(const unsigned char *head);
double bo_wire_get(bo_wire_reader *in);
/* A whole number from 0 to `most`. */
size_t bo_wire_get_whole(bo_wire_reader *in, size_t most);
/* One of `count` things, which the stream counts from 1, counted from 0. */
size_t bo_wire_get_index(bo_wire_reader *in, size_t count);

static inline bool bo_wire_has_more(const bo_wire_reader *in) {
    return !in->bad && in->at < in->end;
}

static inline bool bo_is_whole(double number, size_t most) {
    return number >= 0 && number <= (double)most && number == (double)(size_t)number;
}

#endif
