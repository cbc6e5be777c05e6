#include "text_gather.h"

typedef struct gathering {
    bo_work *work;
    bo_texts texts;
} gathering;

static void add_text(gathering *job, const char *text) {
    if (text)
        *BO_APPEND(job->work, job->texts) = text;
}

static void add_level(gathering *job, const bo_level *level, int depth);

/* What has no name goes by that of what it runs, here and for states. */
static void add_node(gathering *job, const bo_node *node, int depth) {
    if (!node)
        return;
    add_level(job, &node->level, depth);
    add_text(job, node->name ? node->name : node->action ? node->action : node->use);
    add_text(job, node->description);
    add_node(job, node->guard, depth + 1);
    for (size_t i = 0; i < node->children.count; i++)
        add_node(job, &node->children.items[i], depth + 1);
}

static void add_state(gathering *job, const bo_state *state, int depth) {
    add_text(job, state->name ? state->name : state->use);
    for (size_t i = 0; !state->name && i < state->actions.count; i++)
        add_text(job, state->actions.items[i].action);
    add_text(job, state->description);
    add_level(job, &state->level, depth + 1);
    add_node(job, state->tree, depth + 1);
}

static void add_level(gathering *job, const bo_level *level, int depth) {
    if (depth > 2 * BO_MAX_DEPTH)
        bo_raise(job->work, BO_ERROR_LIMIT, "the behaviour nests too deep (flatten some of it)");
    for (size_t i = 0; i < level->states.count; i++)
        add_state(job, &level->states.items[i], depth);
    for (size_t i = 0; i < level->transitions.count; i++)
        add_text(job, level->transitions.items[i].description);
}

bo_texts bo_texts_gather(bo_work *work, const bo_behaviour *behaviour) {
    gathering job = {.work = work};
    add_text(&job, behaviour->name);
    add_text(&job, behaviour->description);
    add_level(&job, &behaviour->level, 0);
    add_node(&job, behaviour->root, 0);
    return job.texts;
}
