/* What a batch is to run: its inputs, and the references of each. */
#ifndef CLI_BATCH_INPUTS_H
#define CLI_BATCH_INPUTS_H

#include "cli/options.h"
#include "compare/pairing.h"
#include "report/baseline.h"

PairingRule batch_pairing_rule(const Options *options);

/* Finds the inputs that the options ask for, sorted by name, and protects them and their references from
 * the outputs. Free the list either way. */
bool batch_find_inputs(const Options *options, const Baseline *baseline, InputList *inputs, Error *error);

/* Fills in `references`, which has one for each input. A bad reference becomes its input's fault. */
bool batch_find_references(const Options *options, InputList *inputs, References *references, Error *error);

#endif
