/* One refresh of a ledger. scan.c finds the files that changed, and refresh.c digests them. */
#ifndef BO_REFRESH_H
#define BO_REFRESH_H

#include "ledger.h"

#include <dirent.h>

enum { BO_MAX_FOLDER_DEPTH = 16 };

typedef BO_LIST(size_t) bo_places;

/* Starts as all zero but for its first three fields. */
typedef struct bo_scan {
    bo_ledger *ledger;
    const char *path;
    bo_work *work; /* holds the lists, and is where faults are raised */

    DIR *folders[BO_MAX_FOLDER_DEPTH + 1]; /* the top one, then those being listed */
    uint64_t now;
    bo_names heard;
    bo_texts touched;  /* the files that the watch named, each once */
    bool unwatched;    /* a file may change with no event in these folders */
    bo_places changed; /* the records whose files are to be read */
    char *buffer;
    size_t room;
    bool starved; /* a file went unread for want of memory, where nothing could be raised */
} bo_scan;

typedef struct bo_contents {
    const char *bytes; /* until the next file is read */
    size_t size;
    uint64_t hash; /* 0 if the file could not be read */
} bo_contents;

/* Clears the record of each file that changed, and lists in `changed` those that are there. */
void bo_scan_run(bo_scan *scan);
void bo_scan_end(bo_scan *scan);

bo_contents bo_scan_read(bo_scan *scan, const bo_record *record);

#endif
