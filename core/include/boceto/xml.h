/* Game models and behaviours as XML files. docs/formats.md describes the format. */
#ifndef BOCETO_XML_H
#define BOCETO_XML_H

#include "model.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BO_XML_MAX_SIZE = 64 << 20,              /* bytes of one file */
    BO_XML_MAX_DEPTH = 4 * BO_MAX_DEPTH + 16 /* elements: a level takes at most four */
};

/* Reads the bytes of a file; `file` only names it in messages, and may be NULL. On success the
 * caller owns `*out`, and otherwise it is NULL. Names are not resolved here: bo_plan_new does. */
BO_API bo_status bo_behaviour_read(const void *bytes, size_t size, const char *file,
                                   bo_behaviour **out, bo_error *err);
BO_API bo_status bo_model_read(const void *bytes, size_t size, const char *file, bo_model **out,
                               bo_error *err);

/* The same, from a path. A file that cannot be read is BO_ERROR_UNKNOWN. */
BO_API bo_status bo_behaviour_load(const char *path, bo_behaviour **out, bo_error *err);
BO_API bo_status bo_model_load(const char *path, bo_model **out, bo_error *err);

/* Gives the bytes of a file, which the caller free()s. With an `original`, they are that file with
 * only the differences applied, and an exact copy if there are none. An original that cannot be
 * read is an error: pass NULL to start afresh. Each part keeps what its bo_origin had. On failure
 * `*bytes` is NULL. */
BO_API bo_status bo_behaviour_write(const bo_behaviour *behaviour, const void *original,
                                    size_t original_size, char **bytes, size_t *size,
                                    bo_error *err);
BO_API bo_status bo_model_write(const bo_model *model, const void *original, size_t original_size,
                                char **bytes, size_t *size, bo_error *err);

#ifdef __cplusplus
}
#endif
#endif
