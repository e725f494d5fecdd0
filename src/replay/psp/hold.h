/* Reads a --set: a register or one of its fields, and a value. */
#ifndef REPLAY_PSP_HOLD_H
#define REPLAY_PSP_HOLD_H

#include "replay/psp/tap.h"

bool hold_parse(const Setting *setting, Hold *hold, Error *error);

#endif
