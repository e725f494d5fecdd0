#include "ge/copies.h"

#include "ge/context.h"

static uint32_t vram_offset_of(MemoryRun run)
{
    return run.area == AREA_VRAM ? run.offset : NOT_IN_VRAM;
}

void note_write(Ge *ge, WriteKind kind, GeAddress address, GeAddress source, uint32_t length)
{
    const Observer *const observer = ge->observer;
    const bool is_observed = observer != nullptr && observer->memory_written != nullptr;
    for (uint32_t done = 0; done < length;) {
        MemoryRun run = memory_run(&ge->memory, address_plus(address, done), length - done);
        if (run.area == AREA_VRAM && is_observed) {
            const MemoryRun from = source != 0
                                       ? memory_run(&ge->memory, address_plus(source, done), run.length)
                                       : (MemoryRun){.length = run.length};
            run.length = from.length;
            observer->memory_written(observer->context,
                                     &(WriteEvent){kind, run.offset, run.length, vram_offset_of(from)});
        }
        if (run.area == AREA_VRAM) {
            mark_written(&ge->written, (VramRange){run.offset, run.length}, kind == WRITE_BY_TRANSFER);
        }
        done += run.length;
    }
    (void)ge_spend(ge, length / 4);
}

static void tell_palette_load(const Ge *ge, GeAddress address, uint32_t length)
{
    const Observer *const observer = ge->observer;
    for (uint32_t done = 0; done < length;) {
        const MemoryRun run = memory_run(&ge->memory, address_plus(address, done), length - done);
        observer->palette_loaded(observer->context, &(PaletteEvent){done, run.length, vram_offset_of(run)});
        done += run.length;
    }
}

/* The rest of the palette keeps its contents. docs/hardware/memory.md, section 5. */
void ge_load_palette(Ge *ge, GeAddress address, uint32_t blocks)
{
    const uint32_t length = min_u32(blocks * PALETTE_BLOCK_BYTES, PALETTE_BYTES);
    const MemoryArea area = memory_area(address);
    if (area == AREA_VRAM) {
        ge_draw_queue(ge);
    }
    uint8_t loaded[PALETTE_BYTES];
    if (area == AREA_INVALID) {
        memset(loaded, 0, length);
    }
    if (length > 0 && (area == AREA_INVALID || !memory_read(&ge->memory, address, loaded, length))) {
        ge_warn(ge, WARNING_INVALID_COPY);
    }
    if (memcmp(ge->palette, loaded, length) != 0) {
        ge_change_state(ge, PALETTE_STATE);
        memcpy(ge->palette, loaded, length);
    }
    if (ge->observer != nullptr && ge->observer->palette_loaded != nullptr) {
        tell_palette_load(ge, address, length);
    }
}

void ge_set_translation(Ge *ge, uint32_t translation)
{
    ge_change_state(ge, TARGET_STATE);
    ge->memory.translation = translation;
}

/* Where the CPU's byte number `index` goes. */
static GeAddress cpu_address(uint32_t first_address, uint32_t index)
{
    if (is_scrambled_view(first_address)) {
        return VRAM_ADDRESS + ((first_address + index) & (ALL_VIEWS_BYTES - 1));
    }
    return VRAM_ADDRESS + ((first_address + index) & VRAM_OFFSET_MASK);
}

/* Copies `bytes`, or with none, fills with `value`. */
static void write_by_cpu(Ge *ge, uint32_t address, const uint8_t *bytes, uint8_t value, uint32_t length)
{
    ge_change_state(ge, MEMORY_STATE);
    for (uint32_t done = 0; done < length && ge->failure == nullptr;) {
        const GeAddress at = cpu_address(address, done);
        const MemoryRun run = memory_run(&ge->memory, at, length - done);
        if (bytes != nullptr) {
            memcpy(ge->memory.vram + run.offset, bytes + done, run.length);
        } else {
            memset(ge->memory.vram + run.offset, value, run.length);
        }
        note_write(ge, bytes != nullptr ? WRITE_BY_CPU : WRITE_BY_FILL, at, 0, run.length);
        done += run.length;
    }
}

void ge_write_vram(Ge *ge, uint32_t address, ByteSpan bytes)
{
    write_by_cpu(ge, address, bytes.data, 0, (uint32_t)bytes.size);
}

/* All four views together cover everything, so a longer fill adds nothing. */
void ge_fill_vram(Ge *ge, uint32_t address, uint8_t value, uint32_t length)
{
    write_by_cpu(ge, address, nullptr, value, min_u32(length, ALL_VIEWS_BYTES));
}

bool ge_may_have_written(Ge *ge, uint32_t offset, uint32_t length)
{
    const VramRange range = {offset, length};
    const Target *const target = &ge->state.target;
    return any_written_by_ge(&ge->written, range) ||
           (ge->queued_vertices > 0 && area_can_write(target, target->drawable, range));
}
