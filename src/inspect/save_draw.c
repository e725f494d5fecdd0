#include "inspect/save_draw.h"

#include <stdlib.h>

static void write_uploads(Saver *saver, const Ge *ge, VramRange range)
{
    uploads_write(&saver->uploads, saver->needs_all_of_vram ? ALL_OF_VRAM : range, ge->memory.vram,
                  &saver->stream);
}

/* ---- Textures ---- */

/* A VRAM texture record without bytes only points the level at its address. */
static void save_level(Saver *saver, const Ge *ge, uint32_t number)
{
    const TextureLevel *const level = &ge->state.texture.levels[number];
    const bool is_payload = level->memory != nullptr && !level->in_vram;
    const SavedLevel wanted = {level->address, is_payload ? level->reach : 0,
                               ge->registers[GE_TBW0 + number] & BUFFER_WIDTH_MASK};
    write_uploads(saver, ge, level_range(level));
    if (memcmp(&wanted, &saver->levels[number], sizeof wanted) == 0) {
        return;
    }
    if (is_payload) {
        stream_command(&saver->stream, GE_TBW0 + number, wanted.buffer_width);
        stream_record(&saver->stream, RECORD_TEXTURE + number, level->memory + level->start, wanted.bytes);
    } else {
        const uint32_t header[] = {(uint32_t)level->address, wanted.buffer_width, RECORDED_UNCHANGED, 0};
        stream_record(&saver->stream, RECORD_VRAM_TEXTURE + number, header, sizeof header);
    }
    saver->levels[number] = wanted;
}

/* A load replaces the start of the palette, so it reaches as far as the last block that differs. */
static void save_palette(Saver *saver, const Ge *ge)
{
    uint32_t bytes = PALETTE_BYTES;
    while (bytes > 0 && memcmp(saver->palette + bytes - PALETTE_BLOCK_BYTES,
                               ge->palette + bytes - PALETTE_BLOCK_BYTES, PALETTE_BLOCK_BYTES) == 0) {
        bytes -= PALETTE_BLOCK_BYTES;
    }
    if (bytes > 0) {
        memcpy(saver->palette, ge->palette, bytes);
        stream_record(&saver->stream, RECORD_PALETTE, ge->palette, bytes);
        stream_command(&saver->stream, GE_CLOAD, bytes / PALETTE_BLOCK_BYTES);
    }
}

static void save_texture(Saver *saver, const Ge *ge)
{
    const Texture *const texture = &ge->state.texture;
    if (is_paletted(texture->format)) {
        save_palette(saver, ge);
    }
    for (uint32_t number = 0; number <= texture->top_level; number++) {
        save_level(saver, ge, number);
    }
    if (saver->flush_is_due) {
        stream_command(&saver->stream, GE_TFLUSH, 0);
        saver->flush_is_due = false;
    }
}

void save_palette_load(Saver *saver, Ge *ge, const PaletteEvent *event)
{
    const uint32_t *const registers = ge->registers;
    const uint32_t bytes =
        min_u32(read_field(registers, FIELD_PALETTE_BLOCKS) * PALETTE_BLOCK_BYTES, PALETTE_BYTES);
    if (event->source_offset == NOT_IN_VRAM || event->length != bytes ||
        !ge_may_have_written(ge, event->source_offset, bytes)) {
        return;
    }
    stream_state(&saver->stream, ge, registers);
    write_uploads(saver, ge, (VramRange){event->source_offset, bytes});
    stream_command(&saver->stream, GE_CBP, registers[GE_CBP]);
    stream_command(&saver->stream, GE_CBPH, registers[GE_CBPH]);
    stream_command(&saver->stream, GE_CLOAD, registers[GE_CLOAD]);
    memcpy(saver->palette, ge->palette, bytes);
}

/* ---- Vertices ---- */

uint32_t vertices_read(const Ge *ge, uint32_t word)
{
    if (word_command(word) == GE_VAP) {
        return 0;
    }
    const bool are_valid =
        memory_area(ge->vertex_address) != AREA_INVALID &&
        (ge->format.index_size == SIZE_ABSENT || memory_area(ge->index_address) != AREA_INVALID);
    if (!are_valid) {
        return 0;
    }
    return word_command(word) == GE_PRIM
               ? field_of(word, FIELD_VERTEX_COUNT)
               : field_of(word, FIELD_BEZIER_POINTS_U) * field_of(word, FIELD_BEZIER_POINTS_V);
}

/* Returns the bytes, which the caller frees; nullptr when memory runs out. */
static uint8_t *save_memory(Saver *saver, const Ge *ge, RecordType type, GeAddress address, uint32_t size)
{
    uint8_t *const bytes = malloc(size);
    if (bytes == nullptr) {
        saver->stream.writer.too_large = true;
        return nullptr;
    }
    (void)memory_read(&ge->memory, address, bytes, size);
    stream_record(&saver->stream, type, bytes, size);
    return bytes;
}

/* Returns how many vertices the indices reach. Only the low 16 bits of an index count. */
static uint32_t save_indices(Saver *saver, const Ge *ge, uint32_t count)
{
    const uint32_t size = element_bytes(ge->format.index_size);
    uint8_t *const indices = save_memory(saver, ge, RECORD_INDICES, ge->index_address, count * size);
    uint32_t highest = 0;
    for (size_t i = 0; indices != nullptr && i < count; i++) {
        highest = max_u32(highest, size == 1 ? indices[i] : read_u16(indices + i * size));
    }
    free(indices);
    return highest + 1;
}

static void save_vertices_and_word(Saver *saver, const Ge *ge, uint32_t word)
{
    const Command command = word_command(word);
    const uint32_t count = vertices_read(ge, word);
    if (count > 0 && ge->format.position.size != SIZE_ABSENT) {
        const uint32_t stored = ge->format.index_size != SIZE_ABSENT ? save_indices(saver, ge, count) : count;
        free(save_memory(saver, ge, RECORD_VERTICES, ge->vertex_address, stored * ge->format.stride));
    } else if (command != GE_VAP) {
        word = 0;
    }
    stream_command(&saver->stream, command, word);
}

/* ---- Commands that act ---- */

void save_draw(Saver *saver, const Ge *ge, uint32_t word)
{
    const Target *const target = &ge->state.target;
    stream_state(&saver->stream, ge, ge->registers);
    write_uploads(saver, ge, buffer_range(target, target->colour, target->drawable));
    if (target->tests_depth || target->writes_depth) {
        const VramRange depth = buffer_range(target, target->depth, target->drawable);
        write_uploads(saver, ge, scrambled_range(depth, target->depth_scramble));
    }
    if (ge->state.mode.textured) {
        save_texture(saver, ge);
    }
    save_vertices_and_word(saver, ge, word);
}

void save_hidden_draw(Saver *saver, const Ge *ge, uint32_t word)
{
    uint32_t registers[COMMAND_COUNT];
    memcpy(registers, ge->registers, sizeof registers);
    registers[GE_SCISSOR1] = 1U << field_low_bit(FIELD_SCISSOR_LEFT) | 1U << field_low_bit(FIELD_SCISSOR_TOP);
    registers[GE_SCISSOR2] = 0;
    registers[GE_TME] = 0;
    stream_state(&saver->stream, ge, registers);
    save_vertices_and_word(saver, ge, word);
}

static bool is_vram_address(const uint32_t *registers, Field high_bits)
{
    return memory_area(read_field(registers, high_bits) << 24) == AREA_VRAM;
}

bool save_transfer(Saver *saver, const Ge *ge, uint32_t word)
{
    const uint32_t *const registers = ge->registers;
    if (!is_vram_address(registers, FIELD_DESTINATION_ADDRESS_HIGH)) {
        /* It may rewrite a texture in main RAM. */
        for (uint32_t number = 0; number < MAX_LEVELS; number++) {
            saver->levels[number].bytes = 0;
        }
        return false;
    }
    if (!is_vram_address(registers, FIELD_SOURCE_ADDRESS_HIGH)) {
        return false;
    }
    stream_state(&saver->stream, ge, registers);
    write_uploads(saver, ge, ALL_OF_VRAM);
    for (Command command = GE_TRXSBP; command <= GE_TRXDBW; command++) {
        stream_command(&saver->stream, command, registers[command]);
    }
    stream_command(&saver->stream, GE_TRXKICK, word);
    stream_command(&saver->stream, GE_TSYNC, 0);
    return true;
}
