/* Changes to a document that keep its layout. */
#ifndef BO_EDIT_H
#define BO_EDIT_H

#include "document.h"

typedef struct bo_editor {
    bo_work *work;
    xmlNode *root;
    const char *step; /* of indentation; NULL in a file that is all on one line */
    uint32_t mark;    /* tells this edit's signposts from another's */
} bo_editor;

/* A place among the children of `parent`: after `previous`, or first if that is NULL. */
typedef struct bo_gap {
    xmlNode *parent, *previous;
    const char *margin; /* the line end and indentation that an element there begins with */
} bo_gap;

bo_editor bo_editor_for(bo_work *work, xmlNode *root);

/* Comments above an element, and one after it on its line, stay with it. */
bo_gap bo_gap_before(const bo_editor *editor, xmlNode *node);
bo_gap bo_gap_after(const bo_editor *editor, xmlNode *node);
bo_gap bo_gap_at_end(const bo_editor *editor, xmlNode *parent);

/* A signpost is the comment that a moved part leaves in its old place. Without one, a merge by
 * lines would see the same lines go there as if the part were removed, or moved somewhere else. */
void bo_edit_signpost(const bo_editor *editor, xmlNode *node);
bool bo_is_signpost(const xmlNode *node);

/* A comment or a processing instruction, other than a signpost. */
bool bo_is_remark(const xmlNode *node);
/* The first and the last of a node and what stays with it. The root has all that is around it. */
xmlNode *bo_lead_of(xmlNode *node);
xmlNode *bo_trail_of(xmlNode *node);

/* The namespace as `node` can spell it, declared on the root if need be. */
xmlNs *bo_edit_namespace(const bo_editor *editor, xmlNode *node, bo_namespace wanted,
                         bool prefixed);

/* Puts a node in a gap, and gives the gap after it. Raises if there is no node. */
bo_gap bo_edit_link(const bo_editor *editor, bo_gap gap, xmlNode *node);
xmlNode *bo_edit_insert(const bo_editor *editor, bo_gap gap, const bo_element *element);
void bo_edit_move(bo_gap gap, xmlNode *node);
void bo_edit_remove(xmlNode *node);
void bo_edit_remove_remarks(xmlNode *node);
/* Empties an element that holds only blank space. */
void bo_edit_collapse(xmlNode *node);

void bo_edit_set(const bo_editor *editor, xmlNode *node, const bo_attribute *attribute);
void bo_edit_unset(xmlNode *node, const bo_attribute *attribute);
void bo_edit_text(const bo_editor *editor, xmlNode *node, const bo_element *element);

/* Removes the root's declaration of the extension, if nothing uses it. */
void bo_edit_undeclare(const bo_editor *editor);

#endif
