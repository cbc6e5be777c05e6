/* A link's life: the greeting, the bytes in each direction, and pausing. */
#include "state.h"

#include <stdlib.h>
#include <string.h>

enum {
    HALF_TOKEN = BO_TOKEN_LENGTH / 2,
    MAX_WELCOME = 4096,
    /* Each direction may hold a record of the greatest size, and as much again. */
    MAX_WAITING = 2 * (BO_WIRE_MAX_RECORD + BO_WIRE_HEAD)
};

/* ---- Sending ---- */

static bool make_room(bo_writer *bytes, size_t size) {
    if (size > MAX_WAITING - bytes->size)
        return false;
    if (bytes->size + size <= bytes->capacity)
        return true;
    size_t capacity = 2 * bytes->size + size;
    unsigned char *grown = realloc(bytes->bytes, capacity);
    if (grown)
        *bytes = (bo_writer){grown, capacity, bytes->size};
    return grown;
}

static void drop_front(bo_writer *bytes, size_t size) {
    bytes->size -= size;
    if (size)
        memmove(bytes->bytes, bytes->bytes + size, bytes->size);
}

bo_writer *bo_live_reserve(bo_live *live, size_t size) {
    if (live->phase == BO_LIVE_APART || live->phase == BO_LIVE_BROKEN)
        return NULL;
    drop_front(&live->out, live->taken);
    live->taken = 0;
    if (make_room(&live->out, size))
        return &live->out;
    live->phase = BO_LIVE_BROKEN;
    return NULL;
}

void bo_live_say(bo_live *live, bo_wire_type type, const double *numbers, size_t count,
                 const char *text) {
    size_t length = text ? strlen(text) : 0;
    bo_writer *out = bo_live_reserve(live, BO_WIRE_HEAD + (count + 1 + length) * BO_WIRE_WIDEST);
    if (!out)
        return;
    size_t start = bo_wire_begin(out, type);
    bo_wire_put_all(out, numbers, count);
    if (text)
        bo_wire_put_text(out, text, length);
    bo_wire_end(out, start);
}

size_t bo_live_take(bo_live *live, void *bytes, size_t capacity) {
    size_t size = live->out.size - live->taken;
    size = size < capacity ? size : capacity;
    if (size)
        memcpy(bytes, live->out.bytes + live->taken, size);
    live->taken += size;
    return size;
}

/* ---- Beginning and ending ---- */

/* The length of the character at `text`, or 0 if it is a control or is not UTF-8. */
static size_t printable_length(const unsigned char *text) {
    static const uint32_t least[] = {0x20, 0xa0, 0x800, 0x10000};
    size_t more = (size_t)(*text >= 0xc0) + (*text >= 0xe0) + (*text >= 0xf0);
    uint32_t code = *text & (0xffU >> (more ? more + 1 : 0));
    for (size_t i = 1; i <= more; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    bool sound = code >= least[more] && code <= (more ? 0x10ffffU : 0x7eU) && code >> 11 != 0x1b;
    return sound ? more + 1 : 0;
}

bo_status bo_live_check_name(const char *noun, const char *name, size_t most, bo_error *err) {
    const unsigned char *at = (const unsigned char *)name;
    while (printable_length(at))
        at += printable_length(at);
    if (!*at && strlen(name) <= most)
        return BO_OK;
    return bo_fail(err, BO_ERROR_INVALID, BO_NOWHERE,
                   "the %s must be at most %zu bytes of UTF-8, with no control character", noun,
                   most);
}

static void say_hello(bo_live *live) {
    bo_writer *out = bo_live_reserve(live, 3 * (size_t)BO_WIRE_MAX_NAME);
    if (!out)
        return;
    bo_put_bytes(out, BO_WIRE_MAGIC, BO_WIRE_HEAD);
    size_t start = bo_wire_begin(out, BO_WIRE_HELLO);
    bo_wire_put(out, BO_WIRE_VERSION);
    bo_wire_put_text(out, live->token, strlen(live->token) / 2);
    bo_wire_put_text(out, live->name, strlen(live->name));
    bo_wire_put_text(out, live->engine, strlen(live->engine));
    bo_wire_end(out, start);
}

static bool is_token(const char *text) {
    return strlen(text) == BO_TOKEN_LENGTH &&
           strspn(text, "0123456789abcdefABCDEF") == BO_TOKEN_LENGTH;
}

void bo_live_restart(bo_live *live, const char *token) {
    live->phase = BO_LIVE_APART;
    while (live->tape_count)
        bo_roster_unfollow(live->tapes[0]->member, live->tapes[0]->index);
    for (size_t i = 0; i < live->member_count; i++) {
        bo_member *member = live->members[i];
        member->kind = 0;
        memset(member->seats, 0, member->count * sizeof *member->seats);
    }
    live->in.size = live->out.size = live->framed = live->taken = 0;
    live->last_kind = 0;
    live->steps = -1;
    live->paused = false;
    live->unlisted = true;
    if (!token)
        return;
    live->phase = is_token(token) ? BO_LIVE_GREETING : BO_LIVE_BROKEN;
    if (live->phase == BO_LIVE_GREETING)
        memcpy(live->token, token, sizeof live->token);
    say_hello(live);
}

static bo_status swap_plainly(void *context, bo_crowd *crowd, const bo_program *program,
                              bo_error *err) {
    (void)context;
    return bo_crowd_swap(crowd, program, err);
}

bo_status bo_live_new(const bo_live_options *options, bo_live **out, bo_error *err) {
    const char *name = options->name ? options->name : "game";
    const char *engine = options->engine ? options->engine : "C";
    *out = NULL;
    if (bo_live_check_name("game's name", name, BO_WIRE_MAX_NAME, err) != BO_OK ||
        bo_live_check_name("engine's name", engine, BO_WIRE_MAX_NAME, err) != BO_OK)
        return BO_ERROR_INVALID;
    if (options->token && !is_token(options->token))
        return bo_fail(err, BO_ERROR_INVALID, BO_NOWHERE,
                       "the token must be %d hex digits (it is in .boceto/link)", BO_TOKEN_LENGTH);
    bo_live *live = calloc(1, sizeof *live);
    if (!live)
        return bo_fail_memory(err);
    memcpy(live->name, name, strlen(name) + 1);
    memcpy(live->engine, engine, strlen(engine) + 1);
    live->swap = options->swap ? options->swap : swap_plainly;
    live->context = options->context;
    bo_live_restart(live, options->token);
    if (!options->token) {
        live->phase = BO_LIVE_OPEN;
        say_hello(live);
    }
    if (live->phase == BO_LIVE_BROKEN) {
        bo_live_free(live);
        return bo_fail_memory(err);
    }
    *out = live;
    return BO_OK;
}

void bo_live_free(bo_live *live) {
    if (!live)
        return;
    bo_live_restart(live, NULL);
    for (size_t i = 0; i < live->member_count; i++) {
        if (live->members[i]->crowd)
            live->members[i]->crowd->tap = NULL;
        free(live->members[i]);
    }
    free((void *)live->members);
    free(live->in.bytes);
    free(live->out.bytes);
    free(live);
}

bool bo_live_is_open(const bo_live *live) {
    return live->phase == BO_LIVE_OPEN;
}

/* ---- Receiving ---- */

/* The time that this takes does not tell how much of the token was right. */
static bool is_welcome(const bo_live *live, bo_wire_reader in) {
    bool fits = bo_wire_get(&in) == BO_WIRE_VERSION && bo_wire_get(&in) == HALF_TOKEN;
    size_t difference = 0;
    for (size_t i = HALF_TOKEN; i < BO_TOKEN_LENGTH; i++)
        difference |= bo_wire_get_whole(&in, UINT8_MAX) ^ (unsigned char)live->token[i];
    return fits && !difference && bo_wire_get(&in) == 0 && !in.bad;
}

/* Each of these two returns false if the bytes so far are wrong. */
static bool hear_welcome(bo_live *live) {
    const size_t opening = 2 * (size_t)BO_WIRE_HEAD;
    if (live->in.size < opening)
        return true;
    const unsigned char *record = live->in.bytes + BO_WIRE_HEAD;
    size_t size = bo_wire_size(record);
    if (memcmp(live->in.bytes, BO_WIRE_MAGIC, BO_WIRE_HEAD) != 0 || *record != BO_WIRE_WELCOME ||
        size > MAX_WELCOME)
        return false;
    if (live->in.size < opening + size)
        return true;
    if (!is_welcome(live, bo_wire_open(record)))
        return false;
    drop_front(&live->in, opening + size);
    live->phase = BO_LIVE_OPEN;
    return true;
}

static bool frame_records(bo_live *live) {
    while (live->in.size - live->framed >= BO_WIRE_HEAD) {
        size_t size = bo_wire_size(live->in.bytes + live->framed);
        if (size > BO_WIRE_MAX_RECORD)
            return false;
        if (live->in.size - live->framed < BO_WIRE_HEAD + size)
            break;
        live->framed += BO_WIRE_HEAD + size;
    }
    return true;
}

bool bo_live_give(bo_live *live, const void *bytes, size_t size) {
    if (live->phase == BO_LIVE_APART || live->phase == BO_LIVE_BROKEN)
        return false;
    bool sound = !size || (*live->token && make_room(&live->in, size));
    if (sound)
        bo_put_bytes(&live->in, bytes, size);
    if (sound && live->phase == BO_LIVE_GREETING)
        sound = hear_welcome(live);
    if (sound && live->phase == BO_LIVE_OPEN)
        sound = frame_records(live);
    if (!sound)
        live->phase = BO_LIVE_BROKEN;
    return sound;
}

/* ---- Polling ---- */

void bo_live_pause(bo_live *live, double agent, double breakpoint) {
    bo_live_say(live, BO_WIRE_PAUSED, (const double[]){agent, breakpoint}, 2, NULL);
    live->steps = 0;
    live->paused = true;
}

bool bo_live_poll(bo_live *live) {
    if (live->has_freed)
        bo_roster_sweep(live);
    if (live->phase != BO_LIVE_OPEN)
        return true;
    for (size_t i = 0; i < live->tape_count; i++)
        bo_tape_flush(live->tapes[i]);
    if (bo_live_has_room(live, 0))
        bo_roster_tell(live);
    for (size_t at = 0; at < live->framed; at += BO_WIRE_HEAD + bo_wire_size(live->in.bytes + at))
        bo_live_obey(live, live->in.bytes + at);
    drop_front(&live->in, live->framed);
    live->framed = 0;

    if (live->steps == 0 && !live->paused)
        bo_live_pause(live, 0, 0);
    if (live->steps > 0)
        live->steps--;
    return !live->paused;
}
