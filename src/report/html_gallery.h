/* The worst failures' pictures, as many as fit in a number of bytes.
 *
 * What a gallery holds in the end does not depend on the order of the calls: it is the longest run of
 * entries, worst first, that fits. The caller does the locking. */
#ifndef REPORT_HTML_GALLERY_H
#define REPORT_HTML_GALLERY_H

#include "gereplay.h"

typedef struct GalleryEntry {
    struct GalleryEntry *next; /* the next less bad */
    double badness;
    GereplayRectangle area; /* the part of the frame that it shows */
    char *json;             /* from malloc */
    size_t size;            /* of the JSON */
    char name[];
} GalleryEntry;

typedef struct {
    size_t limit;
    GalleryEntry *worst;
    GalleryEntry *cut_off; /* the worst entry that did not fit, without its JSON */
} Gallery;

/* False if such an entry is already known not to fit, so that it need not be made. */
bool gallery_has_room_for(const Gallery *gallery, const char *name, double badness);

/* Takes over `json`. False if memory runs out, which a nullptr `json` also means. */
bool gallery_add(Gallery *gallery, const char *name, double badness, GereplayRectangle area, char *json);

/* nullptr if there is no such entry, or no longer. */
GalleryEntry *gallery_find(const Gallery *gallery, const char *name);

/* Takes over `json`, which is longer than what it replaces. The entry may then be gone. */
void gallery_replace_json(Gallery *gallery, GalleryEntry *entry, char *json);

/* Lowers the limit, and returns the bytes in use, counting a separator after each entry. */
size_t gallery_shrink(Gallery *gallery, size_t limit);

void gallery_free(Gallery *gallery);

#endif
