#include "report/html_gallery.h"

#include <stdlib.h>
#include <string.h>

static bool ranks_before(const char *name, double badness, const GalleryEntry *other)
{
    return badness != other->badness ? badness > other->badness : strcmp(name, other->name) < 0;
}

static void free_entries(GalleryEntry *entry)
{
    while (entry != nullptr) {
        GalleryEntry *next = entry->next;
        free(entry->json);
        free(entry);
        entry = next;
    }
}

/* Drops the first entry that does not fit, and all after it. Returns the bytes left in use. */
static size_t drop_overflow(Gallery *gallery)
{
    size_t used = 0;
    GalleryEntry **link = &gallery->worst;
    while (*link != nullptr && used + (*link)->size + 1 <= gallery->limit) {
        used += (*link)->size + 1;
        link = &(*link)->next;
    }
    GalleryEntry *overflow = *link;
    if (overflow != nullptr) {
        *link = nullptr;
        free_entries(overflow->next);
        free(overflow->json);
        overflow->next = nullptr;
        overflow->json = nullptr;
        free(gallery->cut_off);
        gallery->cut_off = overflow;
    }
    return used;
}

bool gallery_has_room_for(const Gallery *gallery, const char *name, double badness)
{
    return gallery->cut_off == nullptr || ranks_before(name, badness, gallery->cut_off);
}

bool gallery_add(Gallery *gallery, const char *name, double badness, GereplayRectangle area, char *json)
{
    if (json == nullptr) {
        return false;
    }
    if (!gallery_has_room_for(gallery, name, badness)) {
        free(json);
        return true;
    }
    const size_t name_size = strlen(name) + 1;
    GalleryEntry *entry = malloc(sizeof *entry + name_size);
    if (entry == nullptr) {
        free(json);
        return false;
    }
    GalleryEntry **link = &gallery->worst;
    while (*link != nullptr && !ranks_before(name, badness, *link)) {
        link = &(*link)->next;
    }
    *entry =
        (GalleryEntry){.next = *link, .badness = badness, .area = area, .json = json, .size = strlen(json)};
    memcpy(entry->name, name, name_size);
    *link = entry;
    drop_overflow(gallery);
    return true;
}

GalleryEntry *gallery_find(const Gallery *gallery, const char *name)
{
    GalleryEntry *entry = gallery->worst;
    while (entry != nullptr && strcmp(entry->name, name) != 0) {
        entry = entry->next;
    }
    return entry;
}

void gallery_replace_json(Gallery *gallery, GalleryEntry *entry, char *json)
{
    free(entry->json);
    entry->json = json;
    entry->size = strlen(json);
    drop_overflow(gallery);
}

size_t gallery_shrink(Gallery *gallery, size_t limit)
{
    if (limit < gallery->limit) {
        gallery->limit = limit;
    }
    return drop_overflow(gallery);
}

void gallery_free(Gallery *gallery)
{
    free_entries(gallery->worst);
    free(gallery->cut_off);
}
