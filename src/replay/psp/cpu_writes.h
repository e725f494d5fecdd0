/* What a dump's records write into VRAM, standing in for the game's CPU.
 * docs/hardware/dump-format.md, section 6. */
#ifndef REPLAY_PSP_CPU_WRITES_H
#define REPLAY_PSP_CPU_WRITES_H

#include "ge/ge.h"
#include "replay/psp/vram_textures.h"

/* Games use the same texture for thousands of draws, and a dump may bring it again for each. Knowing
 * what was last written to each block lets those repeats be skipped. A zeroed one has seen no writes. */
typedef struct {
    uint32_t contents[VRAM_BLOCKS];
} CpuWrites;

/* Both do nothing unless the address is in VRAM. */
void cpu_fill(CpuWrites *writes, Ge *ge, uint32_t address, uint8_t value, uint32_t length);
void cpu_copy(CpuWrites *writes, Ge *ge, uint32_t address, ByteSpan bytes);

/* Copies the bytes of a texture record that lie in no drawn area. */
void cpu_copy_texture(CpuWrites *writes, Ge *ge, DrawnAreas *areas, const Ppdmp *dump,
                      const VramTexture *texture);

/* Errs toward true, by whole blocks. */
bool cpu_has_written(const CpuWrites *writes, OffsetRange range);

#endif
