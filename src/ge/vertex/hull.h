/* Finding, before it is tessellated, that all of a patch will be rejected. No pixel depends on this. */
#ifndef GE_VERTEX_HULL_H
#define GE_VERTEX_HULL_H

#include "ge/vertex/patch.h"

/* For the control points in the vertex unit. False if in any doubt. */
bool patch_is_out_of_sight(Ge *ge, const PatchShape *shape) PER_CPU(patch_is_out_of_sight);

#endif
