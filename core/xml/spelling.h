/* Keeps how a file spells what an edit leaves alone: spaces in tags, quotes, references and line
 * ends. A document forgets all of those. */
#ifndef BO_SPELLING_H
#define BO_SPELLING_H

#include "document.h"

/* Has each element of an unchanged document remember its bytes. It does nothing
 * in an encoding whose markup is not ASCII, such as UTF-16. */
void bo_spelling_note(bo_work *work, xmlDoc *doc, bo_bytes source);

/* The printed bytes of that document, with its old spelling wherever that means the same. */
bo_bytes bo_spelling_restore(bo_work *work, xmlDoc *doc, bo_bytes printed);

#endif
