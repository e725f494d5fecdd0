#include "replay/psp/warnings.h"

#include "ge/formats.h"
#include "replay/psp/results.h"

#include <stdio.h>

static_assert((size_t)GE_WARNING_COUNT < (size_t)MAX_WARNINGS,
              "there is room for each, and for the undrawn display");

typedef struct {
    const char *name;
    const char *situation; /* follows "draw 12" */
    const char *advice;
} WarningText;

static const char unmeasured[] =
    "nobody has measured this on a PSP, so check those pixels against a real one";

static const WarningText texts[GE_WARNING_COUNT] = {
    [WARNING_MATRIX_OVERFLOW] =
        {"matrix-overflow", "comes with more matrix words than the matrix holds, and the surplus is dropped",
         unmeasured},
    [WARNING_LIST_FLOW] =
        {"list-flow", "comes with a bounding-box test, or a return, END or signal whose effect is a guess",
         "a PSP may take another path through the list, so check for missing or extra draws"},
    [WARNING_RESERVED_CODE] = {"reserved-code",
                               "uses a reserved code for a colour or texel format, UV mode, light, stencil "
                               "operation or blend equation",
                               unmeasured},
    [WARNING_VERTEX_ADDRESS] =
        {"vertex-address", "has an invalid or misaligned vertex or index address",
         "check the addresses that the list sets, and that a dump has the draw's vertices"},
    [WARNING_INHERITED_AT_START] =
        {"inherited-at-start", "inherits a UV or normal from a vertex before the recording began",
         "the replay does not have that vertex, so the draw's texture or lighting may differ"},
    [WARNING_THROUGH_MORPH] = {"through-morph", "has morph frames in through mode", unmeasured},
    [WARNING_EXTREME_NUMBER] = {"extreme-number",
                                "computes a w of zero, an infinity, a NaN or a huge colour factor",
                                unmeasured},
    [WARNING_INFINITE_FOG] = {"infinite-fog", "has fog whose end or slope is infinite or NaN", unmeasured},
    [WARNING_ZERO_NORMAL] = {"zero-normal", "normalises a normal of length zero for the texture matrix",
                             unmeasured},
    [WARNING_FAR_POSITION] = {"far-position", "has a through-mode position beyond 4096 pixels", unmeasured},
    [WARNING_HELD_VERTEX] = {"held-vertex", "continues a primitive after an empty draw or a change of mode",
                             unmeasured},
    [WARNING_LINE_CLIP] = {"line-clip", "has a line that is cut at the near plane", unmeasured},
    [WARNING_SPRITE_FOG] = {"sprite-fog", "has a rectangle whose corners differ in fog", unmeasured},
    [WARNING_SPRITE_PROJECTIVE] = {"sprite-projective", "has a rectangle with projective texturing",
                                   unmeasured},
    [WARNING_IMMEDIATE_OPTIONS] =
        {"immediate-options",
         "comes with an immediate vertex that has clip flags, or that continues no primitive", unmeasured},
    [WARNING_LIGHT_CORNER] =
        {"light-corner", "is lit with zero attenuation, a zero half vector, or a light that lies on a vertex",
         unmeasured},
    [WARNING_PATCH_CORNER] =
        {"patch-corner",
         "is a patch with unusual settings, such as patch culling, skinning or under 4 control points",
         unmeasured},
    [WARNING_REGION_ORIGIN] = {"region-origin",
                               "has a region origin other than 0, with dithering, depth or a negative column",
                               unmeasured},
    [WARNING_VERY_TALL] = {"very-tall", "has a triangle or sprite over 2730 pixels tall", unmeasured},
    [WARNING_DEPTH_OVERFLOW] = {"depth-overflow", "has a triangle whose depth passes 65535, and is clamped",
                                unmeasured},
    [WARNING_BAD_W] = {"bad-w", "is textured with a w that is not positive", unmeasured},
    [WARNING_BILINEAR_Q] = {"bilinear-q", "filters bilinearly where q is not positive", unmeasured},
    [WARNING_ZERO_WIDTH_SPRITE] = {"zero-width-sprite", "lights pixels with a sprite of zero width",
                                   unmeasured},
    [WARNING_LEVEL_OF_DETAIL] =
        {"level-of-detail",
         "picks a mip level or filter for a point, a line or a sprite whose corners differ in w", unmeasured},
    [WARNING_LINE_ATTRIBUTE] = {"line-attribute",
                                "has a line with varying fog, through-mode texturing, a doubled secondary "
                                "colour or unusual antialiasing",
                                unmeasured},
    [WARNING_PIXEL_ORDER] = {"pixel-order",
                             "has a primitive in which two pixels share memory, so their order matters",
                             unmeasured},
    [WARNING_BUFFER_OVERLAP] = {"buffer-overlap",
                                "runs past the end of VRAM, or has colour and depth in the same bytes",
                                unmeasured},
    [WARNING_TEXTURE_ADDRESS] = {"texture-address",
                                 "reads texels from an invalid address, or past the end of VRAM or main RAM",
                                 "check the texture's address and size, and that a dump has its bytes"},
    [WARNING_DXT_WIDTH] = {"dxt-width", "has a DXT texture whose buffer width is 0 or not a multiple of 4",
                           unmeasured},
    [WARNING_COORDINATE_OVERFLOW] =
        {"coordinate-overflow",
         "has a texture coordinate that overflows, with clamping or bilinear filtering", unmeasured},
    [WARNING_PALETTE_LEVEL] = {"palette-level",
                               "has a palette for each mip level, and a palette base other than 0",
                               unmeasured},
    [WARNING_INVALID_COPY] = {"invalid-copy",
                              "comes with a palette load or transfer that touches an invalid address, or "
                              "overlaps itself in a depth view",
                              "a PSP may give other bytes or hang, so check the addresses"},
    [WARNING_SELF_TEXTURE] =
        {"self-texture", "reads a texture that is being drawn over",
         "a PSP's result depends on its texture cache, so compare with and without --texture-cache lines"},
    [WARNING_UNWRITTEN_TEXTURE] =
        {"unwritten-texture", "reads texels from VRAM that nothing has written",
         "they are zeros here, but the game may have left an earlier frame there; --vram-load supplies one"},
};

static GereplayWarning describe(GeWarning kind, uint32_t draw)
{
    const WarningText *const text = &texts[kind];
    GereplayWarning warning = {.name = text->name, .draw = draw};
    char subject[32] = "the input";
    if (draw > 0) {
        snprintf(subject, sizeof subject, "draw %u", draw);
    }
    snprintf(warning.text, sizeof warning.text, "%s: %s %s; %s", text->name, subject, text->situation,
             text->advice);
    return warning;
}

static bool is_touched(const PspMachine *machine, const GereplayDisplay *buffer)
{
    const uint32_t row_bytes = FRAME_WIDTH * pixel_bytes((PixelFormat)buffer->format);
    for (uint32_t y = 0; y < FRAME_HEIGHT; y++) {
        const uint32_t start = psp_pixel_offset(buffer, 0, y);
        const OffsetRange row = {start, min_u32(start + row_bytes, VRAM_BYTES)};
        if (ge_may_have_written(machine->ge, row.start, row.end - row.start) ||
            cpu_has_written(&machine->player.writes, row)) {
            return true;
        }
    }
    return false;
}

static bool find_undrawn_display(const PspMachine *machine, GereplayWarning *warning)
{
    GereplayDisplay shown = {};
    Error no_frame;
    if (!machine->is_finished ||
        !psp_frame_buffer(machine, machine->has_chosen_display ? &machine->chosen_display : nullptr, &shown,
                          &no_frame) ||
        is_touched(machine, &shown)) {
        return false;
    }
    const GereplayDisplay *const last = &machine->last_target;
    char advice[128] = "nothing is drawn at all, so record a frame in which the game draws";
    if (ge_draw_count(machine->ge) > 0 && is_touched(machine, last)) {
        snprintf(advice, sizeof advice, "--display 0x%08X,%u,%u shows the buffer drawn last", last->address,
                 last->stride, last->format);
    } else if (ge_draw_count(machine->ge) > 0) {
        snprintf(advice, sizeof advice,
                 "--draws shows where the draws went, and --display shows another buffer");
    }
    *warning = (GereplayWarning){.name = "undrawn-display"};
    snprintf(warning->text, sizeof warning->text, "%s: no draw touched the displayed buffer, at 0x%08X; %s",
             warning->name, shown.address, advice);
    return true;
}

size_t psp_warnings(const PspMachine *machine, GereplayWarning warnings[MAX_WARNINGS])
{
    size_t count = find_undrawn_display(machine, &warnings[0]) ? 1 : 0;
    for (GeWarning kind = 0; kind < GE_WARNING_COUNT; kind++) {
        const uint32_t draw = ge_first_warned_draw(machine->ge, kind);
        if (draw != 0) {
            /* A command counts toward the next draw, or toward the last if none follows. */
            warnings[count++] = describe(kind, min_u32(draw, ge_draw_count(machine->ge)));
        }
    }
    return count;
}
