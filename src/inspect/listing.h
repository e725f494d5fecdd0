/* Text that grows line by line during a replay, and the pieces of JSON that several listings share. */
#ifndef INSPECT_LISTING_H
#define INSPECT_LISTING_H

#include "inspect/experiment.h"

/* A zeroed one is empty. After a fault it takes no more lines, and listing_end reports that. */
typedef struct {
    ByteBuffer text;
    size_t capacity;
    const char *fault;
} Listing;

void listing_add_text(Listing *listing, const char *text, size_t length);

/* Both take over the item. The first adds it as one line, and the second indented. */
void listing_add_line(Listing *listing, cJSON *item);
void listing_add_document(Listing *listing, cJSON *item);

/* Hands over the text if the work was `done` and nothing was lost, and otherwise frees it. */
bool listing_end(Listing *listing, bool done, const char *name, ByteBuffer *text, Error *error);

void add_features(cJSON *parent, FeatureSet features);

/* The members that say where a buffer is, and how it is laid out. */
void add_buffer_members(cJSON *object, const BufferDescription *buffer);

/* `target`, `depth_buffer`, `texture` and `features`, of which the draw may lack the middle two. */
void add_draw_members(cJSON *object, const DrawDescription *draw);

#endif
