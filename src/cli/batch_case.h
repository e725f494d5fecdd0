/* One input of a batch. */
#ifndef CLI_BATCH_CASE_H
#define CLI_BATCH_CASE_H

#include "cli/run.h"
#include "compare/pairing.h"

/* Replays, compares and adds the case's outputs. A fault becomes the result's error. With --update,
 * `references` gains the picture that was created. Returns false if memory ran out before any output was
 * added; after result_free, the case can then be run again. */
bool batch_case_run(const Run *run, const Input *input, References *references, Result *result,
                    Timings *timings);

#endif
