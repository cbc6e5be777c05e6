/* What the nodes and edges of a flat graph are called, beyond the declared names in their labels.
 *
 * A text is lines. Each is a phrase, after one letter that gives its role. */
#ifndef BO_WORDING_H
#define BO_WORDING_H

#include "flatten.h"
#include "runtime/bytes.h"

typedef enum bo_phrase_role {
    BO_PHRASE_NAME,
    BO_PHRASE_DESCRIPTION,
    BO_PHRASE_MENTION,           /* a name in a condition or a step, or "<", ">" or "not" */
    BO_PHRASE_OUTER_NAME,        /* of a state or a node around it */
    BO_PHRASE_OUTER_DESCRIPTION, /* likewise */
    BO_PHRASE_BORROWED, /* empty: the label and the phrases before are of a used behaviour */
    BO_PHRASE_DECLARED, /* these last two are in no text: a name in its label, */
    BO_PHRASE_GLOSS,    /* and what the game model says of that, or of a mention */
    BO_PHRASE_ROLES
} bo_phrase_role;

enum {
    BO_FIRST_ROLE_LETTER = 'a',
    BO_DENIED = '!',    /* opens the mention of a name that stands under a `not` */
    BO_TEXT_SIZE = 2048 /* with its zero; the phrases that are furthest from a part may not fit */
};

/* An edge that leads to a node: a transition into it or into a state around it, or a condition that
 * a tree tests first. */
typedef struct bo_cue {
    int node, edge;
} bo_cue;

typedef struct bo_wording {
    const char *topic; /* the name and the description of the whole */
    const char **nodes, **edges;
    BO_LIST(bo_cue) cues;
} bo_wording;

/* The wording of `flat`, which is that of `top` in a plan. `name` and `description` may be NULL. */
bo_wording bo_wording_of(bo_work *work, const bo_part *top, const bo_flat *flat, const char *name,
                         const char *description);

/* Equal texts are stored once. */
void bo_put_wording(bo_work *work, bo_writer *out, const bo_wording *wording,
                    const bo_graph *graph);
/* Raises at damage, and borrows its texts from the bytes. */
bo_wording bo_get_wording(bo_reader *in, const bo_graph *graph);

#endif
