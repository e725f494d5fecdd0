/* PlayStation GPU dumps (.psxgpu): a header, and then packets of the words that were sent to the GPU. */
#ifndef DUMP_PSXGPU_H
#define DUMP_PSXGPU_H

#include "dump/psxgpu_unpack.h"

typedef enum {
    PSXGPU_GP0 = 0x00,
    PSXGPU_GP1 = 0x01,
    PSXGPU_SYNC = 0x02,
    PSXGPU_DISCARD_READ = 0x03,
    PSXGPU_READ = 0x04,
    PSXGPU_TRACE_BEGINS = 0x05, /* what came before rebuilds the starting state */
    PSXGPU_GPU_VERSION = 0x06,
    PSXGPU_SERIAL = 0x10,
    PSXGPU_VIDEO_FORMAT = 0x11,
    PSXGPU_COMMENT = 0x12,
} PsxgpuPacketType;

typedef struct {
    uint32_t type;
    uint32_t word_count;
    const uint8_t *words; /* not aligned */
} PsxgpuPacket;

typedef struct {
    Unpacked file;
    uint8_t revision; /* the character after "v1r" in the header, or 0 if it has none */
    ByteSpan packets; /* the whole ones */
    size_t cut_bytes; /* of a last packet that the file ends inside */
    bool has_old_gpu;
    uint32_t sync_count;
    bool goes_on_after_last_sync; /* with words for the GPU */
    ByteSpan serial;              /* text with no terminator; empty if the dump has none */
} Psxgpu;

/* True for anything in zstd or xz, since only unpacking can tell what that holds. */
bool psxgpu_recognises(ByteSpan file);

/* Unpacks or copies the file, and checks it. On failure there is nothing to close. */
bool psxgpu_open(Psxgpu *dump, ByteSpan file, Error *error);

/* Accepts a zeroed dump. */
void psxgpu_close(Psxgpu *dump);

/* Takes a packet from the front of `rest`. False if no whole one is there. */
bool psxgpu_next_packet(ByteSpan *rest, PsxgpuPacket *packet);

#endif
