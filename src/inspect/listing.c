#include "inspect/listing.h"

#include <stdlib.h>

enum {
    FIRST_CAPACITY = 4 << 10,
    MAX_LISTING_BYTES = 512 << 20,
    USUAL_LINE_BYTES = 1000,
};

static const char OUT_OF_MEMORY[] = "out of memory";

static bool make_room(Listing *listing, size_t length)
{
    size_t capacity = listing->capacity > 0 ? listing->capacity : FIRST_CAPACITY;
    while (capacity - listing->text.size < length) {
        capacity *= 2;
    }
    if (capacity > MAX_LISTING_BYTES) {
        listing->fault = "the listing would pass 512 MB; shorten it with --stop-after";
    } else if (capacity > listing->capacity) {
        uint8_t *const grown = realloc(listing->text.data, capacity);
        listing->fault = grown == nullptr ? OUT_OF_MEMORY : nullptr;
        listing->text.data = grown == nullptr ? listing->text.data : grown;
        listing->capacity = capacity;
    }
    return listing->fault == nullptr;
}

void listing_add_text(Listing *listing, const char *text, size_t length)
{
    if (listing->fault == nullptr && make_room(listing, length)) {
        memcpy(listing->text.data + listing->text.size, text, length);
        listing->text.size += length;
    }
}

static void add_json(Listing *listing, cJSON *item, bool indents)
{
    char *const text = cJSON_PrintBuffered(item, USUAL_LINE_BYTES, indents);
    if (text == nullptr) {
        listing->fault = OUT_OF_MEMORY;
    } else {
        listing_add_text(listing, text, strlen(text));
        listing_add_text(listing, "\n", 1);
    }
    cJSON_free(text);
    cJSON_Delete(item);
}

void listing_add_line(Listing *listing, cJSON *item)
{
    add_json(listing, item, false);
}

void listing_add_document(Listing *listing, cJSON *item)
{
    add_json(listing, item, true);
}

bool listing_end(Listing *listing, bool done, const char *name, ByteBuffer *text, Error *error)
{
    listing_add_text(listing, "", 0); /* so that even an empty text has memory */
    if (done && listing->fault == nullptr) {
        *text = listing->text;
        return true;
    }
    free(listing->text.data);
    return listing->fault != nullptr && error_set(error, "%s: %s", name, listing->fault);
}

void add_features(cJSON *parent, FeatureSet features)
{
    cJSON *const names = json_add(parent, "features", cJSON_CreateArray());
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        if (has_feature(features, feature)) {
            json_add_word(names, nullptr, feature_name(feature));
        }
    }
}

void add_buffer_members(cJSON *object, const BufferDescription *buffer)
{
    if (buffer->is_in_sheet) {
        json_add_number(object, "x", buffer->x);
        json_add_number(object, "y", buffer->y);
    } else {
        json_add_hex(object, buffer->is_in_dump ? "dump_offset" : "address", buffer->address, 8);
        json_add_number(object, "stride", buffer->stride);
    }
    json_add_word(object, "format", buffer->format);
    json_add_number(object, "width", buffer->width);
    json_add_number(object, "height", buffer->height);
}

void add_draw_members(cJSON *object, const DrawDescription *draw)
{
    add_buffer_members(json_add(object, "target", cJSON_CreateObject()), &draw->target);
    if (draw->depth.format != nullptr) {
        json_add_hex(object, "depth_buffer", draw->depth.address, 8);
    }
    if (draw->texture.format != nullptr) {
        cJSON *const texture = json_add(object, "texture", cJSON_CreateObject());
        add_buffer_members(texture, &draw->texture);
        json_add_number(texture, "levels", draw->texture_levels);
    }
    add_features(object, draw->features);
}
