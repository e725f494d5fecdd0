/* Pictures that show where two others differ. */
#ifndef COMPARE_DIFFERENCE_H
#define COMPARE_DIFFERENCE_H

#include "base/error.h"

/* Actual, expected and their difference, side by side. The difference is black where they agree, and
 * runs from bright red (one level) through yellow to white. The two have one size. The caller frees it. */
bool difference_picture(const GereplayPicture *actual, const GereplayPicture *expected, bool count_alpha,
                        GereplayPicture *picture, Error *error);

#endif
