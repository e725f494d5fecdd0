/* A draw inherits the last UV, the last normal and any held vertices from those before it, even from one
 * that is left out. Such a draw has to stay in a saved dump, hidden. docs/hardware/vertex.md, sections 5
 * and 13. */
#ifndef INSPECT_SAVE_INHERITANCE_H
#define INSPECT_SAVE_INHERITANCE_H

#include "ge/context.h"

/* Of one draw or immediate vertex. */
typedef struct {
    uint8_t leaves;   /* what it replaces, as bits that only this file knows */
    uint8_t inherits; /* what it takes over */
    bool is_drawn;
    bool is_inherited_from;
} Legacy;

/* The GE is about to run `word`, and its state is decoded. */
Legacy legacy_of(const Ge *ge, uint32_t word);

/* Sets `is_inherited_from` throughout. */
void trace_legacies(Legacy *legacies, size_t count);

#endif
