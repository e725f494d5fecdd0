/* Whole rows of pixels and whole textures, by the rules that drawing reads them with. */
#include "ge/pixel/texels.h"

/* They may run on from the end of VRAM to its start. */
INLINE VecI32 bytes_at(const uint8_t *vram, uint32_t offset)
{
    const uint32_t start = offset & VRAM_OFFSET_MASK;
    if (start + VECTOR_BYTES <= VRAM_BYTES) {
        return load_vector(vram + start);
    }
    uint8_t bytes[VECTOR_BYTES];
    for (uint32_t i = 0; i < VECTOR_BYTES; i++) {
        bytes[i] = vram[(start + i) & VRAM_OFFSET_MASK];
    }
    return load_vector(bytes);
}

void read_pixels(const uint8_t *vram, uint32_t offset, PixelFormat format, uint32_t count, uint8_t *rgba)
{
    const PixelLayout layout = pixel_layout(format);
    for (uint32_t done = 0; done < count; done += LANES) {
        VecI32 colours = bytes_at(vram, offset + done * pixel_bytes(format));
        if (format != PIXEL_8888) {
            HalfVecU16 narrow;
            memcpy(&narrow, &colours, sizeof narrow);
            colours = decode_16_bit_colours(widen_lanes(narrow), &layout);
        }
        if (count - done >= LANES) {
            store_vector(rgba + done * sizeof(uint32_t), colours);
        } else {
            const VecI32 last = colours;
            memcpy(rgba + done * sizeof(uint32_t), &last, (count - done) * sizeof(uint32_t));
        }
    }
}

void read_texture(Ge *ge, uint32_t level, uint8_t *rgba)
{
    const Texture *const texture = &ge->state.texture;
    const uint32_t width = addressable_texels(texture->levels[level].width_log2);
    const uint32_t count = width * addressable_texels(texture->levels[level].height_log2);
    if (texture->levels[level].memory == nullptr) {
        memset(rgba, 0, count * sizeof(uint32_t));
        return;
    }
    Taps *const taps = ge->pixel_unit->taps;
    follow_state(ge);
    for (uint32_t done = 0; done < count; done += BATCH_LANES) {
        const TexelArea area = {done % width, done / width, (uint32_t)__builtin_ctz(width),
                                min_u32(count - done, BATCH_LANES)};
        fetch_area(ge, level, area, taps);
        memcpy(rgba + done * sizeof(uint32_t), taps->texels[0], area.count * sizeof(uint32_t));
    }
}
