/* --textures: each different picture that draws sample, once.
 *
 * Decoding a texture for every draw would take far longer than the replay. So a texture is known again by
 * its registers and palette, until something writes to VRAM that a known texture lies in. */
#include "base/array.h"
#include "base/hash.h"
#include "base/numbers.h"
#include "image/picture.h"
#include "inspect/key_map.h"
#include "inspect/listing.h"
#include "inspect/look.h"

#include <stdio.h>

enum {
    GRANULE_BYTES = 128,
    GRANULES = (2 << 20) / GRANULE_BYTES, /* of the larger VRAM */
    SCRAMBLED_BYTES = 16 << 10,           /* no layout moves a byte out of its aligned run of this many */
    FILE_NAME_BYTES = sizeof "texture-4294967295.png",
};

typedef struct {
    cJSON *entry;
    cJSON *draws; /* within the entry */
    uint32_t last_draw;
} Known;

typedef struct {
    const Investigation *investigation;
    PictureSink sink;
    KeyMap by_source; /* both give a texture's number, from 1 */
    KeyMap by_pixels;
    Known *known;
    uint32_t count;

    uint64_t vram_version;
    bool is_sampled[GRANULES]; /* in this version */
    size_t vram_granules;

    bool has_failed;
    Error *error;
} Collector;

/* ---- Noticing writes to textures ---- */

static void mark_sampled(Collector *collector, uint32_t start, uint32_t end)
{
    for (uint32_t granule = start / GRANULE_BYTES; granule * GRANULE_BYTES < end; granule++) {
        collector->is_sampled[granule % collector->vram_granules] = true;
    }
}

static void mark_texture(Collector *collector, const BufferDescription *texture)
{
    const uint32_t pitch = texture->stride * texture->pixel_bits / 8;
    const uint32_t row_bytes = texture->width * texture->pixel_bits / 8;
    if (!texture->is_in_sheet) {
        const uint32_t end = texture->offset + round_up(texture->height, 8) * max_u32(pitch, row_bytes);
        mark_sampled(collector, texture->offset & ~(SCRAMBLED_BYTES - 1U), round_up(end, SCRAMBLED_BYTES));
        return;
    }
    /* A page that runs off the sheet's right edge goes on at the left of the same rows. */
    const uint32_t column = texture->offset % pitch;
    for (uint32_t row = 0; row < texture->height; row++) {
        const uint32_t row_start = texture->offset - column + row * pitch;
        mark_sampled(collector, row_start + column, row_start + min_u32(column + row_bytes, pitch));
        mark_sampled(collector, row_start, row_start + max_u32(column + row_bytes, pitch) - pitch);
    }
}

static void note_write(Collector *collector, uint32_t offset)
{
    if (collector->is_sampled[offset / GRANULE_BYTES % GRANULES]) {
        collector->vram_version++;
        memset(collector->is_sampled, 0, sizeof collector->is_sampled);
    }
}

static void fragments(void *context, const FragmentEvents *events)
{
    for (const FragmentEvent *event = events->fragments; event < events->fragments + events->count; event++) {
        if (event->before != event->after) {
            note_write(context, event->colour_offset);
        }
        if ((event->access & WRITES_DEPTH) != 0) {
            note_write(context, event->depth_offset);
        }
    }
}

static void memory_written(void *context, const WriteEvent *event)
{
    for (uint32_t offset = event->offset & ~(GRANULE_BYTES - 1U); offset < event->offset + event->length;
         offset += GRANULE_BYTES) {
        note_write(context, offset);
    }
}

/* ---- Collecting ---- */

/* A colour buffer's alpha is its stencil, which is often 0 all over and would hide the picture. */
static bool has_any_alpha(const GereplayPicture *picture)
{
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
        if (picture->rgba[i * PIXEL_BYTES + ALPHA_CHANNEL] != 0) {
            return true;
        }
    }
    return false;
}

static bool add_texture(Collector *collector, const BufferDescription *texture, uint32_t level,
                        const GereplayPicture *picture)
{
    Known *const grown = array_make_room(collector->known, collector->count, sizeof *grown);
    if (grown == nullptr) {
        return error_set(collector->error, "out of memory");
    }
    collector->known = grown;
    char name[FILE_NAME_BYTES];
    (void)snprintf(name, sizeof name, "texture-%04u.png", collector->count + 1);
    const bool keep_alpha = has_any_alpha(picture);
    cJSON *const entry = cJSON_CreateObject();
    json_add(entry, "file", cJSON_CreateString(name));
    add_buffer_members(entry, texture);
    json_add_number(entry, "level", level);
    json_add(entry, "has_alpha", cJSON_CreateBool(keep_alpha));
    grown[collector->count++] = (Known){entry, json_add(entry, "draws", cJSON_CreateArray()), 0};
    return collector->sink.take(collector->sink.context, name, picture, keep_alpha, collector->error);
}

/* Gives the number of the texture with these pixels. */
static bool decode_level(Collector *collector, const BufferDescription *texture, uint32_t level,
                         uint32_t *number)
{
    GereplayPicture picture;
    if (!picture_create(texture->width, texture->height, &picture, collector->error)) {
        return false;
    }
    investigation_lens(collector->investigation)
        ->read_texture(replay_machine(collector->investigation->replay), level, picture.rgba);
    uint32_t *const same = key_map_value(
        &collector->by_pixels,
        hash_bytes(picture.width, picture.rgba, (size_t)picture.width * picture.height * PIXEL_BYTES));
    bool done = same != nullptr || error_set(collector->error, "out of memory");
    if (same != nullptr && *same == 0) {
        done = add_texture(collector, texture, level, &picture);
        *same = collector->count;
    }
    *number = same != nullptr ? *same : 0;
    gereplay_picture_free(&picture);
    return done;
}

static bool collect_level(Collector *collector, uint32_t draw, uint32_t level)
{
    BufferDescription texture;
    uint64_t key = investigation_lens(collector->investigation)
                       ->identify_texture(replay_machine(collector->investigation->replay), level, &texture);
    if (texture.offset != NOT_IN_VRAM) {
        key = hash_bytes(key, &collector->vram_version, sizeof collector->vram_version);
    }
    uint32_t *const number = key_map_value(&collector->by_source, key);
    if (number == nullptr) {
        return error_set(collector->error, "out of memory");
    }
    if (*number == 0 && texture.offset != NOT_IN_VRAM) {
        mark_texture(collector, &texture);
    }
    if (*number == 0 && !decode_level(collector, &texture, level, number)) {
        return false;
    }
    Known *const known = &collector->known[*number - 1];
    if (known->last_draw != draw) {
        known->last_draw = draw;
        json_add_number(known->draws, nullptr, draw);
    }
    return true;
}

static DrawChoice draw_begins(void *context, uint32_t draw)
{
    Collector *const collector = context;
    const uint32_t levels = investigation_draw(collector->investigation).texture_levels;
    for (uint32_t level = 0; level < levels && !collector->has_failed; level++) {
        collector->has_failed = !collect_level(collector, draw, level);
    }
    return collector->has_failed ? DRAW_UNWATCHED : DRAW_WATCHED;
}

bool look_at_textures(Investigation *investigation, PictureSink sink, ByteBuffer *index, Error *error)
{
    size_t vram_bytes = 0;
    if (gereplay_vram(investigation->replay, &vram_bytes) == nullptr) {
        return error_set(error, "%s: out of memory", replay_name(investigation->replay));
    }
    Collector collector = {.investigation = investigation,
                           .sink = sink,
                           .vram_granules = vram_bytes / GRANULE_BYTES,
                           .error = error};
    const Observer observer = {&collector, draw_begins, .fragments = fragments,
                               .memory_written = memory_written};
    const bool done = investigation_watch(investigation, &observer, error) && !collector.has_failed;
    /* Reading whole textures can raise warnings about texels that no draw samples. */
    gereplay_rewind(investigation->replay);

    cJSON *const document = cJSON_CreateObject();
    cJSON *const entries = json_add(document, "textures", cJSON_CreateArray());
    for (uint32_t i = 0; i < collector.count; i++) {
        json_add_line(entries, nullptr, collector.known[i].entry);
    }
    free(collector.known);
    free(collector.by_source.slots);
    free(collector.by_pixels.slots);
    Listing listing = {};
    listing_add_document(&listing, document);
    return listing_end(&listing, done, replay_name(investigation->replay), index, error);
}
