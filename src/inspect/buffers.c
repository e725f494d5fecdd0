#include "inspect/buffers.h"

#include "base/numbers.h"

static bool is_same_buffer(const BufferDescription *a, const BufferDescription *b)
{
    return a->offset == b->offset && a->stride == b->stride && strcmp(a->format, b->format) == 0;
}

void buffers_note(UsedBuffers *buffers, const BufferDescription *buffer, uint32_t draw)
{
    if (buffer->format == nullptr) {
        return;
    }
    size_t index = 0;
    while (index < buffers->count && !is_same_buffer(&buffers->items[index].description, buffer)) {
        index++;
    }
    if (index == MAX_BUFFERS) {
        buffers->has_more = true;
        return;
    }
    UsedBuffer *const used = &buffers->items[index];
    if (index == buffers->count) {
        *used = (UsedBuffer){.description = *buffer, .first_draw = draw};
        buffers->count++;
    }
    used->description.width = max_u32(used->description.width, buffer->width);
    used->description.height = max_u32(used->description.height, buffer->height);
    used->draws++;
    used->last_draw = draw;
}

static bool holds(const BufferDescription *buffer, uint32_t offset)
{
    const uint32_t pixel = (offset - buffer->offset) / (buffer->pixel_bits / 8);
    return offset >= buffer->offset && buffer->stride > 0 && pixel / buffer->stride < buffer->height &&
           pixel % buffer->stride < buffer->width;
}

const UsedBuffer *buffers_find(const UsedBuffers *buffers, uint32_t offset)
{
    const UsedBuffer *found = nullptr;
    for (const UsedBuffer *used = buffers->items; used < buffers->items + buffers->count; used++) {
        if (holds(&used->description, offset) && (found == nullptr || used->last_draw > found->last_draw)) {
            found = used;
        }
    }
    return found;
}
