/* Markup is what an element has that means nothing to us: the comments and processing instructions
 * in and around it, and the attributes and elements of other tools. */
#ifndef BO_MARKUP_H
#define BO_MARKUP_H

#include "edit.h"

/* Gives a part the markup that it lacks of another, but not that of the parts within. Both are in
 * trees that were parsed and read. Where both have an attribute, or an element of one name, `wins`
 * says that those of `from` are the ones to keep. Returns whether anything changed. */
bool bo_markup_copy(const bo_editor *editor, const bo_element *from, const bo_element *to,
                    bool wins);

#endif
