/* A flat graph as bytes, for saved cases and for digests. */
#ifndef BO_GRAPH_BYTES_H
#define BO_GRAPH_BYTES_H

#include "boceto/similarity.h"
#include "runtime/bytes.h"

/* Each label is stored as its entry in `stored`, or as itself if that is NULL. */
void bo_put_graph(bo_writer *out, const bo_graph *graph, const bo_label *stored);

/* Raises unless each stored label is below `count`. It stands for its entry in `labels`, or for
 * itself if that is NULL. `nodes` and `edges` have room for any graph, or are NULL for the arena.
 */
bo_graph bo_get_graph(bo_reader *in, const bo_label *labels, size_t count, bo_label *nodes,
                      bo_graph_edge *edges);

#endif
