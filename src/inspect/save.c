/* Saving takes two replays. The first finds the left-out draws that others inherit from, and the second
 * writes each draw from the state that the GE has for it. So a dump, a list and an experiment on either
 * are all saved in one way. */
#include "inspect/save.h"

#include "base/array.h"
#include "inspect/save_draw.h"
#include "inspect/save_inheritance.h"
#include "inspect/trim.h"
#include "replay/psp/results.h"

typedef struct {
    Investigation *investigation;
    PspMachine *machine;
    const GereplayRectangle *area;

    Legacy *legacies; /* for each draw and immediate vertex */
    size_t legacy_count;
    size_t next_legacy;
    bool lacks_memory;

    Saver *saver;
    bool transfer_is_saved; /* the latest one was, as a transfer */
} Saving;

static bool has_legacy(uint32_t word)
{
    return is_draw_command(word_command(word)) || word_command(word) == GE_VAP;
}

static bool listen(Saving *saving, void (*word_heard)(void *, uint32_t), const Observer *observer,
                   Error *error)
{
    saving->machine->tap.listener = (PspListener){saving, .word_heard = word_heard};
    const bool ran = investigation_watch(saving->investigation, observer, error);
    saving->machine->tap.listener = (PspListener){};
    return ran;
}

/* ---- The first replay ---- */

static void note_legacy(Saving *saving, uint32_t word)
{
    Legacy *const legacies = saving->lacks_memory
                                 ? nullptr
                                 : array_make_room(saving->legacies, saving->legacy_count, sizeof *legacies);
    saving->lacks_memory = legacies == nullptr;
    if (legacies != nullptr) {
        ge_decode_state(saving->machine->ge);
        legacies[saving->legacy_count++] = legacy_of(saving->machine->ge, word);
        saving->legacies = legacies;
    }
}

static void survey_word(void *context, uint32_t word)
{
    if (has_legacy(word)) {
        note_legacy(context, word);
    }
}

static DrawChoice survey_draw(void *context, [[maybe_unused]] uint32_t draw)
{
    Saving *const saving = context;
    if (!saving->lacks_memory) {
        saving->legacies[saving->legacy_count - 1].is_drawn = true;
    }
    return DRAW_UNWATCHED;
}

static bool survey(Saving *saving, Error *error)
{
    const Observer observer = {saving, .draw_begins = survey_draw, .immediate_begins = survey_draw};
    if (!listen(saving, survey_word, &observer, error)) {
        return false;
    }
    trace_legacies(saving->legacies, saving->legacy_count);
    return !saving->lacks_memory ||
           error_set(error, "%s: not enough memory to save it", replay_name(saving->investigation->replay));
}

/* ---- The second ---- */

static void write_word(void *context, uint32_t word)
{
    Saving *const saving = context;
    Ge *const ge = saving->machine->ge;
    if (has_legacy(word) && saving->next_legacy < saving->legacy_count) {
        const Legacy legacy = saving->legacies[saving->next_legacy++];
        if (!legacy.is_drawn && legacy.is_inherited_from) {
            ge_decode_state(ge);
            save_hidden_draw(saving->saver, ge, word);
        }
    } else if (word_command(word) == GE_TFLUSH) {
        saving->saver->flush_is_due = true;
    } else if (word_command(word) == GE_TRXKICK) {
        saving->transfer_is_saved = save_transfer(saving->saver, ge, word);
    }
}

static DrawChoice write_draw(void *context, [[maybe_unused]] uint32_t draw)
{
    const Saving *const saving = context;
    ge_decode_state(saving->machine->ge);
    save_draw(saving->saver, saving->machine->ge, saving->machine->tap.last_word);
    return DRAW_UNWATCHED;
}

static void memory_written(void *context, const WriteEvent *event)
{
    const Saving *const saving = context;
    if (event->kind != WRITE_BY_TRANSFER || !saving->transfer_is_saved) {
        uploads_add(&saving->saver->uploads, (VramRange){event->offset, event->length});
    }
}

static void palette_loaded(void *context, const PaletteEvent *event)
{
    const Saving *const saving = context;
    save_palette_load(saving->saver, saving->machine->ge, event);
}

/* The registers at the end say where the depth buffer is. A dump with no frame is saved as one. */
static void write_ending(const Saving *saving)
{
    const PspMachine *const machine = saving->machine;
    Saver *const saver = saving->saver;
    GereplayDisplay display = {};
    Error no_frame;
    (void)psp_frame_buffer(machine, saving->investigation->display, &display, &no_frame);
    stream_state(&saver->stream, machine->ge, ge_registers(machine->ge));

    VramRange range = ALL_OF_VRAM;
    if (!saver->needs_all_of_vram) {
        const GereplayRectangle *const area = saving->area;
        range.start = psp_pixel_offset(&display, area->x, area->y);
        range.length =
            (display.stride * (area->height - 1) + area->width) * pixel_bytes((PixelFormat)display.format);
    }
    uploads_write(&saver->uploads, range, ge_memory(machine->ge)->vram, &saver->stream);
    const uint32_t payload[] = {display.address, display.stride, display.format};
    stream_record(&saver->stream, RECORD_DISPLAY, payload, sizeof payload);
}

static bool write_dump(Saving *saving, bool needs_all_of_vram, ByteBuffer *file, Error *error)
{
    const char *const name = replay_name(saving->investigation->replay);
    const PspInput *const input = &saving->machine->input;
    Saver *const saver = calloc(1, sizeof *saver);
    if (saver == nullptr) {
        return error_set(error, "%s: not enough memory to save it", name);
    }
    saver->needs_all_of_vram = needs_all_of_vram;
    memcpy(saver->stream.writer.disc_id, input->dump.disc_id, sizeof input->dump.disc_id);
    if (input->initial_vram != nullptr) {
        uploads_add(&saver->uploads, ALL_OF_VRAM);
    }
    saving->saver = saver;
    saving->next_legacy = 0;
    const Observer observer = {saving, .draw_begins = write_draw, .immediate_begins = write_draw,
                               .memory_written = memory_written, .palette_loaded = palette_loaded};
    bool written = listen(saving, write_word, &observer, error);
    if (written) {
        write_ending(saving);
        written = ppdmp_writer_encode(&saver->stream.writer, file, error) || error_prefix(error, name);
    }
    ppdmp_writer_free(&saver->stream.writer);
    free(saver);
    return written;
}

/* ---- Checking ---- */

static bool compare_replays(const Saving *saving, Gereplay *saved, bool *is_same, Error *error)
{
    Gereplay *const original = saving->investigation->replay;
    if (saving->area == nullptr) {
        *is_same = memcmp(gereplay_vram(original, nullptr), gereplay_vram(saved, nullptr), VRAM_BYTES) == 0;
        return true;
    }
    GereplayPicture before = {};
    GereplayPicture after = {};
    const bool taken = gereplay_frame(original, saving->investigation->display, &before, error) &&
                       gereplay_frame(saved, nullptr, &after, error);
    *is_same = taken && frames_agree_in(&before, &after, *saving->area);
    gereplay_picture_free(&before);
    gereplay_picture_free(&after);
    return taken;
}

/* Leaves the file empty unless it replays to the same result. */
static bool write_and_check(Saving *saving, bool needs_all_of_vram, ByteBuffer *file, Error *error)
{
    if (!write_dump(saving, needs_all_of_vram, file, error)) {
        return false;
    }
    const PspInput *const input = &saving->machine->input;
    const GereplayOptions options = {.cpu = input->config.cpu,
                                     .timeout_seconds = input->timeout_seconds,
                                     .texture_cache_lines = input->config.texture_cache_lines};
    Gereplay *const saved = gereplay_open_memory(file->data, file->size,
                                                 replay_name(saving->investigation->replay), &options, error);
    bool is_same = false;
    const bool checked =
        saved != nullptr && gereplay_run(saved, error) && compare_replays(saving, saved, &is_same, error);
    gereplay_close(saved);
    if (!is_same) {
        free(file->data);
        *file = (ByteBuffer){};
    }
    return checked;
}

bool save_dump_applies(const Investigation *investigation, Error *error)
{
    return replay_console(investigation->replay) == &psp_console ||
           error_set(error, "%s: --save-dump writes PSP frame dumps, and does not apply to a PS1",
                     replay_name(investigation->replay));
}

bool save_dump(Investigation *investigation, const GereplayRectangle *area, ByteBuffer *file, Error *error)
{
    *file = (ByteBuffer){};
    Saving saving = {investigation, replay_machine(investigation->replay), .area = area};
    const bool saved = save_dump_applies(investigation, error) && survey(&saving, error) &&
                       (area == nullptr || write_and_check(&saving, false, file, error)) &&
                       (file->data != nullptr || write_and_check(&saving, true, file, error));
    free(saving.legacies);
    return saved &&
           (file->data != nullptr ||
            error_set(error,
                      "%s: it cannot be saved: a dump of it would replay differently, as when a draw "
                      "overwrites its own vertices",
                      replay_name(investigation->replay)));
}
