/* The demo's textures. Each is a pattern of shades, stored with 8 bits a texel and six mip levels, and
 * a palette that runs through three colours. */
#include "demo_scene.h"
#include "support/random.h"

#include <math.h>

static constexpr int32_t SIDE = 128;
static constexpr int32_t LEVELS = 6;
static constexpr int32_t LEAST_BUFFER_WIDTH = 16;
static constexpr int32_t SHADES = 256;

uint32_t paint(uint32_t rgb, double opacity)
{
    return rgb >> 16 | (rgb & 0xFF00) | (rgb & 0xFF) << 16 | (uint32_t)(255 * opacity) << 24;
}

uint32_t mix_paints(uint32_t from, uint32_t to, double fraction)
{
    uint32_t mixed = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        const double channel = (from >> shift & 0xFF) * (1 - fraction) + (to >> shift & 0xFF) * fraction;
        mixed |= (uint32_t)lround(channel) << shift;
    }
    return mixed;
}

double ease(double from, double to, double value)
{
    const double fraction = fmin(fmax((value - from) / (to - from), 0), 1);
    return fraction * fraction * (3 - 2 * fraction);
}

static double lattice_value(uint32_t x, uint32_t y, uint32_t cells)
{
    return random_between(&(Random){(y % cells * cells + x % cells) * 1000 + cells}, 0, 1);
}

static double one_octave(double x, double y, uint32_t cells)
{
    const double across = (x - floor(x)) * cells;
    const double down = (y - floor(y)) * cells;
    const uint32_t column = (uint32_t)across;
    const uint32_t row = (uint32_t)down;
    const double right = ease(column, column + 1, across);
    const double lower = ease(row, row + 1, down);
    return (lattice_value(column, row, cells) * (1 - right) + lattice_value(column + 1, row, cells) * right) *
               (1 - lower) +
           (lattice_value(column, row + 1, cells) * (1 - right) +
            lattice_value(column + 1, row + 1, cells) * right) *
               lower;
}

double noise(double x, double y, uint32_t cells, uint32_t octaves)
{
    double sum = 0;
    double total_weight = 0;
    for (uint32_t octave = 0; octave < octaves; octave++) {
        const double weight = pow(0.55, octave);
        sum += weight * one_octave(x, y, cells << octave);
        total_weight += weight;
    }
    return sum / total_weight;
}

static double clouds(double u, double v)
{
    return ease(0.47, 0.78, noise(u, v, 4, 5));
}

static double glow(double u, double v)
{
    return pow(fmax(1 - 2 * hypot(u - 0.5, v - 0.5), 0), 2);
}

static double marble(double u, double v)
{
    return sqrt(fabs(sin(2 * M_PI * (u + v) + 9 * noise(u, v, 4, 4))));
}

/* Pale slabs with a dark diamond at each corner. */
static double paving(double u, double v)
{
    const double across = fabs(u - 0.5);
    const double down = fabs(v - 0.5);
    const double diamond = ease(0.69, 0.71, across + down);
    const double joint = ease(0.475, 0.495, fmax(across, down));
    return (0.72 + 0.28 * marble(u, v)) * (1 - 0.9 * diamond) * (1 - 0.5 * joint * (1 - diamond));
}

static double ribs(double u, [[maybe_unused]] double v)
{
    return sqrt(sin(M_PI * u));
}

static double ripples(double u, double v)
{
    return ease(0.52, 0.8, noise(u, v, 16, 2));
}

static const struct {
    double (*shade)(double u, double v);
    uint32_t colours[3]; /* 0xRRGGBB */
    bool fades;          /* the darkest shade is transparent */
} recipes[] = {
    [TEXTURE_CLOUDS] = {clouds, {0xFFFFFF, 0xFFE0E0, 0xC088A8}, true},
    [TEXTURE_GLOW] = {glow, {0xFFFFFF, 0xFFFFFF, 0xFFFFFF}, true},
    [TEXTURE_MARBLE] = {marble, {0xB0A4A8, 0xE8E0DC, 0xFFFAF0}, false},
    [TEXTURE_PAVING] = {paving, {0x10283C, 0x908488, 0xFFF4E4}, false},
    [TEXTURE_RIBS] = {ribs, {0x504038, 0xB0A8A0, 0xFFFFFF}, false},
    [TEXTURE_RIPPLES] = {ripples, {0xFFFFFF, 0xFFFFFF, 0xFFFFFF}, true},
};

static void load_palette(Scene *scene, DemoTexture texture)
{
    const uint32_t *colours = recipes[texture].colours;
    uint32_t palette[SHADES];
    for (uint32_t i = 0; i < SHADES; i++) {
        const double opacity = recipes[texture].fades ? i / (SHADES - 1.0) : 1;
        const uint32_t half = i / (SHADES / 2);
        palette[i] = mix_paints(paint(colours[half], opacity), paint(colours[half + 1], opacity),
                                2.0 * i / SHADES - half);
    }
    scene_palette(scene, palette, sizeof palette);
}

/* The mean shade over one texel of a mip level. */
static uint8_t texel_shade(DemoTexture texture, uint32_t level, uint32_t column, uint32_t row)
{
    double sum = 0;
    for (uint32_t y = row << level; y < (row + 1) << level; y++) {
        for (uint32_t x = column << level; x < (column + 1) << level; x++) {
            sum += recipes[texture].shade((x + 0.5) / SIDE, (y + 0.5) / SIDE);
        }
    }
    return (uint8_t)lround((SHADES - 1) * sum / (1U << 2 * level));
}

void use_texture(Scene *scene, DemoTexture texture, double along_u, double along_v)
{
    load_palette(scene, texture);
    scene_set_float(scene, FIELD_UV_SCALE_U, along_u);
    scene_set_float(scene, FIELD_UV_SCALE_V, along_v);
    scene_set(scene, FIELD_TOP_LEVEL, LEVELS - 1);
    for (uint32_t level = 0; level < LEVELS; level++) {
        const uint32_t side = SIDE >> level;
        const uint32_t buffer_width = max_u32(side, LEAST_BUFFER_WIDTH);
        uint8_t texels[SIDE * SIDE] = {};
        for (uint32_t i = 0; i < side * side; i++) {
            texels[i / side * buffer_width + i % side] = texel_shade(texture, level, i % side, i / side);
        }
        scene_texture(scene, (SceneTexture){TEXEL_CLUT8, side, side, buffer_width, level, .bytes = texels,
                                            .size = buffer_width * side});
    }
    scene_command(scene, GE_TFLUSH, 0);
}
