/* The parser of expressions. What it knows of each operator is in runtime/operators.c. */
#include "expr.h"

#include "text.h"

#include <string.h>

enum { MAX_NESTING = 100, MAX_POWER = 8 };

typedef struct sighting {
    const char *at;
    bo_op op; /* BO_OP_COUNT if there is none */
    size_t length;
} sighting;

typedef struct parser {
    bo_work *work;
    const char *text, *at;
    int nesting;
    bo_spans *terms; /* NULL unless they are wanted */
    bool pattern;
    sighting seen; /* each rank that an operator ends asks for it again */
} parser;

static const char *const truths[] = {"false", "true", "False", "True", "FALSE", "TRUE", NULL};

/* The function or operator that is written as this word, or NULL. */
static const bo_operator *operator_spelt(const char *word) {
    for (const bo_operator *row = bo_operators; row < bo_operators + BO_OP_COUNT; row++)
        if (row->spellings[0] && *row->spellings[0] == *word &&
            strcmp(row->spellings[0], word) == 0)
            return row;
    return NULL;
}

static bool is_keyword(const char *word) {
    const bo_operator *row = operator_spelt(word);
    return row && row->notation != BO_AS_CALL;
}

bool bo_expr_is_function(const char *word) {
    const bo_operator *row = operator_spelt(word);
    return row && row->notation == BO_AS_CALL;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

#define NO_BREAK_SPACE "\xC2\xA0" /* comes with text copied from a web page */

/* Anything beyond ASCII counts as a letter, but for that space and the signs ≠, ≤ and ≥. */
static size_t word_length(const char *text) {
    size_t length = 0;
    for (;; length++) {
        char c = text[length];
        bool letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
                      (c & 0x80 && strncmp(text + length, "≠", 2) != 0 &&
                       strncmp(text + length, NO_BREAK_SPACE, 2) != 0);
        if (!(letter || (length && is_digit(c))))
            return length;
    }
}

static void skip_space(parser *p) {
    for (;; p->at++)
        if (strncmp(p->at, NO_BREAK_SPACE, 2) == 0)
            p->at++;
        else if (*p->at != ' ' && *p->at != '\t' && *p->at != '\r' && *p->at != '\n')
            return;
}

static _Noreturn void refuse(parser *p, const char *what, const char *advice) {
    if (strlen(p->text) <= 200 && *p->at)
        bo_raise(p->work, BO_ERROR_SYNTAX, "%s at '%s' in \"%s\" (%s)", what, p->at, p->text,
                 advice);
    if (*p->at)
        bo_raise(p->work, BO_ERROR_SYNTAX, "%s at byte %td of an expression (%s)", what,
                 p->at - p->text + 1, advice);
    bo_raise(p->work, BO_ERROR_SYNTAX, "%s at the end of \"%.*s\" (%s)", what,
             BO_AT_MOST(200, p->text), advice);
}

static bool is_decimal_comma(const parser *p) {
    return *p->at == ',' && p->at > p->text && is_digit(p->at[-1]) && is_digit(p->at[1]);
}

/* Names the habits of other languages where it sees one. */
static _Noreturn void unexpected(parser *p, const char *expected, const char *advice) {
    if (*p->at == '&' || *p->at == '|' || *p->at == '!' || strncmp(p->at, "AND ", 4) == 0 ||
        strncmp(p->at, "OR ", 3) == 0 || strstr(p->text, "NOT "))
        advice = "write 'and', 'or' and 'not'";
    else if ((*p->at == '>' || *p->at == '<') && p->at > p->text && p->at[-1] == '=')
        advice = "write >= or <=";
    else if (is_decimal_comma(p))
        advice = "write a decimal point rather than a comma";
    refuse(p, bo_format(p->work, "expected %s", expected), advice);
}

/* The length of `token` if it is what comes next, and otherwise 0. A word must be whole. */
static size_t match(const parser *p, const char *token) {
    size_t length = 0;
    for (; token[length]; length++)
        if (p->at[length] != token[length])
            return 0;
    return !word_length(token) || word_length(p->at) == length ? length : 0;
}

static bool accept(parser *p, const char *token) {
    skip_space(p);
    size_t length = match(p, token);
    p->at += length;
    return length;
}

const char *bo_expr_functions(bo_work *work) {
    const char *list = NULL, *last = NULL;
    for (const bo_operator *row = bo_operators; row < bo_operators + BO_OP_COUNT; row++)
        if (row->notation == BO_AS_CALL && row->spellings[0]) {
            list = list ? bo_format(work, "%s, %s", list, last) : last;
            last = row->spellings[0];
        }
    return bo_format(work, "%s and %s", list, last);
}

static const char *arity_advice(parser *p, const bo_operator *row) {
    static const char *const counts[] = {"no value", "one value", "two values", "three values"};
    return bo_format(p->work, "%s takes %s%s", row->name,
                     counts[row->referent == BO_REFERS_BY_NAME ? 1 : row->arity],
                     row->folds ? " or more" : "");
}

/* `row` is that of the function whose bracket it is, or NULL. */
static void close_bracket(parser *p, const bo_operator *row) {
    if (!accept(p, ")"))
        unexpected(p, "')'", *p->at == ',' && row ? arity_advice(p, row) : "close the bracket");
}

/* A copy of `model`, of which the operands are given and the size is not. */
static bo_expr *make(parser *p, bo_expr model) {
    bo_expr *expr = BO_NEW(p->work, bo_expr);
    *expr = model;
    expr->size = 1;
    for (int i = 0; i < bo_operators[expr->op].arity; i++)
        expr->size += expr->operands[i]->size;
    if (expr->size > BO_MAX_TERMS)
        bo_raise(p->work, BO_ERROR_LIMIT, "an expression has more than %d terms (split it up)",
                 BO_MAX_TERMS);
    return expr;
}

static bo_expr *constant(parser *p, bo_type type, double value) {
    return make(p, (bo_expr){.op = BO_OP_CONSTANT, .type = type, .value = value});
}

/* Text between quotes or backticks, in which the mark itself is written twice. */
static const char *quoted(parser *p) {
    char mark = *p->at;
    const char *end = p->at + 1;
    for (; *end != mark || end[1] == mark; end += *end == mark ? 2 : 1)
        if (!*end)
            refuse(p, "a quote is left open", bo_format(p->work, "close it with %c", mark));
    char *text = bo_alloc(p->work, (size_t)(end - p->at), 1), *to = text;
    for (const char *from = p->at + 1; from < end; from += *from == mark ? 2 : 1)
        *to++ = *from;
    p->at = end + 1;
    return text;
}

static const char *name(parser *p) {
    skip_space(p);
    if (*p->at == '`')
        return quoted(p);
    const char *word = bo_copy(p->work, p->at, word_length(p->at));
    if (!*word || is_keyword(word))
        unexpected(p, "a value", "write a name, a number, true or false");
    p->at += strlen(word);
    return word;
}

/* Lists a term that is written from `start` up to here, and gives its `leaf` back. */
static bo_expr *note(parser *p, const char *op, bo_expr *leaf, int operands, const char *start) {
    if (p->terms)
        *BO_APPEND(p->work, *p->terms) =
            (bo_span){op, leaf, operands, (size_t)(start - p->text), (size_t)(p->at - p->text)};
    return leaf;
}

/* The same for one that ends with its last operand, since the parser has looked beyond that. */
static void note_operator(parser *p, const char *op, int operands, const char *start) {
    note(p, op, NULL, operands, start);
    if (p->terms)
        p->terms->items[p->terms->count - 1].end = p->terms->items[p->terms->count - 2].end;
}

/* A name that is listed as this sort of term, or a hole in its place. */
static bo_expr *named(parser *p, bo_op op, const char *sort) {
    skip_space(p);
    const char *start = p->at;
    if (!p->pattern || *p->at != '$')
        return note(p, sort, make(p, (bo_expr){.op = op, .name = name(p)}), 0, start);
    const char *word = bo_copy(p->work, start + 1, word_length(start + 1));
    if (!*word)
        refuse(p, "a hole needs a name", "write it as $n, or as $_ if it does not matter");
    p->at += 1 + strlen(word);
    return note(p, "hole", make(p, (bo_expr){.op = op, .name = word}), 0, start);
}

static bo_expr *expression(parser *p, int above);

static bo_expr *arguments(parser *p, bo_op op, int *count) {
    bo_expr model = {.op = op};
    for (*count = 0; *count < bo_operators[op].arity; ++*count) {
        if (*count > 0 && !accept(p, ","))
            unexpected(p, "','", arity_advice(p, &bo_operators[op]));
        model.operands[*count] = expression(p, 0);
    }
    bo_expr *expr = make(p, model);
    for (; bo_operators[op].folds && accept(p, ","); ++*count)
        expr = make(p, (bo_expr){.op = op, .operands = {expr, expression(p, 0)}});
    return expr;
}

static bo_expr *state(parser *p) {
    skip_space(p);
    const char *start = p->at;
    if (p->pattern && *start == '$')
        return named(p, BO_OP_ACTIVE, "state");
    if (*start != '\'' && *start != '"')
        refuse(p, "expected a state", "put its name in quotes, as in active('Chase')");
    return note(p, "state", make(p, (bo_expr){.op = BO_OP_ACTIVE, .name = quoted(p)}), 0, start);
}

static bo_expr *call(parser *p, const bo_operator *row, const char *start) {
    bo_op op = (bo_op)(row - bo_operators);
    int count = 1;
    bo_expr *expr = op == BO_OP_WAITING  ? named(p, op, "message")
                    : op == BO_OP_ACTIVE ? state(p)
                                         : arguments(p, op, &count);
    close_bracket(p, row);
    note(p, row->name, NULL, count, start);
    return expr;
}

static bo_expr *query(parser *p, const char *sensor, const char *start) {
    if (accept(p, ")"))
        bo_raise(p->work, BO_ERROR_UNKNOWN, "'%s()' is given no values (%s; the functions are %s)",
                 sensor,
                 p->pattern ? "the call of an action is a whole pattern"
                            : "give a sensor its arguments, or no brackets if it has no parameters",
                 bo_expr_functions(p->work));
    bo_expr *list = expression(p, 0);
    int count = 2;
    for (; accept(p, ","); count++)
        list = make(p, (bo_expr){.op = BO_OP_COMMA, .operands = {list, expression(p, 0)}});
    close_bracket(p, NULL);
    note(p, "query", NULL, count, start);
    return make(p, (bo_expr){.op = BO_OP_QUERY, .name = sensor, .operands = {list}});
}

static bo_expr *number(parser *p) {
    double value = 0;
    size_t length = bo_number_scan(p->at, &value);
    if (!length || word_length(p->at + length) || p->at[length] == '.')
        refuse(p, "malformed number", "write it as 12, 0.5 or 1e-3; put a name in backticks");
    p->at += length;
    return constant(p, BO_TYPE_NUMBER, value);
}

/* Takes back the terms that were listed from `start` on. */
static void forget(parser *p, const char *start) {
    while (p->terms && p->terms->count &&
           p->text + p->terms->items[p->terms->count - 1].start >= start)
        p->terms->count--;
}

static bo_expr *primary(parser *p) {
    skip_space(p);
    const char *start = p->at;
    if (accept(p, "(")) {
        bo_expr *inner = expression(p, 0);
        if (*p->at == ',')
            refuse(p, "expected ')'",
                   is_decimal_comma(p)
                       ? "write a vector as vec2(x, y), and a number with a decimal point"
                       : "write a vector as vec2(x, y)");
        close_bracket(p, NULL);
        note(p, "brackets", NULL, 1, start);
        return inner;
    }
    if (is_digit(*start) || *start == '.')
        return note(p, "constant", number(p), 0, start);
    if (*start == '\'' || *start == '"') {
        const char *text = quoted(p);
        bo_expr *symbol = constant(p, BO_TYPE_SYMBOL, bo_symbol(text));
        symbol->name = text;
        return note(p, "constant", symbol, 0, start);
    }
    bo_expr *word = named(p, BO_OP_NAME, "name");
    bool plain = *start != '`' && *start != '$';
    int truth = plain ? bo_word_index(truths, word->name) : -1;
    if (truth < 0 && !accept(p, "("))
        return word;
    const bo_operator *row = plain ? operator_spelt(word->name) : NULL; /* which is no keyword */
    if (truth < 0 && !row)
        return query(p, word->name, start);
    forget(p, start);
    if (row)
        return call(p, row, start);
    return note(p, "constant", constant(p, BO_TYPE_BOOLEAN, truth % 2), 0, start);
}

/* A primary, and the fields and lanes that are taken of it. */
static bo_expr *member(parser *p) {
    skip_space(p);
    const char *start = p->at;
    bo_expr *whole = primary(p);
    while (*p->at == '.' && !is_digit(p->at[1])) {
        p->at++;
        if (*p->at != '`' && *p->at != '$' && !word_length(p->at))
            refuse(p, "a dot is followed by no name", "write it as hit.amount or spot.x");
        const char *field = named(p, BO_OP_VARIABLE, "field")->name;
        whole = make(p, (bo_expr){.op = BO_OP_MEMBER, .name = field, .operands = {whole}});
        note(p, "member", NULL, 2, start);
    }
    return whole;
}

/* Targets round pow() differently, so a power is spelt out as a product. */
static bo_expr *power(parser *p) {
    const char *start = p->at;
    bo_expr *base = member(p);
    if (!accept(p, "^"))
        return base;
    const bo_expr *exponent = expression(p, BO_RANK_PREFIX);
    note_operator(p, "^", 2, start);
    if (p->pattern && exponent->op == BO_OP_NAME) /* it may be a hole */
        return base;
    double times =
        exponent->op == BO_OP_CONSTANT && exponent->type == BO_TYPE_NUMBER ? exponent->value : 0;
    if (times < 2 || times > MAX_POWER || times != (int)times)
        refuse(p, "unsupported power", "the exponent is a whole number from 2 to 8");
    bo_expr *product = base;
    for (int i = 1; i < (int)times; i++)
        product = make(p, (bo_expr){.op = BO_OP_MULTIPLY, .operands = {product, base}});
    return product;
}

/* The operator with the longest spelling that comes next. */
static sighting next_operator(parser *p, bo_notation notation) {
    sighting found = {p->at, BO_OP_COUNT, 0};
    for (const bo_operator *row = bo_operators; row < bo_operators + BO_OP_COUNT; row++)
        for (const char *const *sign = row->spellings; row->notation == notation && *sign; sign++) {
            size_t length = **sign == *p->at ? match(p, *sign) : 0;
            if (length > found.length)
                found = (sighting){p->at, (bo_op)(row - bo_operators), length};
        }
    return found;
}

/* Takes the next operator, if it ranks `above` the given one. Otherwise returns BO_OP_COUNT. */
static bo_op accept_operator(parser *p, bo_notation notation, int above) {
    skip_space(p);
    if (!*p->at || *p->at == ')' || is_digit(*p->at))
        return BO_OP_COUNT;
    if (p->seen.at != p->at)
        p->seen = next_operator(p, notation);
    if (p->seen.op == BO_OP_COUNT || (int)bo_operators[p->seen.op].rank <= above)
        return BO_OP_COUNT;
    p->at += p->seen.length;
    return p->seen.op;
}

static bo_expr *unary(parser *p) {
    const char *start = p->at;
    bo_op op = accept_operator(p, BO_AS_PREFIX, 0);
    if (op == BO_OP_COUNT)
        return power(p);
    bo_expr *operand = expression(p, BO_RANK_PREFIX);
    note_operator(p, bo_operators[op].name, 1, start);
    if (op != BO_OP_NEGATE || operand->op != BO_OP_CONSTANT || operand->type != BO_TYPE_NUMBER)
        return make(p, (bo_expr){.op = op, .operands = {operand}});
    bo_expr *negative = constant(p, BO_TYPE_NUMBER, -operand->value);
    if (p->terms) {
        bo_span whole = p->terms->items[p->terms->count - 1];
        forget(p, start);
        *BO_APPEND(p->work, *p->terms) = (bo_span){"constant", negative, 0, whole.start, whole.end};
    }
    return negative;
}

/* Takes in every operator that ranks `above` the given one. */
static bo_expr *expression(parser *p, int above) {
    if (++p->nesting > MAX_NESTING)
        bo_raise(p->work, BO_ERROR_LIMIT, "an expression is nested more than %d deep (split it up)",
                 MAX_NESTING);
    skip_space(p);
    const char *start = p->at;
    bo_expr *left = unary(p);
    for (bo_op op; (op = accept_operator(p, BO_AS_INFIX, above)) != BO_OP_COUNT;) {
        bo_expr *right = expression(p, (int)bo_operators[op].rank);
        left = make(p, (bo_expr){.op = op, .operands = {left, right}});
        note_operator(p, bo_operators[op].name, 2, start);
    }
    p->nesting--;
    return left;
}

static void argument(parser *p) {
    const char *advice = "name each argument, as in Walk(speed = $s)";
    skip_space(p);
    const char *start = p->at;
    if (*start != '`' && !word_length(start))
        unexpected(p, "a parameter", advice);
    named(p, BO_OP_NAME, "parameter");
    if (!accept(p, "="))
        unexpected(p, "'='", advice);
    expression(p, 0);
    note_operator(p, "argument", 2, start);
}

/* Whether the bracket that was just opened holds named arguments, as an action's does. */
static bool names_arguments(parser p) {
    p.terms = NULL;
    skip_space(&p);
    if (*p.at == '`')
        quoted(&p);
    else
        p.at += (*p.at == '$') + word_length(p.at + (*p.at == '$'));
    return !accept(&p, "==") && accept(&p, "=");
}

/* Takes a pattern such as Walk(speed = $s), if that is what comes. */
static bool accept_call(parser *p) {
    skip_space(p);
    const char *start = p->at, *word = bo_copy(p->work, start, word_length(start));
    if (*word ? is_keyword(word) : *start != '`' && *start != '$')
        return false;
    named(p, BO_OP_NAME, "action");
    bool opens = accept(p, "(");
    skip_space(p);
    if (!opens || !(*p->at == ')' ? !operator_spelt(word) : names_arguments(*p))) {
        forget(p, start);
        p->at = start;
        return false;
    }
    int count = 1;
    for (; !accept(p, ")"); count++) {
        if (count > 1 && !accept(p, ","))
            unexpected(p, "',' or ')'", "close the bracket");
        argument(p);
    }
    note(p, "call", NULL, count, start);
    skip_space(p);
    if (*p->at)
        refuse(p, "the call is followed by more", "the call of an action is a whole pattern");
    return true;
}

static bo_expr *parse(parser p) {
    if (strlen(p.text) > BO_MAX_EXPRESSION)
        bo_raise(p.work, BO_ERROR_LIMIT, "an expression is longer than %d bytes (split it up)",
                 BO_MAX_EXPRESSION);
    p.at = p.text;
    bo_expr *expr = p.pattern && accept_call(&p) ? NULL : expression(&p, 0);
    if (*p.at == ')')
        refuse(&p, "no bracket is open", "remove this one, or open it");
    if (*p.at)
        unexpected(&p, "an operator", "put a name that has spaces in backticks");
    return expr;
}

bo_expr *bo_expr_parse(bo_work *work, const char *text) {
    return parse((parser){.work = work, .text = text});
}

bo_spans bo_expr_terms(bo_work *work, const char *text, bool pattern) {
    bo_spans terms = {0};
    parse((parser){.work = work, .text = text, .terms = &terms, .pattern = pattern});
    return terms;
}

const char *bo_expr_quote(bo_work *work, const char *name) {
    size_t length = strlen(name);
    if (length && word_length(name) == length && !is_keyword(name) &&
        bo_word_index(truths, name) < 0)
        return name;
    char *text = bo_alloc(work, 2 * length + 3, 1), *to = text;
    *to++ = '`';
    for (; *name; name++) {
        if (*name == '`')
            *to++ = '`';
        *to++ = *name;
    }
    *to = '`';
    return text;
}
