/* Which picture a PS1 replay gives, wherever it has stopped. */
#ifndef REPLAY_PS1_PICTURES_H
#define REPLAY_PS1_PICTURES_H

#include "replay/ps1/console.h"

/* Which part of VRAM the frame shows, as things stand. ps1_view_offset then finds any pixel of it. */
Ps1View ps1_frame_view(const Ps1Machine *machine);

/* Whether the replay is past the sync that gives the dump's frame, so that what it does now will not show. */
bool ps1_is_past_last_frame(const Ps1Machine *machine);

/* Fails, saying why, if ps1_frame would. */
bool ps1_check_frame(const Ps1Machine *machine, const GereplayDisplay *display, Error *error);

/* As its namesake in Lens. */
bool ps1_draw_picture(void *context, const GereplayDisplay *display, GereplayPicture *picture, Error *error);

/* As their namesakes in Console. `context` is a Ps1Machine. */
bool ps1_frame(void *context, const GereplayDisplay *display, GereplayPicture *picture, Error *error);
bool ps1_vram_picture(void *context, GereplayPicture *picture, Error *error);
bool ps1_picture_for_reference(void *context, const GereplayDisplay *display, GereplayPicture *reference,
                               GereplayPicture *picture, Error *error);

#endif
