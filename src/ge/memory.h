/* The GE's address space: 2 MB of VRAM seen through four views, main RAM and the scratchpad, and a
 * dump's payloads. docs/hardware/memory.md, sections 1 to 3. */
#ifndef GE_MEMORY_H
#define GE_MEMORY_H

#include "base/bytes.h"

enum {
    VRAM_ADDRESS = 0x04000000,
    VRAM_BYTES = 2 << 20,
    VRAM_OFFSET_MASK = VRAM_BYTES - 1,
    VRAM_VIEWS = 4,
    ALL_VIEWS_BYTES = VRAM_VIEWS * VRAM_BYTES,
    RAM_ADDRESS = 0x08000000,
    RAM_BYTES = 32 << 20,
    SCRATCHPAD_ADDRESS = 0x00010000,
    SCRATCHPAD_BYTES = 16 << 10,

    /* Zeros that follow main RAM and the payloads. No texture or vertex reaches further from its
     * start, so reading them needs no check for each texel. */
    MEMORY_PADDING = 4352 << 10,

    /* Scrambling keeps each aligned run of this many bytes together. */
    SCRAMBLE_RUN_BYTES = 32,
    DEFAULT_TRANSLATION = 0x400,
};

/* A 32-bit PSP address, or PAYLOAD_ADDRESS plus an offset into a dump's data block. */
typedef uint64_t GeAddress;
constexpr GeAddress PAYLOAD_ADDRESS = (GeAddress)1 << 32;

typedef enum {
    AREA_INVALID,
    AREA_SCRATCHPAD,
    AREA_VRAM,
    AREA_RAM,
    AREA_PAYLOAD,
} MemoryArea;

/* How depth is laid out: a field of address bits rotates left by one, and then some bits flip. */
typedef struct {
    uint32_t rotated_field; /* a mask; 0 if nothing rotates */
    uint32_t field_width;
    uint32_t flipped_bits;
} Scramble;

typedef struct {
    uint8_t *vram;
    uint8_t *ram; /* nullptr until it is first needed */
    ByteSpan payloads;
    uint32_t translation;
    uint8_t scratchpad[SCRATCHPAD_BYTES];
} Memory;

/* Bytes that lie together both at their addresses and where they are stored. */
typedef struct {
    MemoryArea area;
    uint32_t offset; /* as stored, from the start of the area */
    uint32_t length;
} MemoryRun;

MemoryArea memory_area(GeAddress address);

/* The first run of the `length` bytes at an address. */
MemoryRun memory_run(const Memory *memory, GeAddress address, uint32_t length);

/* A PSP address wraps at 32 bits, and so never becomes a payload's. One of those stops at 2 GB, far
 * past any data. */
static inline GeAddress address_plus(GeAddress address, uint32_t bytes)
{
    if (address < PAYLOAD_ADDRESS) {
        return (uint32_t)(address + bytes);
    }
    const GeAddress last = PAYLOAD_ADDRESS + INT32_MAX;
    return address + bytes < last ? address + bytes : last;
}

/* True for the two views that undo the depth layout. `address` is in VRAM. */
static inline bool is_scrambled_view(GeAddress address)
{
    return (address & VRAM_BYTES) != 0;
}

/* The layout of a depth buffer that goes with 32-bit colour, or with 16-bit colour. */
Scramble depth_scramble(uint32_t translation, bool colour_is_32_bit);

/* The layout that a view of VRAM applies; for a plain view, one that changes nothing. */
Scramble view_scramble(uint32_t translation, GeAddress address);

/* A macro, so that it serves one offset and a vector of them alike. */
#define SCRAMBLED(offset, scramble)                                                                          \
    ((((offset) & ~(scramble).rotated_field) |                                                               \
      (((((offset) & (scramble).rotated_field) << 1) |                                                       \
        (((offset) & (scramble).rotated_field) >> ((scramble).field_width - 1))) &                           \
       (scramble).rotated_field)) ^                                                                          \
     (scramble).flipped_bits)

/* Where an address in any view of VRAM is stored. */
uint32_t memory_vram_offset(const Memory *memory, GeAddress address);

/* The RAM_BYTES of main RAM, followed by MEMORY_PADDING zeros. nullptr when memory runs out. */
uint8_t *memory_ram(Memory *memory);
void memory_clear_ram(Memory *memory);

/* Each byte goes through the view that its own address falls in. An invalid one reads as 0, and
 * makes the result false. */
bool memory_read(const Memory *memory, GeAddress address, uint8_t *bytes, uint32_t length);

/* Likewise, dropping the bytes whose address is invalid. Payloads are never written. */
bool memory_write(Memory *memory, GeAddress address, const uint8_t *bytes, uint32_t length);

#endif
