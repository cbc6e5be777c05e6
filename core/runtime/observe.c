/* Tells where an agent is and what happens to it. */
#include "bytes.h"
#include "run.h"

#include <stdio.h>
#include <string.h>

/* A machine that is a whole behaviour has no name of its own in a path. */
static bool is_shown(const bo_unit *unit) {
    return unit->kind != BO_MACHINE ||
           (unit->parent && strcmp(unit->name, unit->parent->name) != 0);
}

size_t bo_unit_path(const bo_unit *unit, const char **names, size_t capacity) {
    size_t length = unit->parent ? bo_unit_path(unit->parent, names, capacity) : 0;
    if (!is_shown(unit))
        return length;
    if (length < capacity)
        names[length] = unit->name;
    return length + 1;
}

/* A search for one of the active leaves. */
typedef struct hunt {
    size_t before; /* how many are still to be passed */
    const bo_unit *found;
} hunt;

static void meet(hunt *h, const bo_unit *leaf) {
    if (!h->found && h->before-- == 0)
        h->found = leaf;
}

/* Meets the innermost running units at or under `node`. Returns whether there are any. */
static bool meet_leaves(const bo_run *run, const bo_unit *node, hunt *h) {
    if (!run->cells[node->cell])
        return false;
    bool met = false;
    for (size_t i = 0; i < node->strands.count && !h->found; i++) {
        const bo_unit *leaf = bo_strand_leaf(run, node->strands.items[i]);
        if (leaf && !(leaf->tree && meet_leaves(run, leaf->tree, h)))
            meet(h, leaf);
        met |= leaf != NULL;
    }
    for (size_t i = 0; node->kind != BO_MACHINE && i < node->children.count && !h->found; i++)
        met |= meet_leaves(run, node->children.items[i], h);
    if (!met)
        meet(h, node);
    return true;
}

size_t bo_agent_leaf(bo_agent agent, size_t nth, const char **names, size_t capacity) {
    bo_run run = bo_run_of(agent);
    hunt h = {.before = nth};
    meet_leaves(&run, agent.crowd->program->root, &h);
    return h.found ? bo_unit_path(h.found, names, capacity) : 0;
}

size_t bo_agent_active(bo_agent agent, const char **names, size_t capacity) {
    return bo_agent_leaf(agent, 0, names, capacity);
}

size_t bo_agent_trail(bo_agent agent, const char **names, size_t capacity) {
    const bo_program *program = agent.crowd->program;
    const uint16_t *trail = bo_run_of(agent).cells + program->trail;
    size_t count = 0;
    for (; count < BO_TRAIL && trail[count] && trail[count] <= program->units.count; count++)
        if (count < capacity)
            names[count] = program->units.items[trail[count] - 1]->name;
    return count;
}

void bo_observe(const bo_run *run, const bo_unit *unit, bo_observation observation) {
    const char *path[BO_MAX_PATH];
    observation.agent = run->call.agent;
    observation.time = run->slots[BO_SLOT_CLOCK];
    observation.part = unit->index + 1;
    observation.path = path;
    observation.depth = bo_unit_path(unit, path, BO_MAX_PATH);
    if (!observation.depth)
        return;
    run->crowd->observer(run->crowd->observer_context, &observation);
}

const char *const bo_happening_names[] = {"enter", "exit", "halt", "transition"};
const char *const bo_reason_names[] = {"start", "transition", "initial", "history", "finish",
                                       "guard", "preemption", "timeout", "stop",    "swap"};
const char *const bo_result_names[] = {NULL, "running", "success", "failure", "skipped", NULL};

static void put(bo_writer *out, const char *text) {
    for (; *text; text++)
        bo_put_bytes(out, text, 1);
}

static void put_string(bo_writer *out, const char *before, const char *text) {
    put(out, before);
    put(out, "\"");
    for (; *text; text++) {
        char piece[8] = {*text};
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
            (void)snprintf(piece, sizeof piece, "\\u%04x", (unsigned)*text);
        put(out, piece);
    }
    put(out, "\"");
}

static void put_number(bo_writer *out, const char *before, double value) {
    char digits[32];
    (void)snprintf(digits, sizeof digits, "%.15g", value);
    char *comma = strchr(digits, ','); /* the host's locale may write one */
    if (comma)
        *comma = '.';
    put(out, before);
    put(out, digits);
}

size_t bo_observation_format(const bo_observation *observation, char *line, size_t capacity) {
    bo_writer out = {(unsigned char *)line, capacity, 0};
    put_number(&out, "{\"agent\":", (double)observation->agent + 1);
    put_number(&out, ",\"time\":", observation->time);
    put_string(&out, ",\"what\":", bo_happening_names[observation->what]);
    put_string(&out, ",\"why\":", bo_reason_names[observation->why]);
    put(&out, ",\"path\":[");
    for (size_t i = 0; i < observation->depth; i++)
        put_string(&out, i ? "," : "", observation->path[i]);
    put(&out, "]");
    if (observation->part)
        put_number(&out, ",\"part\":", (double)observation->part);
    if (observation->result)
        put_string(&out, ",\"result\":", bo_result_names[observation->result]);
    if (observation->what == BO_FIRED)
        put_number(&out, ",\"transition\":", (double)observation->transition + 1);
    if (observation->target)
        put_string(&out, ",\"target\":", observation->target);
    put(&out, "}\n");
    if (capacity)
        line[out.size < capacity ? out.size : capacity - 1] = '\0';
    return out.size;
}
