/* Whole rows of pixels and whole textures, by the rules that drawing reads them with. */
#include "ge/pixel/texels.h"
#include "ge/texture_state.h"

void read_pixels(const uint8_t *vram, uint32_t offset, PixelFormat format, uint32_t count, uint8_t *rgba)
{
    const uint32_t size = pixel_bytes(format);
    for (uint32_t done = 0; done < count; done += LANES) {
        const uint32_t start = (offset + done * size) & VRAM_OFFSET_MASK;
        uint8_t bytes[VECTOR_BYTES];
        memcpy(bytes, vram + start, sizeof bytes);
        if (start + sizeof bytes > VRAM_BYTES) {
            memcpy(bytes + (VRAM_BYTES - start), vram, start + sizeof bytes - VRAM_BYTES);
        }
        HalfVecU16 narrow;
        memcpy(&narrow, bytes, sizeof narrow);
        const VecI32 colours =
            decode_colours(format == PIXEL_8888 ? load_vector(bytes) : widen_lanes(narrow), format);
        if (count - done >= LANES) {
            store_vector(rgba + done * sizeof(uint32_t), colours);
        } else {
            memcpy(rgba + done * sizeof(uint32_t), &colours, (count - done) * sizeof(uint32_t));
        }
    }
}

void read_texture(Ge *ge, uint32_t level, uint8_t *rgba)
{
    const Texture *const texture = &ge->state.texture;
    const uint32_t width = addressable_texels(texture->levels[level].width_log2);
    const uint32_t count = width * addressable_texels(texture->levels[level].height_log2);
    if (texture->levels[level].memory == NULL) {
        memset(rgba, 0, count * sizeof(uint32_t));
        return;
    }
    Taps *const taps = &ge->pixel_unit->taps;
    follow_state(ge);
    for (uint32_t done = 0; done < count; done += BATCH_LANES) {
        const TexelArea area = {done % width, done / width, (uint32_t)__builtin_ctz(width),
                                min_u32(count - done, BATCH_LANES)};
        fetch_area(ge, level, area, taps);
        memcpy(rgba + done * sizeof(uint32_t), taps->texels[0], area.count * sizeof(uint32_t));
    }
}
