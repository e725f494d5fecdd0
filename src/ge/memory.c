#include "ge/memory.h"

#include "base/numbers.h"
#include "base/pages.h"

static constexpr uint32_t UNCACHED_BIT = 0x40000000U;
static constexpr uint32_t KERNEL_BIT = 0x80000000U;

enum {
    VIEW_32_BIT_DEPTH = 3,
};

static uint32_t physical_address(GeAddress address)
{
    return (uint32_t)address & ~(UNCACHED_BIT | KERNEL_BIT);
}

MemoryArea memory_area(GeAddress address)
{
    if (address >= PAYLOAD_ADDRESS) {
        return AREA_PAYLOAD;
    }
    const uint32_t physical = physical_address(address);
    if (physical - VRAM_ADDRESS < VRAM_VIEWS * VRAM_BYTES) {
        return (address & KERNEL_BIT) == 0 ? AREA_VRAM : AREA_INVALID;
    }
    if (physical - RAM_ADDRESS < RAM_BYTES) {
        return AREA_RAM;
    }
    return physical - SCRATCHPAD_ADDRESS < SCRATCHPAD_BYTES ? AREA_SCRATCHPAD : AREA_INVALID;
}

Scramble depth_scramble(uint32_t translation, bool colour_is_32_bit)
{
    Scramble scramble;
    switch (translation) {
    case 0:
        scramble = (Scramble){0x600, 2, 0x600};
        break;
    case 0x200:
        scramble = (Scramble){0x1E0, 4, 0x1040};
        break;
    case 0x800:
        scramble = (Scramble){0x7E0, 6, 0x4040};
        break;
    case 0x1000:
        scramble = (Scramble){0xFE0, 7, 0x8040};
        break;
    default:
        scramble = (Scramble){0x3E0, 5, 0x2040};
        break;
    }
    if (!colour_is_32_bit) {
        scramble.rotated_field = 0;
    }
    return scramble;
}

Scramble view_scramble(uint32_t translation, GeAddress address)
{
    if (!is_scrambled_view(address)) {
        return (Scramble){.field_width = 1};
    }
    return depth_scramble(translation, address / VRAM_BYTES % VRAM_VIEWS == VIEW_32_BIT_DEPTH);
}

uint32_t memory_vram_offset(const Memory *memory, GeAddress address)
{
    const uint32_t offset = address & VRAM_OFFSET_MASK;
    const Scramble scramble = view_scramble(memory->translation, address);
    return SCRAMBLED(offset, scramble);
}

uint8_t *memory_ram(Memory *memory)
{
    if (memory->ram == nullptr) {
        memory->ram = pages_allocate(RAM_BYTES + MEMORY_PADDING, 0);
    }
    return memory->ram;
}

void memory_clear_ram(Memory *memory)
{
    pages_free(memory->ram, RAM_BYTES + MEMORY_PADDING);
    memory->ram = nullptr;
}

MemoryRun memory_run(const Memory *memory, GeAddress address, uint32_t length)
{
    const MemoryArea area = memory_area(address);
    const uint32_t physical = physical_address(address);
    switch (area) {
    case AREA_PAYLOAD:
        return (MemoryRun){area, (uint32_t)address, length};
    case AREA_VRAM: {
        const uint32_t together = is_scrambled_view(address) ? SCRAMBLE_RUN_BYTES : VRAM_BYTES;
        return (MemoryRun){area, memory_vram_offset(memory, address),
                           min_u32(length, together - physical % together)};
    }
    case AREA_RAM:
        return (MemoryRun){area, physical - RAM_ADDRESS, min_u32(length, RAM_ADDRESS + RAM_BYTES - physical)};
    default:
        /* The scratchpad is the smallest area, and every area starts at a multiple of its size. */
        return (MemoryRun){area, physical % SCRATCHPAD_BYTES,
                           min_u32(length, SCRATCHPAD_BYTES - physical % SCRATCHPAD_BYTES)};
    }
}

/* What lies past the payloads, in untouched RAM or at no valid address reads as zeros. */
static void read_run(const Memory *memory, MemoryRun run, uint8_t *bytes)
{
    uint32_t stored = run.length;
    if (run.area == AREA_PAYLOAD && run.offset < memory->payloads.size) {
        stored = min_u32(run.length, (uint32_t)memory->payloads.size - run.offset);
        memcpy(bytes, memory->payloads.data + run.offset, stored);
    } else if (run.area == AREA_VRAM) {
        memcpy(bytes, memory->vram + run.offset, stored);
    } else if (run.area == AREA_RAM && memory->ram != nullptr) {
        memcpy(bytes, memory->ram + run.offset, stored);
    } else if (run.area == AREA_SCRATCHPAD) {
        memcpy(bytes, memory->scratchpad + run.offset, stored);
    } else {
        stored = 0;
    }
    if (stored < run.length) {
        memset(bytes + stored, 0, run.length - stored);
    }
}

bool memory_read(const Memory *memory, GeAddress address, uint8_t *bytes, uint32_t length)
{
    bool all_valid = true;
    for (uint32_t done = 0; done < length;) {
        const MemoryRun run = memory_run(memory, address_plus(address, done), length - done);
        read_run(memory, run, bytes + done);
        all_valid = all_valid && run.area != AREA_INVALID;
        done += run.length;
    }
    return all_valid;
}

bool memory_write(Memory *memory, GeAddress address, const uint8_t *bytes, uint32_t length)
{
    bool all_valid = true;
    for (uint32_t done = 0; done < length;) {
        const MemoryRun run = memory_run(memory, address_plus(address, done), length - done);
        if (run.area == AREA_VRAM) {
            memcpy(memory->vram + run.offset, bytes + done, run.length);
        } else if (run.area == AREA_SCRATCHPAD) {
            memcpy(memory->scratchpad + run.offset, bytes + done, run.length);
        } else if (run.area == AREA_RAM && memory_ram(memory) != nullptr) {
            memcpy(memory->ram + run.offset, bytes + done, run.length);
        } else {
            all_valid = false;
        }
        done += run.length;
    }
    return all_valid;
}
