/* Nearly every change of bytes breaks XML, and then tests only libxml2. So most changes here are
 * to whole elements, attributes and values. */
#include "fuzz.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

// clang-format off
static const char *const between_elements[] = {
    "<!-- a -->", "<?a b?>", "<![CDATA[ <a> ]]>", "\r\n\t", "text", "&#233;", "<other/>",
    "<o:a xmlns:o='urn:o'><o:b/></o:a>", "<bo:foreign type='T'/>", "<bo:when>p</bo:when>",
    "<bo:body target='c'> a </bo:body>", "<bo:halt target='c'>b</bo:halt>",
    "<bo:preamble target='c'>c</bo:preamble>"};
static const char *const attributes[] = {
    " other='1'", " xmlns=''", " xmlns:bo='urn:o'", " xmlns:x='urn:boceto:1'", " xml:space='preserve'",
    " description=' a&#10;b '", " bo:target='c'", " bo:internal='true'"};
static const char *const values[] = {
    "", " ", "*", "#1", "A/B", "-1", "0", "1e999", "2147483648", "0,5", "TRUE", "e\xcc\x81", "&#9;",
    "&#13;a", "]]&gt;", "`"};
// clang-format on

typedef struct span {
    const char *start, *end;
} span;

static span whole(const char *text) {
    return (span){text, text + strlen(text)};
}

/* The first `mark` after a random place, or the end. */
static const char *find(span text, const char *mark, unsigned *seed) {
    const char *found = strstr(text.start + rand_r(seed) % (text.end - text.start + 1), mark);
    return found ? found : text.end;
}

/* Empty if the tag that it meets is a closing one. */
static span any_element(span text, unsigned *seed) {
    const char *start = find(text, "<", seed), *at = start;
    for (int depth = 0; (at = strchr(at, '<'));) {
        depth += at[1] == '/' ? -1 : 1;
        if (depth < 0 || !(at = strchr(at, '>')))
            break;
        depth -= strchr("/?-]", at[-1]) != NULL;
        if (depth == 0)
            return (span){start, at + 1};
    }
    return (span){start, start};
}

static span any_value(span text, unsigned *seed) {
    const char *start = find(text, "=\"", seed);
    start += start < text.end ? 2 : 0;
    return (span){start, start + strcspn(start, "\"")};
}

/* With the space before it. */
static span any_attribute(span text, unsigned *seed) {
    span found = any_value(text, seed);
    while (found.start > text.start && *--found.start != ' ') {
    }
    found.end += found.end < text.end;
    return found;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    static span (*const kinds[])(span, unsigned *) = {any_element, any_attribute, any_value};
    const char *const stock[] = {between_elements[(size_t)rand_r(&seed) % COUNT(between_elements)],
                                 attributes[(size_t)rand_r(&seed) % COUNT(attributes)],
                                 values[(size_t)rand_r(&seed) % COUNT(values)]};
    if (rand_r(&seed) % 8 == 0 || memchr(data, 0, size))
        return LLVMFuzzerMutate(data, size, max_size);

    char *copy = fuzz_text(data, size), word[64] = {0};
    span text = whole(copy);
    size_t kind = (size_t)rand_r(&seed) % COUNT(kinds);
    span old = kinds[kind](text, &seed), new = kinds[kind](text, &seed);
    int how = rand_r(&seed) % 4;
    if (how == 0) {
        new = whole(stock[kind]);
    } else if (how == 1 && kinds[kind] == any_value) {
        size_t length = strnlen(old.start, sizeof word / 2);
        length = old.start + length < old.end ? length : (size_t)(old.end - old.start);
        memcpy(word, old.start, length);
        new = (span){word, word + LLVMFuzzerMutate((uint8_t *)word, length, sizeof word)};
    } else if (how == 1) {
        new.end = new.start;
    }
    if (how != 1 && kinds[kind] != any_value && rand_r(&seed) % 2)
        old.end = old.start; /* it goes beside the old one */

    size_t before = (size_t)(old.start - text.start), after = (size_t)(text.end - old.end);
    size_t length = (size_t)(new.end - new.start);
    if (before + length + after <= max_size) {
        memcpy(data + before, new.start, length);
        memcpy(data + before + length, old.end, after);
        size = before + length + after;
    }
    free(copy);
    return size;
}
