#include "dump/psxgpu.h"

static const char MAGIC[] = "PSXGPUDUMPv";

/* The standard's header is "PSXGPUDUMPv1r1" and two zeros. DuckStation leaves out the revision. */
enum {
    MAGIC_BYTES = sizeof MAGIC - 1,
    VERSION_AT = MAGIC_BYTES,
    REVISION_MARK_AT = VERSION_AT + 1,
    SHORT_HEADER_BYTES = 14,
    LONG_HEADER_BYTES = 16,
};

enum {
    OLD_GPU = 1,
    NEW_GPU = 2,
};

static bool has_magic(ByteSpan file)
{
    return file.size >= MAGIC_BYTES && memcmp(file.data, MAGIC, MAGIC_BYTES) == 0;
}

bool psxgpu_recognises(ByteSpan file)
{
    return has_magic(file) || psxgpu_is_packed(file);
}

bool psxgpu_next_packet(ByteSpan *rest, PsxgpuPacket *packet)
{
    if (rest->size < sizeof(uint32_t)) {
        return false;
    }
    const uint32_t header = read_u32(rest->data);
    const uint32_t word_count = header & 0xFFFFFF;
    const size_t size = (1 + (size_t)word_count) * sizeof(uint32_t);
    if (size > rest->size) {
        return false;
    }
    *packet = (PsxgpuPacket){header >> 24, word_count, rest->data + sizeof header};
    *rest = (ByteSpan){rest->data + size, rest->size - size};
    return true;
}

static bool read_header(Psxgpu *dump, Error *error)
{
    const ByteSpan file = {dump->file.data, dump->file.size};
    if (!has_magic(file)) {
        return error_set(error, "what it holds is not a PS1 GPU dump; if it is something else that gereplay "
                                "reads, unpack it first");
    }
    const bool has_revision = file.size > REVISION_MARK_AT && file.data[REVISION_MARK_AT] == 'r';
    const size_t size = has_revision ? LONG_HEADER_BYTES : SHORT_HEADER_BYTES;
    if (file.size < size) {
        return error_set(error, "cut short: its header needs %zu bytes but the file has %zu", size,
                         file.size);
    }
    if (file.data[VERSION_AT] != '1' || (!has_revision && file.data[REVISION_MARK_AT] != 0)) {
        return error_set(error,
                         "this PS1 GPU dump is not of format version 1, the only one that is supported");
    }
    dump->revision = has_revision ? file.data[REVISION_MARK_AT + 1] : 0;
    dump->packets = (ByteSpan){file.data + size, file.size - size};
    return true;
}

static bool read_gpu_version(Psxgpu *dump, uint32_t version, Error *error)
{
    if (version != OLD_GPU && version != NEW_GPU) {
        return error_set(
            error, "GPU version %u is unsupported: only 1 and 2, the consoles' GPUs with 1 MB of VRAM, are",
            version);
    }
    dump->has_old_gpu = version == OLD_GPU;
    return true;
}

/* Text ends at the first zero, or with the packet. */
static ByteSpan text_of(const PsxgpuPacket *packet)
{
    return (ByteSpan){packet->words,
                      strnlen((const char *)packet->words, packet->word_count * sizeof(uint32_t))};
}

static bool survey_packets(Psxgpu *dump, Error *error)
{
    ByteSpan rest = dump->packets;
    bool has_started = false;
    for (PsxgpuPacket packet; psxgpu_next_packet(&rest, &packet);) {
        has_started |= packet.type <= PSXGPU_TRACE_BEGINS;
        if (packet.type == PSXGPU_GP0 || packet.type == PSXGPU_GP1) {
            dump->goes_on_after_last_sync = dump->sync_count > 0;
        } else if (packet.type == PSXGPU_SYNC) {
            dump->sync_count++;
            dump->goes_on_after_last_sync = false;
        } else if (packet.type == PSXGPU_SERIAL) {
            dump->serial = text_of(&packet);
        } else if (packet.type == PSXGPU_GPU_VERSION && !has_started && packet.word_count > 0 &&
                   !read_gpu_version(dump, read_u32(packet.words), error)) {
            return false;
        }
    }
    dump->cut_bytes = rest.size;
    dump->packets.size -= rest.size;
    return true;
}

bool psxgpu_open(Psxgpu *dump, ByteSpan file, Error *error)
{
    *dump = (Psxgpu){};
    if (psxgpu_unpack(file, &dump->file, error) && read_header(dump, error) && survey_packets(dump, error)) {
        return true;
    }
    psxgpu_close(dump);
    return false;
}

void psxgpu_close(Psxgpu *dump)
{
    psxgpu_free_unpacked(&dump->file);
    *dump = (Psxgpu){};
}
