/* The encoding of a digest: its head, its uses, then its cases. */
#include "digest.h"

#include "graph_bytes.h"
#include "runtime/hash.h"

#include <string.h>

enum { FAULTY, SOUND, TOO_LARGE, VERDICTS };

void bo_put_string(bo_writer *out, const char *text) {
    bo_put_bytes(out, text, strlen(text) + 1);
}

void bo_put_strings(bo_writer *out, bo_texts texts) {
    bo_put_number(out, texts.count);
    for (size_t i = 0; i < texts.count; i++)
        bo_put_string(out, texts.items[i]);
}

const char *bo_get_string(bo_reader *in) {
    size_t length = strnlen((const char *)in->at, (size_t)(in->end - in->at));
    return (const char *)bo_get_bytes(in, length + 1);
}

bo_texts bo_get_strings(bo_reader *in) {
    bo_texts texts = {.count = bo_get_count(in)};
    texts.items = (const char **)bo_alloc(in->work, texts.count, sizeof *texts.items);
    for (size_t i = 0; i < texts.count; i++)
        texts.items[i] = bo_get_string(in);
    return texts;
}

static void put_case(bo_writer *out, const bo_digest_case *item) {
    bo_put_number(out, item->piece);
    bo_put_string(out, item->path);
    bo_put_number(out, item->tree);
    bo_put_number(out, item->variant);
    bo_put_string(out, item->description);
    bo_put_number(out, item->properties.count);
    for (size_t i = 0; i < item->properties.count; i++) {
        bo_put_string(out, item->properties.items[i].key);
        bo_put_string(out, item->properties.items[i].value);
    }
    bo_put_number(out, item->graphless);
    bo_put_graph(out, &item->graph, NULL);
    bo_put_number(out, item->wording_size);
    if (item->wording_size)
        bo_put_bytes(out, item->wording, item->wording_size);
    bo_put_string(out, item->words);
}

void bo_digest_write(bo_writer *out, const char *name, const char *excess, bo_fitness fitness,
                     bo_uses uses, bo_digest_cases cases) {
    uint64_t hash = BO_HASH_START;
    for (size_t i = 0; i < uses.count; i++)
        hash = bo_hash(hash, &uses.items[i].hash, sizeof uses.items[i].hash);
    bo_put_string(out, name);
    bo_put_number(out, uses.count > 0);
    bo_put_number(out, fitness);
    bool sound = cases.count > 0 && cases.items[0].piece == 0 && !cases.items[0].graphless;
    bo_put_number(out, *excess ? TOO_LARGE : sound ? SOUND : FAULTY);
    if (*excess)
        bo_put_string(out, excess);
    bo_put_number(out, cases.count);
    bo_put_word(out, hash);

    bo_put_number(out, uses.count);
    for (size_t i = 0; i < uses.count; i++) {
        bo_put_string(out, uses.items[i].name);
        bo_put_word(out, uses.items[i].hash);
    }
    for (size_t i = 0; i < cases.count; i++)
        put_case(out, &cases.items[i]);
}

static bo_reader reader(bo_work *work, const unsigned char *bytes, size_t size) {
    return (bo_reader){work, "index", bytes, bytes + size, 0, 0};
}

static bo_digest_head get_head(bo_reader *in) {
    bo_digest_head head = {.name = bo_get_string(in)};
    head.refers = bo_get_flag(in);
    head.fitness = (bo_fitness)bo_get_below(in, BO_FIT_TO_RUN + 1);
    size_t verdict = bo_get_below(in, VERDICTS);
    head.sound = verdict == SOUND;
    head.excess = verdict == TOO_LARGE ? bo_get_string(in) : NULL;
    head.cases = bo_get_count(in);
    head.hash = bo_get_word(in);
    return head;
}

static bo_uses get_uses(bo_reader *in) {
    bo_uses uses = {.count = bo_get_count(in)};
    uses.items = bo_alloc(in->work, uses.count, sizeof *uses.items);
    for (size_t i = 0; i < uses.count; i++) {
        uses.items[i].name = bo_get_string(in);
        uses.items[i].hash = bo_get_word(in);
    }
    return uses;
}

static void get_case(bo_reader *in, size_t labels, bo_digest_case *item) {
    item->piece = bo_get_below(in, BO_MAX_PARTS);
    item->path = bo_get_string(in);
    item->tree = bo_get_flag(in);
    item->variant = bo_get_flag(in);
    item->description = bo_get_string(in);
    item->properties.count = bo_get_count(in);
    item->properties.items = bo_alloc(in->work, item->properties.count, sizeof(bo_pair));
    for (size_t i = 0; i < item->properties.count; i++) {
        item->properties.items[i].key = bo_get_string(in);
        item->properties.items[i].value = bo_get_string(in);
    }
    item->graphless = bo_get_flag(in);
    item->graph = bo_get_graph(in, NULL, labels, NULL, NULL);
    item->wording_size = bo_get_count(in);
    item->wording = bo_get_bytes(in, item->wording_size);
    item->words = bo_get_string(in);
}

bo_digest_head bo_digest_read_head(bo_work *work, const unsigned char *bytes, size_t size) {
    bo_reader in = reader(work, bytes, size);
    return get_head(&in);
}

bo_uses bo_digest_read_uses(bo_work *work, const unsigned char *bytes, size_t size) {
    bo_reader in = reader(work, bytes, size);
    get_head(&in);
    return get_uses(&in);
}

bo_digest_cases bo_digest_read_cases(bo_work *work, const unsigned char *bytes, size_t size,
                                     bo_label last_label) {
    bo_reader in = reader(work, bytes, size);
    bo_digest_cases cases = {.count = get_head(&in).cases};
    get_uses(&in);
    cases.items = bo_alloc(work, cases.count, sizeof *cases.items);
    for (size_t i = 0; i < cases.count; i++)
        get_case(&in, (size_t)last_label + 1, &cases.items[i]);
    return cases;
}
