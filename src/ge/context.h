/* Everything that a GE holds. Only the files under ge/ look inside. */
#ifndef GE_CONTEXT_H
#define GE_CONTEXT_H

#include "base/cpu.h"
#include "ge/doubts.h"
#include "ge/footprint.h"
#include "ge/ge.h"
#include "ge/state.h"
#include "ge/texture_cache.h"
#include "ge/texture_snapshots.h"
#include "ge/vertex_format.h"
#include "ge/vertex_trace.h"

#include <fenv.h>

enum {
    TEXELS_AHEAD_BYTES = 4 * (MAX_SCREEN_SIDE * MAX_SCREEN_SIDE + 16),
};

typedef struct {
    uint32_t elements[MAX_MATRIX_ELEMENTS +
                      4]; /* float patterns, row by row; a vector may be read at the last bone */
    uint32_t counter;
} Matrix;

/* A payload address that stands in for a pair of address registers; 0 if there is none. */
typedef GeAddress AddressOverride;

typedef struct VertexUnit VertexUnit;
typedef struct PixelUnit PixelUnit;
typedef struct Pipeline Pipeline;

struct Ge {
    /* ---- The hardware's state ---- */
    uint32_t registers[COMMAND_COUNT];
    Matrix matrices[MATRIX_COUNT];
    uint8_t palette[PALETTE_BYTES + sizeof(uint32_t)]; /* a word may be read at its last entry */
    GeAddress vertex_address;
    GeAddress index_address;
    AddressOverride level_payloads[MAX_LEVELS];
    AddressOverride palette_payload;
    AddressOverride transfer_payload;
    uint32_t immediate_options; /* the GE_VAP word that began the current immediate primitive */
    bool box_is_visible;

    /* ---- Decoded from it ---- */
    uint32_t outdated;          /* CommandEffect bits: what in `state` and `format` is stale */
    uint32_t outdated_in_units; /* likewise, for what the vertex and pixel units derive */
    VertexFormat format;
    DrawState state;

    /* ---- The replay ---- */
    uint32_t queued_vertices;
    uint32_t draw_count;
    uint32_t current_draw; /* the one whose primitive is being rasterised; it trails draw_count */
    DrawChoice choice;
    uint32_t work_since_clock_check;
    const char *failure;
    WrittenMap written;
    Snapshots snapshots;
    DoubtHistory history;
    uint32_t first_warned_draw[GE_WARNING_COUNT];

    /* ---- Kept through a reset ---- */
    GeConfig config;
    const Observer *observer;
    VertexWatcher vertex_watcher;
    Deadline deadline;
    fenv_t callers_environment;
    const Pipeline *pipeline;
    VertexUnit *vertex_unit;
    PixelUnit *pixel_unit;
    uint8_t *texels_ahead; /* for the pixel unit: TEXELS_AHEAD_BYTES */
    uint8_t *snapshot_memory;
    TextureCache *texture_cache;
    size_t allocated_bytes;
    Memory memory;
};

/* The part of the GE that is compiled once for each instruction set. */
struct Pipeline {
    /* Each unit starts as zeros, of which it only depends on the first `..._state_bytes`. */
    size_t vertex_unit_bytes;
    size_t vertex_state_bytes;
    size_t pixel_unit_bytes;

    void (*queue_draw)(Ge *ge, PrimitiveType type, uint32_t count);
    void (*queue_patch)(Ge *ge, uint32_t word);
    void (*draw_queue)(Ge *ge);
    void (*draw_immediate)(Ge *ge, PrimitiveType type);
    bool (*test_box)(Ge *ge, uint32_t count);
    void (*read_pixels)(const uint8_t *vram, uint32_t offset, PixelFormat format, uint32_t count,
                        uint8_t *rgba);
    void (*read_texture)(Ge *ge, uint32_t level, uint8_t *rgba);
};

CPU_DECLARE(Pipeline, pipeline);

static inline void ge_draw_queue(Ge *ge)
{
    if (ge->queued_vertices > 0) {
        ge->pipeline->draw_queue(ge);
    }
}

/* Call before changing anything that queued draws will read. */
static inline void ge_change_state(Ge *ge, uint32_t effects)
{
    ge_draw_queue(ge);
    ge->outdated |= effects;
}

/* Main RAM. If there is no memory for it, nullptr, and the GE has failed. */
const uint8_t *ge_ram(Ge *ge);

/* Brings `format` and `state` up to date. */
void ge_decode_state(Ge *ge);

/* Counts work, in about fragments, and looks at the clock now and then. False once the GE has failed. */
bool ge_check_clock(Ge *ge);

static inline bool ge_spend(Ge *ge, uint32_t work)
{
    enum {
        WORK_BETWEEN_CLOCK_CHECKS = 1 << 18
    };
    ge->work_since_clock_check += work;
    return ge->work_since_clock_check < WORK_BETWEEN_CLOCK_CHECKS ? ge->failure == nullptr
                                                                  : ge_check_clock(ge);
}

static inline void ge_warn_at(Ge *ge, GeWarning warning, uint32_t draw)
{
    if (ge->first_warned_draw[warning] == 0 || draw < ge->first_warned_draw[warning]) {
        ge->first_warned_draw[warning] = draw;
    }
}

/* About the draw that is being decoded or rasterised. */
static inline void ge_warn_if(Ge *ge, bool condition, GeWarning warning)
{
    if (__builtin_expect(condition, 0)) {
        ge_warn_at(ge, warning, ge->current_draw);
    }
}

static inline bool ge_has_warned(const Ge *ge, GeWarning warning)
{
    return ge->first_warned_draw[warning] != 0;
}

#endif
