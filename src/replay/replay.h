/* What the command and inspect/ need from a Gereplay, beyond the public header. */
#ifndef REPLAY_REPLAY_H
#define REPLAY_REPLAY_H

#include "replay/console.h"

/* The picture that `reference` stands for; see Console. The caller frees it. */
bool replay_picture_for_reference(Gereplay *replay, const GereplayDisplay *display,
                                  GereplayPicture *reference, GereplayPicture *picture, Error *error);

/* nullptr, or a line for standard error, such as the other dumps in a zip. It starts with the file's name. */
const char *replay_notice(const Gereplay *replay);

/* The file's name, as errors give it. */
const char *replay_name(const Gereplay *replay);

const Console *replay_console(const Gereplay *replay);

/* What the console's `open` returned. */
void *replay_machine(Gereplay *replay);

/* The observer outlives its use, and stays through a rewind. nullptr detaches it. */
void replay_observe(Gereplay *replay, const Observer *observer);

Progress replay_progress(const Gereplay *replay);

#endif
