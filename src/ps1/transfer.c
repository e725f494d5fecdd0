#include "ps1/transfer.h"

#include "base/bytes.h"
#include "base/numbers.h"

enum {
    FILL_STEP = 16, /* a fill's left edge and width are multiples of this */
    COPY_PIECE = 128,
};

/* Halfwords on their way into one row of VRAM. */
typedef struct {
    WriteKind kind;
    const uint8_t *halfwords;
    int32_t count;
    int32_t x;
    int32_t y;
    int32_t source_x; /* of a copy */
    int32_t source_y;
    bool ignores_mask;
} Run;

/* Tells the observer that `count` halfwords of the run, from `first` on, have been written. */
static void report(const Ps1Gpu *gpu, const Run *run, int32_t first, int32_t count)
{
    const Observer *const observer = gpu->observer;
    if (observer == nullptr || observer->memory_written == nullptr) {
        return;
    }
    for (const int32_t end = first + count; first < end;) {
        int32_t length = ps1_before_wrap(run->x + first, end - first);
        uint32_t source = NOT_IN_VRAM;
        if (run->kind == WRITE_BY_TRANSFER) {
            length = ps1_before_wrap(run->source_x + first, length);
            source = ps1_vram_offset(run->source_x + first, run->source_y);
        }
        const WriteEvent event = {run->kind, ps1_vram_offset(run->x + first, run->y),
                                  (uint32_t)length * PS1_PIXEL_BYTES, source};
        observer->memory_written(observer->context, &event);
        first += length;
    }
}

static void write_unmasked(Ps1Gpu *gpu, const Run *run)
{
    const size_t head = (size_t)ps1_before_wrap(run->x, run->count) * PS1_PIXEL_BYTES;
    const size_t tail = (size_t)run->count * PS1_PIXEL_BYTES - head;
    memcpy(&gpu->vram[ps1_vram_index(run->x, run->y)], run->halfwords, head);
    memcpy(&gpu->vram[ps1_vram_index(0, run->y)], run->halfwords + head, tail);
    report(gpu, run, 0, run->count);
}

static void write_run(Ps1Gpu *gpu, const Run *run)
{
    const uint16_t forced = gpu->settings.sets_mask ? PS1_MASK_BIT : 0;
    const uint16_t protecting = gpu->settings.checks_mask ? PS1_MASK_BIT : 0;
    if (run->ignores_mask || (forced | protecting) == 0) {
        write_unmasked(gpu, run);
        return;
    }
    int32_t unreported = 0;
    for (int32_t index = 0; index < run->count; index++) {
        uint16_t *const target = &gpu->vram[ps1_vram_index(run->x + index, run->y)];
        if ((*target & protecting) == 0) {
            *target = read_u16(run->halfwords + (size_t)index * PS1_PIXEL_BYTES) | forced;
        } else {
            report(gpu, run, unreported, index - unreported);
            unreported = index + 1;
        }
    }
    report(gpu, run, unreported, run->count - unreported);
}

/* ---- Fills ---- */

static uint16_t fill_pixel(uint32_t colour)
{
    return (uint16_t)(ps1_field(colour, 3, 7) | ps1_field(colour, 11, 15) << PS1_CHANNEL_BITS |
                      ps1_field(colour, 19, 23) << (2 * PS1_CHANNEL_BITS));
}

/* The old chip has a fault: when the ignored low bits of x are all set, even columns land a step late. */
static void fill_row_with_fault(Ps1Gpu *gpu, const Run *row)
{
    for (int32_t column = 0; column < row->count; column++) {
        Run pixel = *row;
        pixel.x += column % 2 == 0 ? column + FILL_STEP : column;
        pixel.count = 1;
        write_run(gpu, &pixel);
    }
}

/* Unlike copies and uploads, a fill ignores the mask setting, respects interlacing, and leaves the
 * texture cache as it is. */
void ps1_fill(Ps1Gpu *gpu, uint32_t colour, uint32_t position, uint32_t size)
{
    if (gpu->only_counts) {
        return;
    }
    const int32_t x = ps1_field(position, 0, 9);
    const int32_t width = (int32_t)round_up((uint32_t)ps1_field(size, 0, 9), FILL_STEP);
    const Ps1Rectangle area = {x - x % FILL_STEP, ps1_field(position, 16, 24), width,
                               ps1_field(size, 16, 24)};
    const bool has_fault = gpu->version == PS1_GPU_V0 && x % FILL_STEP == FILL_STEP - 1;

    Ps1Rectangle touched = area;
    touched.width += has_fault ? FILL_STEP : 0;
    if (!ps1_texture_cache_is_empty(&gpu->texture_cache) &&
        ps1_rectangles_meet(touched, ps1_texture_cache_reach(&gpu->texture_cache))) {
        ps1_texture_cache_before_write(&gpu->texture_cache, gpu->vram);
    }

    uint16_t pixels[PS1_VRAM_WIDTH];
    for (int32_t column = 0; column < PS1_VRAM_WIDTH; column++) {
        pixels[column] = fill_pixel(colour);
    }
    Run row = {WRITE_BY_FILL, (const uint8_t *)pixels, width, area.x, .ignores_mask = true};
    for (row.y = area.y; row.y < area.y + area.height; row.y++) {
        if (row.y % 2 != ps1_protected_parity(gpu)) {
            (has_fault ? fill_row_with_fault : write_run)(gpu, &row);
        }
    }
}

/* ---- Copies and uploads ---- */

/* A size of 0 stands for the whole width or height. */
static Ps1Rectangle transfer_area(uint32_t position, uint32_t size)
{
    return (Ps1Rectangle){ps1_field(position, 0, 9), ps1_field(position, 16, 24),
                          ps1_field(size - 1, 0, 9) + 1, ps1_field((size >> 16) - 1, 0, 8) + 1};
}

/* Rows always go from the top, so a copy downwards onto itself repeats its first rows. Each piece of a row
 * is read whole before it is written, so a short row can move sideways without smearing. */
void ps1_copy(Ps1Gpu *gpu, uint32_t source_position, uint32_t target_position, uint32_t size)
{
    if (gpu->only_counts) {
        return;
    }
    ps1_texture_cache_empty(&gpu->texture_cache);
    const Ps1Rectangle source = transfer_area(source_position, size);
    const Ps1Rectangle target = transfer_area(target_position, size);
    uint16_t piece[COPY_PIECE];
    for (int32_t row = 0; row < source.height; row++) {
        for (int32_t column = 0; column < source.width; column += COPY_PIECE) {
            const Run run = {
                .kind = WRITE_BY_TRANSFER,
                .halfwords = (const uint8_t *)piece,
                .count = min_i32(COPY_PIECE, source.width - column),
                .x = target.x + column,
                .y = target.y + row,
                .source_x = source.x + column,
                .source_y = source.y + row,
            };
            const int32_t head = ps1_before_wrap(run.source_x, run.count);
            memcpy(piece, &gpu->vram[ps1_vram_index(run.source_x, run.source_y)],
                   (size_t)head * sizeof *piece);
            memcpy(piece + head, &gpu->vram[ps1_vram_index(0, run.source_y)],
                   (size_t)(run.count - head) * sizeof *piece);
            write_run(gpu, &run);
        }
    }
}

void ps1_begin_upload(Ps1Gpu *gpu, uint32_t position, uint32_t size)
{
    ps1_texture_cache_empty(&gpu->texture_cache);
    const Ps1Rectangle target = transfer_area(position, size);

    /* DuckStation's dumps restore the mask setting first and VRAM after it, which must not set or check. */
    const bool is_snapshot =
        gpu->is_restoring && target.width == PS1_VRAM_WIDTH && target.height == PS1_VRAM_HEIGHT;
    gpu->upload = (Ps1Upload){.target = target, .ignores_mask = is_snapshot};
}

/* Rows follow each other with no padding, and a halfword left over in the last word is dropped. */
uint32_t ps1_continue_upload(Ps1Gpu *gpu, const uint8_t *words, uint32_t count)
{
    Ps1Upload *const upload = &gpu->upload;
    const uint32_t available = 2 * count;
    uint32_t used = 0;
    while (used < available && ps1_is_uploading(gpu)) {
        const Run run = {
            .kind = WRITE_BY_CPU,
            .halfwords = words + (size_t)used * PS1_PIXEL_BYTES,
            .count = (int32_t)min_u32(available - used, (uint32_t)(upload->target.width - upload->column)),
            .x = upload->target.x + upload->column,
            .y = upload->target.y + upload->row,
            .ignores_mask = upload->ignores_mask,
        };
        if (!gpu->only_counts) {
            write_run(gpu, &run);
        }
        used += (uint32_t)run.count;
        upload->column += run.count;
        if (upload->column == upload->target.width) {
            upload->column = 0;
            upload->row++;
        }
    }
    return (used + 1) / 2;
}
