#include "ge/vertex/locate.h"

#include "ge/vertex/unit.h"

VertexSource current_vertex_source(Ge *ge)
{
    VertexSource source = {.format = &ge->format, .float_spacing = sizeof(float)};
    switch (memory_area(ge->vertex_address)) {
    case AREA_PAYLOAD:
        source.base = ge->memory.payloads.data;
        break;
    case AREA_RAM:
        source.base = ge_ram(ge);
        break;
    default:
        source.base = ge->vertex_unit->staged_vertices;
        source.is_staged = true;
        break;
    }
    return source;
}

/* Only the low 16 bits of a 32-bit index count. */
static void read_indices(Ge *ge, uint32_t first, uint32_t count, int32_t *indices)
{
    const uint32_t size = element_bytes(ge->format.index_size);
    uint8_t bytes[(MAX_LOCATED_VERTICES + LANES + 1) * sizeof(uint32_t)];
    (void)memory_read(&ge->memory, address_plus(ge->index_address, first * size), bytes,
                      (count + LANES) * size + (uint32_t)sizeof(uint32_t));
    for (uint32_t i = 0; i < count; i += LANES) {
        if (size == sizeof(uint16_t)) {
            HalfVecU16 narrow;
            memcpy(&narrow, bytes + i * sizeof(uint16_t), sizeof narrow);
            store_vector(indices + i, widen_lanes(narrow));
        } else {
            const VecI32 places = (lane_numbers() + (int32_t)i) * (int32_t)size;
            store_vector(indices + i, gather_words(bytes, &places) & (size == 1 ? UINT8_MAX : UINT16_MAX));
        }
    }
}

/* VRAM has views, and both it and the scratchpad end abruptly, so their vertices are copied out. */
static void stage_vertices(Ge *ge, uint32_t count, int32_t *offsets)
{
    const uint32_t stride = ge->format.stride;
    for (uint32_t i = 0; i < count; i++) {
        (void)memory_read(&ge->memory, address_plus(ge->vertex_address, (uint32_t)offsets[i] * stride),
                          ge->vertex_unit->staged_vertices + (size_t)i * stride, stride);
        offsets[i] = (int32_t)(i * stride);
    }
    store_vector(offsets + count, splat_i32(0));
}

void locate_vertices(Ge *ge, const VertexSource *source, uint32_t first, uint32_t count, int32_t *offsets)
{
    if (ge->format.index_size != SIZE_ABSENT) {
        read_indices(ge, first, count, offsets);
    } else {
        for (uint32_t i = 0; i < count; i += LANES) {
            store_vector(offsets + i, lane_numbers() + (int32_t)(first + i));
        }
    }
    if (source->is_staged) {
        stage_vertices(ge, count, offsets);
        return;
    }

    /* A vertex past the end of memory is read from the zeros that follow it. */
    const bool in_payload = ge->vertex_address >= PAYLOAD_ADDRESS;
    const uint32_t end = in_payload ? (uint32_t)ge->memory.payloads.size : RAM_BYTES;
    const uint32_t start =
        in_payload ? min_u32((uint32_t)ge->vertex_address, end) : ge->vertex_address % RAM_BYTES;
    const int32_t stride = (int32_t)ge->format.stride;
    for (uint32_t i = 0; i < count; i += LANES) {
        store_vector(offsets + i,
                     min_lanes(load_vector(offsets + i) * stride + (int32_t)start, splat_i32((int32_t)end)));
    }
}
