/* The one pixel pipeline: laying the rows of a batch out as pixels, and taking those through the stages. */
#include "base/numbers.h"
#include "ps1/raster/stages.h"

const Ps1Rasteriser CPU_VARIANT(ps1_rasteriser) = {
    .add_triangle = ps1_add_triangle,
    .add_line = ps1_add_line,
    .add_rectangle = ps1_add_rectangle,
    .draw_batch = ps1_draw_batch,
};

static void run_stages(Ps1Gpu *gpu)
{
    Ps1Batch *const batch = &gpu->batch;
    if (batch->pixel_count > 0) {
        ps1_interpolate(gpu);
        if (gpu->draw.is_textured) {
            ps1_fetch_texels(gpu);
        }
        ps1_shade(gpu);
        ps1_write_pixels(gpu);
        if (gpu->draw.choice == DRAW_WATCHED) {
            ps1_report_pixels(gpu);
        }
    }
    batch->run_count = 0;
    batch->span_count = 0;
    batch->pixel_count = 0;
}

/* Positions are stored a whole vector at a time, and the next span overwrites the surplus. */
INLINE void lay_out_span(Ps1Batch *batch, Ps1Span *span, size_t first, int32_t x, int32_t y, int32_t width)
{
    *span = (Ps1Span){ps1_vram_index(x, y), (uint16_t)first, (uint16_t)width};
    VecU16 columns = pixel_numbers() + (uint16_t)x;
    size_t pixel = first;
    do {
        store_pixels(&batch->x[pixel], columns);
        store_pixels(&batch->y[pixel], splat_u16((uint16_t)y));
        columns += SHORT_LANES;
        pixel += SHORT_LANES;
    } while (pixel < first + (size_t)width);
}

/* Lays out rows of one primitive until there is no more room, and returns the next row. */
INLINE size_t lay_out_rows(Ps1Batch *batch, size_t row, size_t end_row)
{
    size_t pixel_count = batch->pixel_count;
    Ps1Span *span = &batch->spans[batch->span_count];
    for (; row < end_row && pixel_count < PS1_FULL_BATCH; row++) {
        const int32_t width = batch->row_width[row];
        lay_out_span(batch, span, pixel_count, batch->row_x[row], batch->row_y[row], width);
        span += width > 0;
        pixel_count += (size_t)width;
    }
    batch->pixel_count = (uint32_t)pixel_count;
    batch->span_count = (uint32_t)(span - batch->spans);
    return row;
}

INLINE void end_run(Ps1Batch *batch, const Ps1Planes *planes)
{
    const uint32_t end = round_up(batch->pixel_count, SHORT_LANES);
    store_pixels(&batch->x[batch->pixel_count], splat_u16(PS1_NO_PIXEL));
    batch->pixel_count = end;
    batch->runs[batch->run_count++] = (Ps1Run){planes, end};
}

/* A pixel in the texture page may be the texel of the very next one, so textured ones go one at a time. */
static void draw_in_page(Ps1Gpu *gpu, const Ps1Planes *planes, Ps1Rectangle row)
{
    Ps1Batch *const batch = &gpu->batch;
    run_stages(gpu);
    ps1_texture_cache_before_write(&gpu->texture_cache, gpu->vram);
    const int32_t width = gpu->draw.is_textured ? 1 : row.width;
    for (int32_t x = row.x; x < row.x + row.width; x += width) {
        lay_out_span(batch, batch->spans, 0, x, row.y, width);
        batch->span_count = 1;
        batch->pixel_count = (uint32_t)width;
        end_run(batch, planes);
        run_stages(gpu);
    }
}

static Ps1Rectangle row_at(const Ps1Batch *batch, size_t row)
{
    return (Ps1Rectangle){batch->row_x[row], batch->row_y[row], batch->row_width[row], 1};
}

/* The first of these rows that lands in the texture page, or else `end_row`. */
static size_t find_row_in_page(const Ps1Gpu *gpu, size_t row, size_t end_row)
{
    const Ps1Rectangle reach = ps1_texture_cache_reach(&gpu->texture_cache);
    while (row < end_row &&
           (gpu->batch.row_width[row] == 0 || !ps1_rectangles_meet(row_at(&gpu->batch, row), reach))) {
        row++;
    }
    return row;
}

INLINE void draw_primitive(Ps1Gpu *gpu, const Ps1Planes *planes, size_t row, size_t end_row)
{
    Ps1Batch *const batch = &gpu->batch;
    while (row < end_row) {
        const size_t row_in_page = batch->may_touch_page ? find_row_in_page(gpu, row, end_row) : end_row;
        if (row == row_in_page) {
            draw_in_page(gpu, planes, row_at(batch, row++));
            continue;
        }
        row = lay_out_rows(batch, row, row_in_page);
        end_run(batch, planes);
        if (batch->pixel_count >= PS1_FULL_BATCH) {
            run_stages(gpu);
        }
    }
}

void ps1_draw_batch(Ps1Gpu *gpu)
{
    Ps1Batch *const batch = &gpu->batch;
    uint32_t row = 0;
    for (uint32_t primitive = 0; primitive < batch->primitive_count; primitive++) {
        draw_primitive(gpu, &batch->planes[primitive], row, batch->row_ends[primitive]);
        row = batch->row_ends[primitive];
    }
    run_stages(gpu);
    batch->primitive_count = 0;
    batch->row_count = 0;
    batch->has_reported = false;
}
