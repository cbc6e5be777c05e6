#ifndef BO_TEXT_GATHER_H
#define BO_TEXT_GATHER_H

#include "runtime/work.h"

/* The names and descriptions written in a behaviour, which are borrowed from it. */
bo_texts bo_texts_gather(bo_work *work, const bo_behaviour *behaviour);

#endif
