#include "wording.h"

#include "model/names.h"

#include <string.h>

enum {
    PHRASE_MOST = 400, /* bytes */
    OUTER_MOST = 3,    /* parts around one that lend it their words */
    CUES_MOST = 16     /* for one node */
};

/* ---- Texts ---- */

typedef struct text {
    bo_texts declared;   /* which need no saying */
    const bo_part *user; /* the outermost reference that the phrases so far are within */
    size_t size;
    char bytes[BO_TEXT_SIZE];
} text;

static bool spells(const char *word, const char *start, size_t length) {
    return strncmp(word, start, length) == 0 && !word[length];
}

static bool is_declared(const text *made, const char *start, size_t length) {
    for (size_t i = 0; i < made->declared.count; i++)
        if (spells(made->declared.items[i], start, length))
            return true;
    return false;
}

static void add_line(text *made, bo_phrase_role role, const char *start, size_t length) {
    if (length > 0 && made->size + length + sizeof "a\nf\n" > BO_TEXT_SIZE) /* borrowing can end */
        return;
    made->bytes[made->size++] = (char)(BO_FIRST_ROLE_LETTER + role);
    for (size_t i = 0; i < length; i++)
        made->bytes[made->size++] = (char)(start[i] == '\n' ? ' ' : start[i]);
    made->bytes[made->size++] = '\n';
}

/* A number at the end only tells copies apart. */
static void add_phrase(text *made, bo_phrase_role role, const char *phrase) {
    size_t length = phrase ? strnlen(phrase, PHRASE_MOST) : 0;
    while (length > 0 && (phrase[length] & 0xc0) == 0x80) /* inside a character */
        length--;
    while (length > 0 && strchr("0123456789 #", phrase[length - 1]))
        length--;
    if (length > 0 && !is_declared(made, phrase, length))
        add_line(made, role, phrase, length);
}

static bool is_letter(char c) {
    return c & 0x80 || c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

static void add_denied(text *made, const char *start, size_t length) {
    char line[PHRASE_MOST] = {BO_DENIED};
    if (length < sizeof line) {
        memcpy(line + 1, start, length);
        add_line(made, BO_PHRASE_MENTION, line, length + 1);
    }
}

/* A `not` holds until the next `and` or `or` outside the brackets that it has opened. */
static void add_mentions(text *made, const char *expression) {
    int depth = 0, denied_at = -1;
    for (const char *at = expression; at && *at;) {
        size_t length = 0;
        while (is_letter(at[length]) || (length && at[length] >= '0' && at[length] <= '9'))
            length++;
        bool joins = spells("and", at, length) || spells("or", at, length);
        depth += (*at == '(') - (*at == ')');
        if (depth < denied_at + joins)
            denied_at = -1;
        if (*at == '<' || *at == '>')
            add_line(made, BO_PHRASE_MENTION, at, 1);
        else if (length > 1 && !joins && denied_at >= 0)
            add_denied(made, at, length);
        else if (length > 1 && !joins && !is_declared(made, at, length))
            add_line(made, BO_PHRASE_MENTION, at, length);
        if (denied_at < 0 && spells("not", at, length))
            denied_at = depth;
        at += length ? length : 1;
    }
}

static void add_doings(text *made, const bo_node *node) {
    add_phrase(made, BO_PHRASE_MENTION, node->action);
    add_phrase(made, BO_PHRASE_MENTION, node->message);
    add_phrase(made, BO_PHRASE_MENTION, node->variable);
    add_mentions(made, node->when);
    add_mentions(made, node->value);
    add_mentions(made, node->score);
    for (size_t i = 0; i < node->args.count; i++)
        add_mentions(made, node->args.items[i].value);
}

static void add_steps(text *made, bo_nodes steps) {
    for (size_t i = 0; i < steps.count; i++)
        add_doings(made, &steps.items[i]);
}

static void end_borrowing(text *made) {
    if (made->user)
        add_line(made, BO_PHRASE_BORROWED, "", 0);
    made->user = NULL;
}

/* Returns whether the part has any. What a behaviour calls one that it uses, and says of it, is its
 * own. */
static bool add_titles(text *made, const bo_part *part, bo_phrase_role name,
                       bo_phrase_role description) {
    size_t before = made->size;
    if (part->used)
        add_phrase(made, description, part->used->description);
    if (part == made->user)
        end_borrowing(made);
    add_phrase(made, name, part->state ? part->state->name : part->node->name);
    add_phrase(made, description, part->state ? part->state->description : part->node->description);
    if (part->used)
        add_phrase(made, name, part->used->name);
    return made->size > before;
}

static const char *finish(bo_work *work, text *made) {
    end_borrowing(made);
    return made->size ? bo_copy(work, made->bytes, made->size) : "";
}

/* ---- Of a flat graph ---- */

/* Each is 1 + a node or an edge, or 0 for none. */
typedef struct marks {
    int node, edge;  /* a part's own, and the self-loop of a condition */
    int first_entry; /* the first transition that enters it and no part around it */
    int holds;       /* the last edge whose source it was seen to hold */
} marks;

typedef struct wording_job {
    bo_work *work;
    const bo_part *top;
    const bo_traced_flat *traced;
    const bo_graph *graph;
    bo_wording made;
    marks *marks; /* for the parts from `least` to `most`: a plan may have thousands of pieces */
    size_t least, most;
    int *first_in, *next_in; /* 1 + the first transition into each node, and after each edge */
    int *next_entry;         /* likewise after each `first_entry` */
} wording_job;

static const bo_part *above(const wording_job *job, const bo_part *part) {
    return part == job->top ? NULL : part->parent;
}

static void span(wording_job *job, const bo_part *part) {
    for (; part; part = above(job, part)) {
        size_t index = (size_t)part->index;
        job->least = index < job->least ? index : job->least;
        job->most = index > job->most ? index : job->most;
    }
}

static marks *marks_of(const wording_job *job, const bo_part *part) {
    return &job->marks[(size_t)part->index - job->least];
}

/* The part need not be in the graph. */
static int loop_of(const wording_job *job, const bo_part *part) {
    size_t index = (size_t)part->index;
    return index >= job->least && index <= job->most ? marks_of(job, part)->edge : 0;
}

static void start(const wording_job *job, text *made, bo_label label, const bo_part *holder) {
    made->size = 0;
    made->declared = bo_labels_names(job->traced->labels, label);
    for (made->user = NULL; holder; holder = above(job, holder))
        made->user = holder->used ? holder : made->user;
}

static const char *node_text(const wording_job *job, int node) {
    const bo_part *part = job->traced->nodes.items[node];
    text made;
    start(job, &made, job->graph->nodes[node], part);
    for (bool folded = true; folded; part = above(job, part)) {
        add_titles(&made, part, BO_PHRASE_NAME, BO_PHRASE_DESCRIPTION);
        if (part->state) {
            add_steps(&made, part->state->actions);
            add_steps(&made, part->state->entry);
        } else {
            add_doings(&made, part->node);
        }
        folded = above(job, part) && bo_part_folded_into(part->parent) == part;
    }
    for (int lent = 0; part && part != job->top; part = part->parent)
        if (lent < OUTER_MOST || part == made.user)
            lent += add_titles(&made, part, BO_PHRASE_OUTER_NAME, BO_PHRASE_OUTER_DESCRIPTION);
    return finish(job->work, &made);
}

/* Notes the outermost state that an edge enters. */
static void note_entry(wording_job *job, int edge) {
    const bo_part *from = job->traced->nodes.items[job->graph->edges[edge].from],
                  *to = job->traced->nodes.items[job->graph->edges[edge].to];
    for (; from; from = above(job, from))
        marks_of(job, from)->holds = edge + 1;
    while (above(job, to) && marks_of(job, to->parent)->holds != edge + 1)
        to = to->parent;
    job->next_entry[edge] = marks_of(job, to)->first_entry;
    marks_of(job, to)->first_entry = edge + 1;
}

static void word_transitions(wording_job *job) {
    for (size_t i = job->traced->transitions.count; i-- > 0;) {
        bo_flat_transition transition = job->traced->transitions.items[i];
        bo_graph_edge edge = job->graph->edges[transition.edge];
        text made;
        start(job, &made, edge.label, above(job, transition.state));
        add_phrase(&made, BO_PHRASE_DESCRIPTION, transition.written->description);
        add_mentions(&made, transition.written->when);
        job->made.edges[transition.edge] = finish(job->work, &made);
        if (edge.from != edge.to) {
            job->next_in[transition.edge] = job->first_in[edge.to];
            job->first_in[edge.to] = (int)transition.edge + 1;
            note_entry(job, (int)transition.edge);
        }
    }
}

static void word_conditions(wording_job *job) {
    for (size_t i = 0; i < job->traced->conditions.count; i++) {
        bo_flat_condition condition = job->traced->conditions.items[i];
        text made;
        start(job, &made, job->graph->edges[condition.edge].label, condition.part);
        add_titles(&made, condition.part, BO_PHRASE_NAME, BO_PHRASE_DESCRIPTION);
        add_mentions(&made, condition.part->node->when);
        job->made.edges[condition.edge] = finish(job->work, &made);
        marks_of(job, condition.part)->edge = (int)condition.edge + 1;
    }
}

/* `edge` counts from 1, and 0 is none. A node's own loop, and what another cue says, add nothing.
 */
static void add_cue(wording_job *job, int node, int edge) {
    if (edge-- == 0)
        return;
    const bo_graph_edge *edges = job->graph->edges;
    if (edges[edge].from == node || (!edges[edge].label && !*job->made.edges[edge]))
        return;
    int count = 0;
    for (size_t i = job->made.cues.count; i-- > 0 && job->made.cues.items[i].node == node;) {
        int other = job->made.cues.items[i].edge;
        if (++count == CUES_MOST || (edges[other].label == edges[edge].label &&
                                     strcmp(job->made.edges[other], job->made.edges[edge]) == 0))
            return;
    }
    *BO_APPEND(job->work, job->made.cues) = (bo_cue){node, edge};
}

/* What leads to a part leads to all within it. */
static void find_cues(wording_job *job, int node) {
    for (const bo_part *part = job->traced->nodes.items[node]; part; part = above(job, part)) {
        int its = marks_of(job, part)->node;
        for (int edge = its ? job->first_in[its - 1] : 0; edge; edge = job->next_in[edge - 1])
            add_cue(job, node, edge);
        for (int edge = marks_of(job, part)->first_entry; edge; edge = job->next_entry[edge - 1])
            add_cue(job, node, edge);
        if (part->guard)
            add_cue(job, node, loop_of(job, part->guard));
        const bo_part *parent = above(job, part);
        if (!parent || parent->kind != BO_SEQUENCE || parent->guard == part)
            continue;
        for (size_t i = 0; i < parent->children.count && parent->children.items[i] != part; i++)
            add_cue(job, node, loop_of(job, parent->children.items[i]));
    }
}

bo_wording bo_wording_of(bo_work *work, const bo_part *top, const bo_flat *flat, const char *name,
                         const char *description) {
    size_t nodes = (size_t)flat->graph.node_count, edges = (size_t)flat->graph.edge_count;
    wording_job job = {work, top, (const bo_traced_flat *)flat, .graph = &flat->graph};
    job.made.nodes = (const char **)bo_alloc(work, nodes + edges, sizeof(const char *));
    job.made.edges = job.made.nodes + nodes;
    job.least = job.most = (size_t)top->index;
    for (size_t node = 0; node < nodes; node++)
        span(&job, job.traced->nodes.items[node]);
    for (size_t i = 0; i < job.traced->conditions.count; i++)
        span(&job, job.traced->conditions.items[i].part);
    job.marks = bo_alloc(work, job.most - job.least + 1, sizeof *job.marks);
    job.first_in = bo_alloc(work, nodes + 2 * edges, sizeof(int));
    job.next_in = job.first_in + nodes;
    job.next_entry = job.next_in + edges;
    for (size_t edge = 0; edge < edges; edge++)
        job.made.edges[edge] = "";
    word_transitions(&job);
    word_conditions(&job);
    for (int node = 0; node < flat->graph.node_count; node++) {
        marks_of(&job, job.traced->nodes.items[node])->node = node + 1;
        job.made.nodes[node] = node_text(&job, node);
        find_cues(&job, node);
    }
    text topic;
    start(&job, &topic, 0, NULL);
    add_phrase(&topic, BO_PHRASE_NAME, name);
    add_phrase(&topic, BO_PHRASE_DESCRIPTION, description);
    job.made.topic = finish(work, &topic);
    return job.made;
}

/* ---- As bytes ---- */

/* A text is 0 and then itself, or else its number among those before. The empty one is the first.
 */
static void put_text(bo_work *work, bo_writer *out, bo_names *numbers, const char *written) {
    ptrdiff_t *number = *written ? bo_names_at(work, numbers, written) : &(ptrdiff_t){1};
    bo_put_number(out, *number < 0 ? 0 : (size_t)*number);
    if (*number < 0) {
        bo_put_bytes(out, written, strlen(written) + 1);
        *number = (ptrdiff_t)numbers->count + 1;
    }
}

void bo_put_wording(bo_work *work, bo_writer *out, const bo_wording *wording,
                    const bo_graph *graph) {
    bo_names numbers = {0};
    put_text(work, out, &numbers, wording->topic);
    for (int i = 0; i < graph->node_count; i++)
        put_text(work, out, &numbers, wording->nodes[i]);
    for (int i = 0; i < graph->edge_count; i++)
        put_text(work, out, &numbers, wording->edges[i]);
    bo_put_number(out, wording->cues.count);
    for (size_t i = 0; i < wording->cues.count; i++) {
        bo_put_number(out, (size_t)wording->cues.items[i].node);
        bo_put_number(out, (size_t)wording->cues.items[i].edge);
    }
}

static const char *get_text(bo_reader *in, bo_texts *known) {
    size_t number = bo_get_below(in, known->count + 1);
    if (number > 0)
        return known->items[number - 1];
    size_t length = strnlen((const char *)in->at, (size_t)(in->end - in->at));
    const char *read = (const char *)bo_get_bytes(in, length + 1);
    bo_reader_require(in, length > 0 && length < BO_TEXT_SIZE && read[length - 1] == '\n');
    for (const char *line = read; *line; line = strchr(line, '\n') + 1)
        bo_reader_require(in, (unsigned)(*line - BO_FIRST_ROLE_LETTER) < BO_PHRASE_DECLARED);
    return known->items[known->count++] = read;
}

bo_wording bo_get_wording(bo_reader *in, const bo_graph *graph) {
    size_t nodes = (size_t)graph->node_count, edges = (size_t)graph->edge_count;
    const char **texts = (const char **)bo_alloc(in->work, 2 * (nodes + edges + 1), sizeof *texts);
    bo_texts known = {texts + nodes + edges, 1};
    known.items[0] = "";
    bo_wording wording = {get_text(in, &known), texts, .edges = texts + nodes};
    for (size_t i = 0; i < nodes + edges; i++)
        texts[i] = get_text(in, &known);
    wording.cues.count = bo_get_count(in);
    wording.cues.items = bo_alloc(in->work, wording.cues.count, sizeof(bo_cue));
    for (size_t i = 0; i < wording.cues.count; i++) {
        wording.cues.items[i].node = (int)bo_get_below(in, nodes);
        wording.cues.items[i].edge = (int)bo_get_below(in, edges);
    }
    return wording;
}
