/* The pixel unit. A primitive's spans are cut into aligned groups of four pixels, which are packed into
 * vectors across rows. A batch of those passes through one short loop for each stage:
 *
 *   primitive.c    chooses how to cut the spans into batches, which batches.c does
 *   fragments.c    the order of the stages
 *   interpolate.c  depth, colours and texture coordinates are read off the planes
 *   detail.c       mip levels and filters are chosen
 *   sampler.c      texels are found and mixed; upright.c does that by columns and rows
 *   texels.c       texels become colours; dxt.c has the compressed formats
 *   combine.c      the texture function, the secondary colour and fog
 *   tests.c        depth range, alpha, colour, stencil and depth
 *   blend.c        blending; the usual kind is in blend.h, and is done on the way to the write
 *   output.c       dithering, the logic op, and the reads and writes of both buffers
 *
 * fill.c and decoded.c are shortcuts, for clears and for textures. ahead.c and cached_texels.c are the two
 * models of texturing from memory that is being drawn. watch.c serves observers, and doubts.c warns. */
#ifndef GE_PIXEL_UNIT_H
#define GE_PIXEL_UNIT_H

#include "base/vector_tables.h"
#include "ge/arith/colour.h"
#include "ge/context.h"
#include "ge/pixel/decoded.h"
#include "ge/pixel/upright.h"
#include "ge/raster/primitive.h"

enum {
    BATCH_LANES = 256,
    BATCH_VECTORS = BATCH_LANES / LANES,
    PALETTE_INDICES = 256,
    BILINEAR_TAPS = 4,

    /* Lanes that only fill up a batch's last vector read and write here, past the end of VRAM. */
    IDLE_OFFSET = VRAM_BYTES,
};

#define FOR_EACH_VECTOR(i, count) for (uint32_t i = 0, i##_end = (count); (i) < i##_end; (i)++)

/* Fragments of one primitive. No two share memory. */
typedef struct {
    uint32_t lanes;
    uint32_t vectors;
    bool colour_is_contiguous; /* each vector's pixels are neighbours in memory, not just each group's */
    bool depth_is_contiguous;

    /* x in the low half of each lane and y in the high half. The arrays have room to store a whole vector
     * after the last group. */
    VecI32 positions[BATCH_VECTORS + 1];
    VecI32 detail_positions[BATCH_VECTORS + 1]; /* of the pixel that sets each one's mip level */
    Mask live[BATCH_VECTORS + 1];               /* covered, and not dropped so far */
    PerGroup group_positions[BATCH_VECTORS + GROUP_LANES];
    PerGroup colour_offsets[BATCH_VECTORS + GROUP_LANES];
    PerGroup depth_offsets[BATCH_VECTORS + GROUP_LANES];

    VecI32 depths[BATCH_VECTORS];
    VecI32 old_depths[BATCH_VECTORS];
    VecF32 uv[2][BATCH_VECTORS];
    Channels colours[BATCH_VECTORS];  /* first the texel, and then what each stage makes of it */
    VecI32 old_pixels[BATCH_VECTORS]; /* as stored */
    VecI32 new_pixels[BATCH_VECTORS];
    VecI32 new_stencils[BATCH_VECTORS];
    Mask covered[BATCH_VECTORS]; /* `live` at the start, if keeps_coverage */
    Mask passes_depth[BATCH_VECTORS];
    Mask changes_stencil[BATCH_VECTORS]; /* live on reaching the stencil test */
} FragmentBatch;

/* The texels of one mip level that some of a batch's vectors need. */
typedef struct {
    uint32_t level;
    uint32_t vectors;
    uint8_t batch_vector[BATCH_VECTORS]; /* which those are */
    uint32_t count;                      /* for each fragment: 1, or (x0, y0), (x1, y0), (x0, y1), (x1, y1) */
    VecI32 indices[2]
                  [BATCH_VECTORS]; /* columns, rows: the first in the low half and the second in the high */
    VecI16 weights[2][BATCH_VECTORS];    /* of the second, in sixteenths, in both halves */
    VecI16 level_weights[BATCH_VECTORS]; /* likewise, of this level */
    VecI32 offsets[BILINEAR_TAPS][BATCH_VECTORS];
    VecI32 texels[BILINEAR_TAPS][BATCH_VECTORS];
} Taps;

/* What an observer is told, gathered as the stages run. */
typedef struct {
    bool starts_primitive;
    VecI32 rejections[BATCH_VECTORS];
    VecI32 texels[BATCH_VECTORS];
    uint32_t heaviest[BATCH_LANES]; /* the weight of each fragment's first source */
    FragmentEvent events[BATCH_LANES];
} Watch;

/* A blend factor that needs only the fragment, as a multiplier: (alpha's & uses_alpha) ^ constant. */
typedef struct {
    VecU16 uses_alpha;
    VecU16 constant;
} PlainFactor;

/* From a position to a VRAM offset, before any wrap or scrambling. */
typedef struct {
    VecI32 steps; /* for x and y, as a pair */
    VecU32 origin;
} Locator;

/* What the last stages need of the state, spread across lanes once for each change of it. */
typedef struct {
    Locator of_colour;
    Locator of_depth;
    struct {
        VecU32 rotated_field;
        VecU32 flipped_bits;
        uint32_t field_width;
    } depth_scramble;

    bool is_32_bit;
    bool adds_plainly;  /* see blend.h */
    PixelLayout layout; /* of a 16-bit buffer */
    PlainFactor of_source;
    PlainFactor of_destination;
    VecI32 writable; /* the bits of a stored pixel */
    VecI32 writable_stencil;
} Output;

struct PixelUnit {
    FragmentBatch batch;
    Output output;
    Taps taps[MAX_LEVELS]; /* all but the first only for the texture cache */
    bool samples_ahead;    /* the primitive's texels are in `texels_ahead` */
    bool is_sampling_ahead;
    bool is_upright;
    bool delays_writes; /* the texture cache may load pixels that the primitive has drawn */

    /* The colour for each index of a level, after the palette's shift, mask and base. */
    uint32_t resolved_palettes; /* a bit for each level */
    TexelFormat resolved_format;
    uint32_t palettes[MAX_LEVELS][PALETTE_INDICES];

    DecodedTexture decoded;
    Upright upright;
    Primitive primitive;
    Watch watch;
    alignas(64) uint32_t decoded_texels[DECODED_CAPACITY];
};

INLINE VecI32 columns_of(VecI32 positions)
{
    return positions & LOW_HALF;
}

INLINE VecI32 rows_of(VecI32 positions)
{
    return positions >> 16;
}

/* For a vector of neighbours in a row, which begins at the position in every lane of `start`. */
INLINE void store_group_positions(void *to, VecI32 start)
{
    const VecI32 positions = start + lane_numbers() * GROUP_LANES;
    memcpy(to, &positions, sizeof(PerGroup));
}

/* Two signed 16-bit numbers in every lane, for multiply_add_pairs. */
INLINE VecI32 splat_pair(uint32_t low, uint32_t high)
{
    return (VecI32)in_halves(low, high);
}

static inline bool is_watched(const Ge *ge)
{
    return ge->choice == DRAW_WATCHED && ge->observer->fragments != nullptr;
}

/* Whether even rejected fragments matter. */
static inline bool keeps_coverage(const Ge *ge)
{
    return ge->config.texture_cache_lines || is_watched(ge);
}

/* ---- The primitive in the unit ---- */

/* Brings what the unit derives from the state up to date. */
void follow_state(Ge *ge) PER_CPU(follow_state);

void draw_primitive(Ge *ge) PER_CPU(draw_primitive);

/* The shortcut for a sprite of one colour that nothing tests or blends. False if it does not apply. */
bool fill_primitive(Ge *ge) PER_CPU(fill_primitive);

/* ---- The batch in the unit ---- */

void shade_fragments(Ge *ge) PER_CPU(shade_fragments);

/* Fills in `colours` with texels. */
void sample_batch(Ge *ge) PER_CPU(sample_batch);

/* The first only samples, into `texels_ahead`. The second takes `colours` from there. */
void sample_ahead(Ge *ge) PER_CPU(sample_ahead);
void recall_texels(Ge *ge) PER_CPU(recall_texels);

void apply_texture_function(const PixelState *pixel, const Primitive *primitive, FragmentBatch *batch)
    PER_CPU(apply_texture_function);
void add_secondary_colour(const DrawState *state, const Primitive *primitive, FragmentBatch *batch)
    PER_CPU(add_secondary_colour);
void apply_fog(const PixelState *pixel, const Primitive *primitive, FragmentBatch *batch) PER_CPU(apply_fog);

/* ---- For observers and warnings ---- */

void watch_coverage(Ge *ge) PER_CPU(watch_coverage);

/* The lanes that have died since the last test did so in this one. */
void watch_test(Ge *ge, Rejection rejection) PER_CPU(watch_test);
void watch_taps(Ge *ge, const Taps *taps) PER_CPU(watch_taps);
void watch_texels(Ge *ge) PER_CPU(watch_texels);
void report_fragments(Ge *ge) PER_CPU(report_fragments);

/* For a primitive whose rule for the level and the filter nobody has measured. */
static inline void doubt_detail(Ge *ge, bool is_unmeasured)
{
    ge_warn_if(ge, is_unmeasured && ge->state.mode.textured && ge->state.texture.varies_in_detail,
               WARNING_LEVEL_OF_DETAIL);
}

void doubt_coordinates(Ge *ge) PER_CPU(doubt_coordinates);
void doubt_depth(Ge *ge) PER_CPU(doubt_depth);
void doubt_shared_memory(Ge *ge) PER_CPU(doubt_shared_memory);
void doubt_level(Ge *ge, uint32_t level) PER_CPU(doubt_level);
void doubt_taps(Ge *ge, const Taps *taps) PER_CPU(doubt_taps);

/* ---- Whole pictures, for the Pipeline table ---- */

void read_pixels(const uint8_t *vram, uint32_t offset, PixelFormat format, uint32_t count, uint8_t *rgba)
    PER_CPU(read_pixels);
void read_texture(Ge *ge, uint32_t level, uint8_t *rgba) PER_CPU(read_texture);

#endif
