/* A GE's life: its memory, the floating-point mode that it runs in, and its time limit. */
#include "base/pages.h"
#include "ge/context.h"

enum {
    /* Idle lanes read and write just past the end of VRAM, and so may a word read at its last texel. */
    VRAM_MARGIN_BYTES = 256,
    UNIT_ALIGNMENT = 64,
};

/* Parts of one block of pages. The busy ones come first, and fit in two huge pages. */
static size_t take(size_t *used, size_t bytes)
{
    const size_t start = *used;
    *used += (bytes + UNIT_ALIGNMENT - 1) / UNIT_ALIGNMENT * UNIT_ALIGNMENT;
    return start;
}

static void start_afresh(Ge *ge)
{
    ge->outdated = ALL_STATE;
    ge->choice = DRAW_UNWATCHED;
    ge->memory.translation = DEFAULT_TRANSLATION;
}

Ge *ge_create(const GeConfig *config)
{
    const Pipeline *const pipeline = CPU_PICK(config->cpu, pipeline);
    size_t used = VRAM_BYTES + VRAM_MARGIN_BYTES;
    const size_t ge_at = take(&used, sizeof(Ge));
    const size_t cache_at = take(&used, sizeof(TextureCache));
    const size_t pixel_unit_at = take(&used, pipeline->pixel_unit_bytes);
    const size_t vertex_unit_at = take(&used, pipeline->vertex_unit_bytes);
    const size_t texels_ahead_at = take(&used, TEXELS_AHEAD_BYTES);
    const size_t snapshots_at = take(&used, SNAPSHOT_MEMORY_BYTES);
    uint8_t *const pages = pages_allocate(used, vertex_unit_at);
    if (pages == nullptr) {
        return nullptr;
    }
    Ge *const ge = (Ge *)(pages + ge_at);
    ge->config = *config;
    ge->pipeline = pipeline;
    ge->vertex_unit = (VertexUnit *)(pages + vertex_unit_at);
    ge->pixel_unit = (PixelUnit *)(pages + pixel_unit_at);
    ge->texture_cache = (TextureCache *)(pages + cache_at);
    ge->texels_ahead = pages + texels_ahead_at;
    ge->snapshot_memory = pages + snapshots_at;
    ge->allocated_bytes = used;
    ge->memory.vram = pages;
    ge->memory.payloads = config->payloads;
    start_afresh(ge);
    return ge;
}

void ge_destroy(Ge *ge)
{
    if (ge != nullptr) {
        memory_clear_ram(&ge->memory);
        pages_free(ge->memory.vram, ge->allocated_bytes);
    }
}

void ge_reset(Ge *ge)
{
    memset(ge, 0, offsetof(Ge, config));
    memset(ge->vertex_unit, 0, ge->pipeline->vertex_state_bytes);
    memset(ge->texture_cache, 0, sizeof *ge->texture_cache);
    memset(ge->memory.vram, 0, VRAM_BYTES);
    memset(ge->memory.scratchpad, 0, SCRATCHPAD_BYTES);
    memory_clear_ram(&ge->memory);
    start_afresh(ge);
}

void ge_observe(Ge *ge, const Observer *observer)
{
    ge->observer = observer;
}

void ge_watch_vertices(Ge *ge, VertexWatcher watcher)
{
    ge->vertex_watcher = watcher;
}

void ge_enter(Ge *ge, Deadline deadline)
{
    /* The default environment comes first, as an emulator may be flushing denormals to zero. */
    (void)fegetenv(&ge->callers_environment);
    (void)fesetenv(FE_DFL_ENV);
    (void)fesetround(FE_TOWARDZERO);
    ge->deadline = deadline;
    ge->outdated |= MEMORY_STATE;
}

bool ge_leave(Ge *ge, Error *error)
{
    ge_draw_queue(ge);
    (void)fesetenv(&ge->callers_environment);
    return ge->failure == nullptr || error_set(error, "draw %u: %s", ge->current_draw, ge->failure);
}

bool ge_has_failed(const Ge *ge)
{
    return ge->failure != nullptr;
}

bool ge_check_clock(Ge *ge)
{
    ge->work_since_clock_check = 0;
    if (ge->failure == nullptr && deadline_passed(ge->deadline)) {
        ge->failure = "timed out; a longer timeout may let it finish";
    }
    return ge->failure == nullptr;
}

const uint8_t *ge_ram(Ge *ge)
{
    if (memory_ram(&ge->memory) == nullptr) {
        ge->failure = "out of memory";
    }
    return ge->memory.ram;
}

Memory *ge_memory(Ge *ge)
{
    return &ge->memory;
}

const uint32_t *ge_registers(const Ge *ge)
{
    return ge->registers;
}

uint32_t ge_draw_count(const Ge *ge)
{
    return ge->draw_count;
}

bool ge_box_is_visible(const Ge *ge)
{
    return ge->box_is_visible;
}

void ge_warn(Ge *ge, GeWarning warning)
{
    ge_warn_at(ge, warning, ge->draw_count + 1);
}

uint32_t ge_first_warned_draw(const Ge *ge, GeWarning warning)
{
    return ge->first_warned_draw[warning];
}
