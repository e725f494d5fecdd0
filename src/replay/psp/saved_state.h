/* A State record: the GE's registers and matrices as the system saves them.
 * docs/hardware/dump-format.md, section 3. */
#ifndef REPLAY_PSP_SAVED_STATE_H
#define REPLAY_PSP_SAVED_STATE_H

#include "dump/ppdmp.h"
#include "ge/ge.h"

enum {
    STATE_FIRST_REGISTER_WORD = 17,
    STATE_FIRST_MATRIX_WORD = 226,
};

/* The saved registers follow one another in the order of their numbers. */
bool state_saves_register(uint32_t command);

void restore_state(Ge *ge, const Record *record);

#endif
