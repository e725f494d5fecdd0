#include "replay/ps1/pictures.h"

#include "base/numbers.h"
#include "image/picture.h"

static const Ps1View ALL_OF_VRAM = {.area = {0, 0, PS1_VRAM_WIDTH, PS1_VRAM_HEIGHT}};

bool ps1_is_past_last_frame(const Ps1Machine *machine)
{
    return machine->last_sync_vram != nullptr && machine->player->frames == machine->input.dump.sync_count;
}

/* A PS1 has no colour buffers as such. The drawing area is what a program treats as one. */
static Ps1View drawing_area_view(Ps1Rectangle area)
{
    area.height = min_i32(area.height, PS1_VRAM_HEIGHT);
    return area.width > 0 && area.height > 0 ? (Ps1View){.area = area} : ALL_OF_VRAM;
}

static bool shows_last_sync(const Ps1Machine *machine)
{
    return machine->player->stopped == PS1_STOPPED_BETWEEN && ps1_is_past_last_frame(machine);
}

/* An ordering table cannot reach the display's port, so its frame is where it drew last. */
Ps1View ps1_frame_view(const Ps1Machine *machine)
{
    const Ps1Gpu *const gpu = &machine->player->gpu;
    if (machine->player->stopped == PS1_STOPPED_AFTER_DRAW || machine->input.table.ram != nullptr) {
        return drawing_area_view(gpu->draw.area);
    }
    return shows_last_sync(machine) ? machine->last_sync_view : ps1_display_view(&gpu->display);
}

static bool take_picture(const Ps1View *view, const uint16_t *vram, GereplayPicture *picture, Error *error)
{
    if (!picture_create((uint32_t)view->area.width, (uint32_t)view->area.height, picture, error)) {
        return false;
    }
    ps1_view_read(view, vram, picture->rgba);
    return true;
}

static bool refuse_display(Error *error)
{
    return error_set(error, "choosing the displayed buffer is for the PSP and does not apply to a PS1; "
                            "save all of VRAM instead");
}

bool ps1_check_frame(const Ps1Machine *machine, const GereplayDisplay *display, Error *error)
{
    if (display != nullptr) {
        return refuse_display(error);
    }
    const Ps1View view = ps1_frame_view(machine);
    if (view.area.width == 0 || view.area.height == 0) {
        return error_set(error,
                         "there is no picture: the display ranges make it %dx%d; save all of VRAM instead",
                         view.area.width, view.area.height);
    }
    return true;
}

bool ps1_frame(void *context, const GereplayDisplay *display, GereplayPicture *picture, Error *error)
{
    Ps1Machine *const machine = context;
    if (!ps1_check_frame(machine, display, error)) {
        return false;
    }
    const Ps1View view = ps1_frame_view(machine);
    machine->gave_black_frame = view.is_black;
    return take_picture(&view, shows_last_sync(machine) ? machine->last_sync_vram : machine->player->gpu.vram,
                        picture, error);
}

bool ps1_draw_picture(void *context, const GereplayDisplay *display, GereplayPicture *picture, Error *error)
{
    const Ps1Gpu *const gpu = &((Ps1Machine *)context)->player->gpu;
    const Ps1View view = drawing_area_view(gpu->draw.area);
    return display == nullptr ? take_picture(&view, gpu->vram, picture, error) : refuse_display(error);
}

bool ps1_vram_picture(void *context, GereplayPicture *picture, Error *error)
{
    return take_picture(&ALL_OF_VRAM, ((Ps1Machine *)context)->player->gpu.vram, picture, error);
}

/* Emulators fill the low bits of a 15-bit picture, each in its own way. */
static void drop_low_bits(GereplayPicture *picture)
{
    const size_t size = (size_t)picture->width * picture->height * sizeof(uint32_t);
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        write_u32(picture->rgba + at, read_u32(picture->rgba + at) & 0xFFF8F8F8);
    }
}

bool ps1_picture_for_reference(void *context, const GereplayDisplay *display, GereplayPicture *reference,
                               GereplayPicture *picture, Error *error)
{
    if (display != nullptr) {
        return refuse_display(error);
    }
    const bool is_vram = reference->width == PS1_VRAM_WIDTH && reference->height == PS1_VRAM_HEIGHT;
    if (is_vram || !ps1_frame_view(context).is_24_bit) {
        drop_low_bits(reference);
    }
    return is_vram ? ps1_vram_picture(context, picture, error) : ps1_frame(context, nullptr, picture, error);
}
