#include "text_words.h"

#include <utf8proc.h>

typedef enum sort { GAP, UPPER, LOWER, DIGIT, MARK } sort;

typedef struct letter {
    utf8proc_int32_t point; /* 0 at the end */
    sort sort;
} letter;

typedef struct spelling {
    char bytes[BO_WORD_SIZE];
    size_t length;
} spelling;

static sort sort_of(utf8proc_int32_t point) {
    switch (utf8proc_category(point)) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LT:
        return UPPER;
    case UTF8PROC_CATEGORY_LL:
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_LO:
        return LOWER;
    case UTF8PROC_CATEGORY_ND:
        return DIGIT;
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_MC:
    case UTF8PROC_CATEGORY_ME:
    case UTF8PROC_CATEGORY_CF:
        return MARK;
    default:
        return GAP;
    }
}

/* Passes over marks, so that an accent typed apart from its letter splits nothing. */
static letter decode_letter(bo_work *work, const char **text) {
    letter next = {0, GAP};
    while (**text) {
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)*text, -1, &next.point);
        if (size < 0)
            bo_raise(work, BO_ERROR_SYNTAX, "the text is not UTF-8 (convert it)");
        *text += size;
        next.sort = sort_of(next.point);
        if (next.sort != MARK)
            return next;
    }
    return (letter){0, GAP};
}

static inline letter read_letter(bo_work *work, const char **text) {
    unsigned char byte = (unsigned char)**text;
    if (byte >= 0x80)
        return decode_letter(work, text);
    *text += byte != 0;
    sort found = byte >= 'a' && byte <= 'z'   ? LOWER
                 : byte >= 'A' && byte <= 'Z' ? UPPER
                 : byte >= '0' && byte <= '9' ? DIGIT
                                              : GAP;
    return (letter){byte, found};
}

static void add_point(spelling *word, utf8proc_int32_t point) {
    if (word->length + 4 < BO_WORD_SIZE)
        word->length +=
            (size_t)utf8proc_encode_char(point, (utf8proc_uint8_t *)word->bytes + word->length);
}

static void add_decomposed(spelling *word, letter next) {
    enum { ROOM = 18 }; /* Unicode's longest decomposition */
    utf8proc_int32_t points[ROOM];
    utf8proc_ssize_t count = utf8proc_decompose_char(
        next.point, points, ROOM,
        UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK, NULL);
    for (int i = 0; i < count && i < ROOM; i++)
        add_point(word, points[i]);
}

static inline void add_folded(spelling *word, letter next) {
    if (next.point >= 0x80)
        add_decomposed(word, next);
    else if (word->length + 4 < BO_WORD_SIZE)
        word->bytes[word->length++] =
            (char)(next.sort == UPPER ? next.point - 'A' + 'a' : next.point);
}

static const char *finish(spelling *word) {
    word->bytes[word->length] = '\0';
    word->length = 0;
    return word->bytes;
}

/* Whether a word ends between two letters that touch: go|To, Kick|2, AI|Player, but not UF|Os. */
static bool divides(bo_work *work, letter last, letter next, const char *rest) {
    if (last.sort != next.sort)
        return last.sort != UPPER || next.sort != LOWER;
    if (next.sort != UPPER)
        return false;
    letter after = read_letter(work, &rest);
    return after.sort == LOWER && (after.point != 's' || read_letter(work, &rest).sort == LOWER);
}

void bo_words_visit(bo_work *work, const char *text, bo_word_visitor *visit, void *context) {
    spelling word, compound;
    word.length = compound.length = 0;
    int pieces = 0;
    for (letter last = read_letter(work, &text), next; last.point; last = next) {
        next = read_letter(work, &text);
        if (last.sort == GAP)
            continue;
        add_folded(&word, last);
        add_folded(&compound, last);
        if (!divides(work, last, next, text))
            continue;
        visit(context, finish(&word), false);
        pieces++;
        if (next.sort != GAP)
            continue;
        finish(&compound);
        if (pieces > 1)
            visit(context, compound.bytes, true);
        pieces = 0;
    }
}
