#include "ps1/describe.h"

#include "base/bytes.h"
#include "base/hash.h"
#include "base/numbers.h"

const char *ps1_shape_name(Ps1Action shape, uint32_t first_word)
{
    const bool has_more = (first_word & PS1_FLAG_MORE_VERTICES) != 0;
    if (shape == PS1_POLYGON) {
        return has_more ? "quad" : "triangle";
    }
    if (shape == PS1_LINE) {
        return has_more ? "polyline" : "line";
    }
    return "rectangle";
}

const char *ps1_depth_name(Ps1TexelDepth depth)
{
    static const char *const names[] = {"clut4", "clut8", "15-bit"};
    return names[depth];
}

const char *ps1_blend_name(Ps1Blend blend)
{
    static const char *const names[] = {"average", "add", "subtract", "add-quarter"};
    return names[blend];
}

BufferDescription ps1_describe_view(const Ps1View *view)
{
    const uint32_t pixel_bytes = view->is_24_bit ? PS1_CHANNELS : PS1_PIXEL_BYTES;
    return (BufferDescription){
        .format = view->is_24_bit ? "24-bit" : "15-bit",
        .is_in_sheet = true,
        .x = (uint32_t)view->area.x,
        .y = (uint32_t)view->area.y,
        .offset = ps1_vram_offset(view->area.x, view->area.y),
        .width = (uint32_t)max_i32(view->area.width, 0),
        .height = (uint32_t)max_i32(view->area.height, 0),
        .stride = PS1_ROW_BYTES / pixel_bytes,
        .pixel_bits = 8 * pixel_bytes,
        .is_plain = true,
    };
}

static BufferDescription describe_page(const Ps1TexturePage *page)
{
    BufferDescription texture =
        ps1_describe_view(&(Ps1View){.area = {page->x, page->y, PS1_PAGE_TEXELS, PS1_PAGE_TEXELS}});
    texture.format = ps1_depth_name(page->depth);
    texture.stride <<= ps1_packing_shift(page->depth);
    texture.pixel_bits >>= ps1_packing_shift(page->depth);
    texture.is_plain = page->depth == PS1_TEXELS_15_BIT;
    return texture;
}

uint64_t ps1_identify_page(const Ps1Gpu *gpu)
{
    const Ps1TexturePage *const page = &gpu->settings.page;
    const size_t entries[] = {PS1_SMALL_PALETTE, PS1_LARGE_PALETTE, 0};
    return hash_bytes(hash_bytes(0, page, sizeof *page), gpu->palette_cache.colours,
                      entries[page->depth] * sizeof *gpu->palette_cache.colours);
}

void ps1_read_page(const Ps1Gpu *gpu, uint8_t *rgba)
{
    const Ps1TexturePage *const page = &gpu->settings.page;
    const int32_t shift = ps1_packing_shift(page->depth);
    const uint32_t bits = 16U >> shift;
    for (int32_t v = 0; v < PS1_PAGE_TEXELS; v++) {
        for (int32_t u = 0; u < PS1_PAGE_TEXELS; u++, rgba += sizeof(uint32_t)) {
            const uint32_t first_bit = (uint32_t)u * bits % 16;
            const int32_t stored = ps1_field(gpu->vram[ps1_vram_index(page->x + (u >> shift), page->y + v)],
                                             first_bit, first_bit + bits - 1);
            const uint32_t texel = shift > 0 ? gpu->palette_cache.colours[stored] : (uint32_t)stored;
            write_u32(rgba, texel != 0 ? ps1_widen_pixel(texel) : 0);
        }
    }
}

static FeatureSet texture_features(const Ps1Draw *draw, const Ps1Settings *settings)
{
    const bool flips = draw->command->action == PS1_RECTANGLE && (settings->flips_x || settings->flips_y);
    return feature_if(true, FEATURE_TEXTURE) |
           feature_if(settings->page.depth == PS1_TEXELS_4_BIT, FEATURE_CLUT4) |
           feature_if(settings->page.depth == PS1_TEXELS_8_BIT, FEATURE_CLUT8) |
           feature_if(settings->window_u.mask != 0 || settings->window_v.mask != 0, FEATURE_TEXTURE_WINDOW) |
           feature_if(flips, FEATURE_TEXTURE_FLIP) | feature_if(draw->is_raw, FEATURE_TEXTURE_REPLACE);
}

DrawDescription ps1_describe_draw(const Ps1Gpu *gpu)
{
    const Ps1Draw *const draw = &gpu->draw;
    const Ps1Action shape = draw->command->action;
    DrawDescription description = {
        .primitive = ps1_shape_name(shape, draw->first_word),
        .vertices = draw->vertex_count,
        .target = ps1_describe_view(&(Ps1View){.area = draw->area}),
        .features = feature_if(shape == PS1_LINE, FEATURE_LINES) |
                    feature_if(shape == PS1_RECTANGLE, FEATURE_SPRITES) |
                    feature_if(draw->is_gouraud && !draw->is_raw, FEATURE_GOURAUD) |
                    feature_if(gpu->settings.checks_mask, FEATURE_MASK_TEST) |
                    feature_if(draw->is_semi_transparent, FEATURE_BLENDING) |
                    feature_if(draw->is_dithered, FEATURE_DITHERING) |
                    feature_if(gpu->settings.sets_mask, FEATURE_MASK_SET) |
                    feature_if(ps1_protected_parity(gpu) != PS1_NO_PARITY, FEATURE_INTERLACE),
    };
    if (draw->is_textured) {
        description.texture = describe_page(&gpu->settings.page);
        description.texture_levels = 1;
        description.features |= texture_features(draw, &gpu->settings);
    }
    return description;
}
