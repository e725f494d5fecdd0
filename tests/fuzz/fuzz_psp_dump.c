/* The PSP's player and pipeline. Each packet becomes a record of a valid dump. */
#include "dump/ppdmp_writer.h"
#include "fuzz/packets.h"

#include <stdlib.h>

/* The bits of a packet's type above the record's say how many of its bytes to drop. */
static void add_record(PpdmpWriter *writer, const PsxgpuPacket *packet)
{
    const size_t size = packet->word_count * WORD_BYTES;
    const size_t dropped = size > 0 ? packet->type / RECORD_TYPE_END % WORD_BYTES : 0;
    ppdmp_writer_add(writer, packet->type % RECORD_TYPE_END, packet->words, size - dropped);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ByteSpan input = {data, size};
    const uint32_t way = take_way(&input);
    PpdmpWriter writer = {};
    for (PsxgpuPacket packet; psxgpu_next_packet(&input, &packet);) {
        add_record(&writer, &packet);
    }
    ByteBuffer file;
    Error error;
    require(ppdmp_writer_encode(&writer, &file, &error), "a small dump can be written");
    replay_twice((ByteSpan){file.data, file.size},
                 (GereplayOptions){.texture_cache_lines = (way & WAY_VARIANT) != 0}, way);
    free(file.data);
    ppdmp_writer_free(&writer);
    return 0;
}
