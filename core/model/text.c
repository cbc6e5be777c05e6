#include "text.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

char *bo_join(bo_work *work, const char *first, const char *second) {
    char *text = bo_alloc(work, strlen(first) + strlen(second) + 1, 1);
    stpcpy(stpcpy(text, first), second);
    return text;
}

const char *bo_join_all(bo_work *work, bo_texts parts, const char *separator) {
    if (parts.count == 1)
        return parts.items[0];
    size_t size = 1;
    for (size_t i = 0; i < parts.count; i++)
        size += strlen(separator) + strlen(parts.items[i]);
    char *text = bo_alloc(work, size, 1), *end = text;
    for (size_t i = 0; i < parts.count; i++)
        end = stpcpy(stpcpy(end, i ? separator : ""), parts.items[i]);
    return text;
}

char *bo_normalise(bo_work *work, const char *text, size_t length) {
    size_t ascii = 0;
    while (ascii < length && !(text[ascii] & 0x80))
        ascii++;
    if (ascii == length)
        return bo_copy(work, text, length);

    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)text;
    const utf8proc_option_t nfc = UTF8PROC_STABLE | UTF8PROC_COMPOSE;
    utf8proc_ssize_t count = utf8proc_decompose(bytes, (utf8proc_ssize_t)length, NULL, 0, nfc);
    if (count < 0)
        bo_raise(work, BO_ERROR_SYNTAX, "text is not valid UTF-8 (save the file as UTF-8)");
    utf8proc_int32_t *points = bo_alloc(work, (size_t)count + 1, sizeof *points);
    utf8proc_decompose(bytes, (utf8proc_ssize_t)length, points, count, nfc);
    utf8proc_reencode(points, count, nfc);
    return (char *)points;
}

/* A host may have set a locale with a decimal comma. This puts the thread in "C" for a moment. */
static locale_t enter_c_locale(void) {
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static void leave_c_locale(locale_t previous) {
    locale_t ours = uselocale(previous);
    if (ours != previous)
        freelocale(ours);
}

size_t bo_number_scan(const char *text, double *value) {
    *value = 0;
    if (!(*text >= '0' && *text <= '9') && *text != '-' && *text != '+' && *text != '.')
        return 0;
    char *end = NULL;
    locale_t previous = enter_c_locale();
    *value = strtod(text, &end);
    leave_c_locale(previous);
    size_t length = (size_t)(end - text);
    bool decimal = strspn(text, "+-0123456789.eE") >= length;
    return decimal && isfinite(*value) ? length : 0;
}

bool bo_number_read(const char *text, double *value) {
    size_t length = bo_number_scan(text, value);
    return length > 0 && !text[length];
}

bool bo_number_read_typed(bo_work *work, const char *text, double *value) {
    const char *comma = strchr(text, ',');
    if (!comma)
        return bo_number_read(text, value);
    char *pointed = bo_copy(work, text, strlen(text));
    pointed[comma - text] = '.';
    if (!bo_number_read(pointed, value))
        return false;
    const char *digits = text + strspn(text, "+-");
    if (*digits != '0' && comma > digits && comma - digits <= 3 && strlen(comma + 1) == 3)
        bo_raise(work, BO_ERROR_INVALID, "the number '%s' is ambiguous (write %s or %.*s%s)", text,
                 pointed, (int)(comma - text), text, comma + 1);
    return true;
}

int bo_vector_read(const char *text, double lanes[3]) {
    int width = 0;
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        size_t length = width < 3 ? bo_number_scan(text, &lanes[width++]) : 0;
        text += length;
        if (!length || (*text && *text != ' '))
            return 0;
    }
    return width > 1 ? width : 0;
}

char *bo_number_write(double value, char buffer[BO_NUMBER_SIZE]) {
    if (value != 0 && fabs(value) < 1e15 && value == (double)(long long)value) {
        (void)snprintf(buffer, BO_NUMBER_SIZE, "%lld", (long long)value);
        return buffer;
    }
    locale_t previous = enter_c_locale();
    for (int digits = 15; digits <= 17; digits++) {
        (void)snprintf(buffer, BO_NUMBER_SIZE, "%.*g", digits, value);
        if (strtod(buffer, NULL) == value)
            break;
    }
    leave_c_locale(previous);
    return buffer;
}

enum { LONGEST_GUESS = 64 };

static int fold(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Letters to add, drop, change or swap, whatever their case. */
static size_t typos(const char *a, size_t n, const char *b, size_t m) {
    size_t rows[3][LONGEST_GUESS + 1] = {{0}};
    for (size_t i = 0; i <= n; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *before = rows[(i + 1) % 3];
        for (size_t j = 0; j <= m; j++) {
            if (!i || !j) {
                row[j] = i + j;
                continue;
            }
            row[j] = least(least(above[j], row[j - 1]) + 1,
                           above[j - 1] + (fold(a[i - 1]) != fold(b[j - 1])));
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) &&
                fold(a[i - 2]) == fold(b[j - 1]))
                row[j] = least(row[j], before[j - 2] + 1);
        }
    }
    return rows[n % 3][m];
}

void bo_guess_offer(bo_guess *guess, const char *candidate) {
    if (!candidate)
        return;
    size_t n = strlen(guess->wrong), m = strlen(candidate);
    size_t most = (n + 1) / 3;
    if (n > LONGEST_GUESS || m > LONGEST_GUESS || n > m + most || m > n + most)
        return;
    size_t distance = typos(guess->wrong, n, candidate, m);
    if (distance <= most && (!guess->best || distance < guess->distance)) {
        guess->best = candidate;
        guess->distance = distance;
    }
}

bool bo_guess_is_exact(const bo_guess *guess) {
    return guess->best && strcmp(guess->best, guess->wrong) == 0;
}

const char *bo_guess_advice(bo_work *work, const bo_guess *guess, const char *otherwise) {
    return guess->best ? bo_format(work, "did you mean '%s'?", guess->best) : otherwise;
}

int bo_word_index(const char *const *words, const char *word) {
    for (int i = 0; words[i]; i++)
        if (*words[i] == *word && strcmp(words[i], word) == 0)
            return i;
    return -1;
}

const char *bo_word_list(bo_work *work, const char *const *words) {
    const char *list = NULL;
    for (; *words; words++)
        if (**words)
            list = list ? bo_format(work, "%s, %s", list, *words) : *words;
    return list;
}

static int by_key(const void *a, const void *b) {
    return strcmp(((const bo_pair *)a)->key, ((const bo_pair *)b)->key);
}

void bo_pairs_sort(bo_work *work, bo_pairs *pairs) {
    if (pairs->count < 2)
        return;
    qsort(pairs->items, pairs->count, sizeof *pairs->items, by_key);
    for (size_t i = 1; i < pairs->count; i++) {
        const bo_pair *a = &pairs->items[i - 1], *b = &pairs->items[i];
        if (by_key(a, b) == 0) {
            work->place.line = a->line > b->line ? a->line : b->line;
            bo_raise(work, BO_ERROR_INVALID, "'%s' is given twice (remove one)", a->key);
        }
    }
}

const bo_pair *bo_pairs_find(bo_pairs pairs, const char *key) {
    for (size_t i = 0; i < pairs.count; i++)
        if (strcmp(pairs.items[i].key, key) == 0)
            return &pairs.items[i];
    return NULL;
}
