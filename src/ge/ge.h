/* The PSP's graphics engine, as a player of dumps or display lists drives it.
 *
 * Draws are queued until a register really changes. Every function here that could tell the
 * difference draws the queue first. */
#ifndef GE_GE_H
#define GE_GE_H

#include "base/bytes.h"
#include "base/clock.h"
#include "base/error.h"
#include "base/observer.h"
#include "ge/commands.h"
#include "ge/memory.h"
#include "ge/warnings.h"

typedef struct Ge Ge;

typedef struct {
    GereplayCpu cpu; /* one that this processor runs */
    bool texture_cache_lines;
    ByteSpan
        payloads; /* a dump's data block, followed by MEMORY_PADDING zeros; or empty. It outlives the GE */
} GeConfig;

/* nullptr when memory runs out. Everything starts at zero, but the translation, which is 0x400. */
Ge *ge_create(const GeConfig *config);
void ge_destroy(Ge *ge);

/* Back to the state that ge_create gives, main RAM included. The observer stays. */
void ge_reset(Ge *ge);
void ge_observe(Ge *ge, const Observer *observer);

/* Commands run, and VRAM is written, only between these two. They switch floating point to rounding
 * toward zero and back. ge_leave draws the queue, and fails if ge_has_failed. */
void ge_enter(Ge *ge, Deadline deadline);
bool ge_leave(Ge *ge, Error *error);

/* True once time or memory has run out, or a patch was too large. Only ge_reset clears it. */
bool ge_has_failed(const Ge *ge);

/* Runs one command word. Words that steer a list or set the vertex and index addresses only store
 * their value: following them is the player's work. */
void ge_command(Ge *ge, uint32_t word);

/* The 24-bit value of each command, for read_field. */
const uint32_t *ge_registers(const Ge *ge);

/* How many draw commands have run. */
uint32_t ge_draw_count(const Ge *ge);

/* The outcome of the latest bounding-box test; false before any. */
bool ge_box_is_visible(const Ge *ge);

/* ---- Restoring a saved context: nothing acts ---- */

void ge_restore_register(Ge *ge, uint32_t word);

/* `elements` are float patterns, as many as the matrix has. */
void ge_restore_matrix(Ge *ge, MatrixName matrix, const uint32_t *elements, uint32_t counter);

/* ---- Pointing the GE at data ---- */

void ge_point_vertices(Ge *ge, GeAddress address);
void ge_point_indices(Ge *ge, GeAddress address);

/* Sets both registers of a level. A payload address lasts until one of them is next written. */
void ge_point_texture(Ge *ge, uint32_t level, GeAddress address, uint32_t buffer_width);

/* Each lasts until either of its address registers is next written. Both set the high address bits
 * in the second register to 0x08. */
void ge_point_palette(Ge *ge, uint32_t payload_offset);
void ge_point_transfer_source(Ge *ge, uint32_t payload_offset);

/* Loads 32-byte blocks into the palette, and changes no register. */
void ge_load_palette(Ge *ge, GeAddress address, uint32_t blocks);

/* ---- Memory, as the CPU sees it ---- */

/* VRAM, for reading outside ge_enter, and main RAM; see memory.h. */
Memory *ge_memory(Ge *ge);

void ge_set_translation(Ge *ge, uint32_t translation);

/* `address` is in VRAM. From a plain view, bytes go to consecutive offsets and wrap at 2 MB. From a
 * scrambled one, each byte goes through the view that its own address falls in. */
void ge_write_vram(Ge *ge, uint32_t address, ByteSpan bytes);
void ge_fill_vram(Ge *ge, uint32_t address, uint8_t value, uint32_t length);

/* False if no draw, even a queued one, and no transfer has written any of these offsets so far. It
 * errs toward true, by whole kilobytes and whole rows, and leaves the queue alone. */
bool ge_may_have_written(Ge *ge, uint32_t offset, uint32_t length);

/* ---- Warnings ---- */

/* Counts toward the next draw. */
void ge_warn(Ge *ge, GeWarning warning);

/* The first draw that met the situation, or 0 if none did. */
uint32_t ge_first_warned_draw(const Ge *ge, GeWarning warning);

#endif
