/* --trim-to: the draws that some pixels of the frame depend on. */
#ifndef INSPECT_TRIM_H
#define INSPECT_TRIM_H

#include "inspect/experiment.h"

typedef struct {
    Experiment experiment; /* the earlier one, with a longer list of draws to skip */
    uint32_t kept_draws;
    uint32_t all_draws;
} Trim;

/* Makes the investigation skip the draws that the area does not depend on, and checks by a replay that
 * the area is still the same. It then refers to `trim`, which ends with trim_free either way. */
bool trim_to_area(Investigation *investigation, GereplayRectangle area, Trim *trim, Error *error);

/* Accepts a zeroed one. */
void trim_free(Trim *trim);

/* Whether two frames have the same pixels in an area that both have, alpha included. */
bool frames_agree_in(const GereplayPicture *a, const GereplayPicture *b, GereplayRectangle area);

#endif
