/* The commands that read vertices, from the word to the vertex unit. docs/hardware/vertex.md, sections 2, 19
 * and 20. */
#ifndef GE_DRAWS_H
#define GE_DRAWS_H

#include "ge/ge.h"

/* GE_PRIM, GE_BEZIER or GE_SPLINE. */
void run_draw(Ge *ge, uint32_t word);
void run_immediate_vertex(Ge *ge, uint32_t word);
void run_box_test(Ge *ge, uint32_t count);

#endif
