/* Markup is what an element has that means nothing to us: the comments and processing instructions
 * in and around it, and the attributes and elements of other tools. */
#ifndef BO_MARKUP_H
#define BO_MARKUP_H

#include "edit.h"

/* What to keep where two parts have an attribute, or an element, of one name. */
typedef enum bo_clash {
    BO_KEEP_OLD,
    BO_KEEP_NEW,
    BO_KEEP_BOTH /* the second attribute becomes a comment */
} bo_clash;

/* Gives a part the markup that it lacks of another, but not that of the parts within. Both are in
 * trees that were parsed and read. Returns whether anything changed. */
bool bo_markup_copy(const bo_editor *editor, const bo_element *from, const bo_element *to,
                    bo_clash clash);

#endif
