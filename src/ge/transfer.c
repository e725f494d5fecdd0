/* Block transfers: a rectangle is copied row by row, with no drawing state. docs/hardware/memory.md,
 * section 4. */
#include "ge/context.h"
#include "ge/copies.h"

enum {
    GREATEST_STRIDE = 0x400,
    MAX_ROW_BYTES = 4096,
    VRAM_ADDRESS_BIT = 1 << 26,
    PAST_VIEWS_BIT = 1 << 23,
    PHYSICAL_ADDRESS_BITS = 0x3FFFFFFF,

    STAGING_SLOTS = 4,
    SLOT_BYTES = 16,
};

/* Running past the last view of VRAM leads back to the first. */
static GeAddress wrapped(GeAddress address)
{
    const bool wraps = address < PAYLOAD_ADDRESS && (address & VRAM_ADDRESS_BIT) != 0;
    return wraps ? address & ~(GeAddress)PAST_VIEWS_BIT : address;
}

static uint32_t bytes_until_wrap(GeAddress address)
{
    return PAST_VIEWS_BIT - (uint32_t)address % PAST_VIEWS_BIT;
}

typedef struct {
    GeAddress base;
    uint32_t pitch;
    uint32_t first_byte;
} Side;

static Side decode_side(const uint32_t *registers, bool is_destination, uint32_t pixel_size)
{
    const uint32_t address_step = is_destination ? GE_TRXDBP - GE_TRXSBP : 0;
    const uint32_t position_step = is_destination ? GE_TRXDPOS - GE_TRXSPOS : 0;
    const uint32_t address = read_field(registers, later_field(FIELD_SOURCE_ADDRESS, address_step)) |
                             read_field(registers, later_field(FIELD_SOURCE_ADDRESS_HIGH, address_step))
                                 << 24;
    const uint32_t stride = read_field(registers, later_field(FIELD_SOURCE_STRIDE, address_step));
    const uint32_t pitch = stride > GREATEST_STRIDE ? 0 : stride * pixel_size;
    const uint32_t x = read_field(registers, later_field(FIELD_SOURCE_X, position_step));
    const uint32_t y = read_field(registers, later_field(FIELD_SOURCE_Y, position_step));
    return (Side){wrapped(address), pitch, y * pitch + x * pixel_size};
}

/* ---- A row that does not overlap itself: read it all, then write it ---- */

static bool copy_apart(Ge *ge, GeAddress source, GeAddress destination, uint32_t length)
{
    uint8_t row[MAX_ROW_BYTES];
    bool valid = true;
    for (uint32_t done = 0; done < length;) {
        const GeAddress from = wrapped(address_plus(source, done));
        const uint32_t part = min_u32(length - done, bytes_until_wrap(from));
        valid = memory_read(&ge->memory, from, row + done, part) && valid;
        done += part;
    }
    for (uint32_t done = 0; done < length;) {
        const GeAddress to = wrapped(address_plus(destination, done));
        const uint32_t part = min_u32(length - done, bytes_until_wrap(to));
        valid = memory_write(&ge->memory, to, row + done, part) && valid;
        note_write(ge, WRITE_BY_TRANSFER, to, wrapped(address_plus(source, done)), part);
        done += part;
    }
    return valid;
}

/* ---- A row that does: it goes through a 64-byte staging buffer, and is neither a forward nor a backward
 * copy ---- */

typedef struct {
    uint32_t block;   /* the number of the 16 bytes that it stands for */
    uint32_t pending; /* a bit for each byte that waits to be written */
    uint8_t bytes[SLOT_BYTES];
} Slot;

typedef struct {
    Memory *memory;
    bool in_vram; /* then its addresses are VRAM offsets, and wrap */
    Slot slots[STAGING_SLOTS];
} Staging;

static GeAddress block_address(const Staging *staging, uint32_t block)
{
    const uint32_t address = block * SLOT_BYTES;
    return staging->in_vram ? VRAM_ADDRESS + (address & VRAM_OFFSET_MASK) : address;
}

static void drain(Staging *staging, Slot *slot)
{
    if (slot->pending == 0) {
        return;
    }
    uint8_t bytes[SLOT_BYTES];
    (void)memory_read(staging->memory, block_address(staging, slot->block), bytes, SLOT_BYTES);
    for (uint32_t i = 0; i < SLOT_BYTES; i++) {
        bytes[i] = (slot->pending >> i & 1) != 0 ? slot->bytes[i] : bytes[i];
    }
    (void)memory_write(staging->memory, block_address(staging, slot->block), bytes, SLOT_BYTES);
    slot->pending = 0;
}

/* A slot with anything pending answers for its whole block, stale bytes included. */
static void fetch(const Staging *staging, uint32_t block, uint8_t *bytes)
{
    const Slot *const slot = &staging->slots[block % STAGING_SLOTS];
    if (slot->block == block && slot->pending != 0) {
        memcpy(bytes, slot->bytes, SLOT_BYTES);
    } else {
        (void)memory_read(staging->memory, block_address(staging, block), bytes, SLOT_BYTES);
    }
}

static void place(Staging *staging, uint32_t address, uint8_t byte, bool belongs_to_row)
{
    const uint32_t block = address / SLOT_BYTES;
    Slot *const slot = &staging->slots[block % STAGING_SLOTS];
    if (slot->block != block) {
        drain(staging, slot);
        slot->block = block;
    }
    slot->bytes[address % SLOT_BYTES] = byte;
    slot->pending |= (uint32_t)belongs_to_row << address % SLOT_BYTES;
}

static void copy_staged(Staging *staging, uint32_t source, uint32_t destination, uint32_t length)
{
    const uint32_t end_block = (source + length - 1) / SLOT_BYTES + 1;
    for (uint32_t first = source / SLOT_BYTES; first < end_block; first += STAGING_SLOTS) {
        uint8_t fetched[STAGING_SLOTS][SLOT_BYTES];
        const uint32_t blocks = min_u32(STAGING_SLOTS, end_block - first);
        for (uint32_t i = 0; i < blocks; i++) {
            fetch(staging, first + i, fetched[i]);
        }
        for (uint32_t i = 0; i < blocks * SLOT_BYTES; i++) {
            const uint32_t into_row = first * SLOT_BYTES + i - source;
            place(staging, destination + into_row, fetched[i / SLOT_BYTES][i % SLOT_BYTES],
                  into_row < length);
        }
    }
    for (uint32_t slot = 0; slot < STAGING_SLOTS; slot++) {
        drain(staging, &staging->slots[slot]);
    }
}

static void copy_row(Ge *ge, Side from, Side to, uint32_t row, uint32_t length)
{
    const GeAddress source = address_plus(from.base, from.first_byte + row * from.pitch);
    const GeAddress destination = address_plus(to.base, to.first_byte + row * to.pitch);
    const MemoryArea area = memory_area(from.base);
    const bool in_vram = area == AREA_VRAM;
    const uint32_t address_bits = in_vram ? VRAM_OFFSET_MASK : PHYSICAL_ADDRESS_BITS;
    const uint32_t source_at = (uint32_t)source & address_bits;
    const uint32_t destination_at = (uint32_t)destination & address_bits;
    const bool overlaps = area == memory_area(to.base) && (in_vram || area == AREA_RAM) &&
                          source_at < destination_at + length && destination_at < source_at + length;
    const bool is_scrambled = in_vram && (is_scrambled_view(from.base) || is_scrambled_view(to.base));

    if (overlaps && !is_scrambled) {
        copy_staged(&(Staging){.memory = &ge->memory, .in_vram = in_vram}, source_at, destination_at, length);
        if (in_vram) {
            note_write(ge, WRITE_BY_TRANSFER, VRAM_ADDRESS + destination_at, VRAM_ADDRESS + source_at,
                       length);
        }
    } else if (!copy_apart(ge, source, destination, length) || overlaps) {
        ge_warn(ge, WARNING_INVALID_COPY);
    }
}

void run_transfer(Ge *ge)
{
    const uint32_t *const registers = ge->registers;
    const uint32_t pixel_size = read_flag(registers, FIELD_TRANSFER_IS_32_BIT) ? 4 : 2;
    const uint32_t length = (read_field(registers, FIELD_TRANSFER_LAST_COLUMN) + 1) * pixel_size;
    const uint32_t rows = read_field(registers, FIELD_TRANSFER_LAST_ROW) + 1;
    const Side to = decode_side(registers, true, pixel_size);
    Side from = decode_side(registers, false, pixel_size);
    if (ge->transfer_payload != 0) {
        from.base = ge->transfer_payload;
    }
    ge_change_state(ge, MEMORY_STATE);
    for (uint32_t row = 0; row < rows && ge_spend(ge, length); row++) {
        copy_row(ge, from, to, row, length);
    }
}
