/* The bounding-box test, which a list uses to jump over what is off the screen. docs/hardware/vertex.md,
 * section 20. */
#include "ge/vertex/unit.h"

enum {
    TESTED_VERTICES = 256,
    ALL_SIX_SIDES = 0x3F,
    BOTH_DEPTH_SIDES = 0x30,
};

/* The scissor and region, a pixel larger all round, in the viewport's coordinates. */
typedef struct {
    int32_t least[2];
    int32_t greatest[2];
} Window;

static Window screen_window(const uint32_t *registers)
{
    const Field fields[2][4] = {
        {FIELD_REGION_LEFT, FIELD_SCISSOR_LEFT, FIELD_REGION_RIGHT, FIELD_SCISSOR_RIGHT},
        {FIELD_REGION_TOP, FIELD_SCISSOR_TOP, FIELD_REGION_BOTTOM, FIELD_SCISSOR_BOTTOM},
    };
    Window window;
    for (uint32_t axis = 0; axis < 2; axis++) {
        const uint32_t origin = read_field(registers, later_field(FIELD_SCREEN_OFFSET_X, axis)) / SUBPIXELS;
        const Field *const edge = fields[axis];
        window.least[axis] =
            (int32_t)(origin + max_u32(read_field(registers, edge[0]), read_field(registers, edge[1]))) - 1;
        window.greatest[axis] =
            (int32_t)(origin + min_u32(read_field(registers, edge[2]), read_field(registers, edge[3]))) + 1;
    }
    return window;
}

/* A bit for each side of the window, and of the depth range, that some lane is within. This is ordinary
 * float arithmetic, kept out of line so that it stays between the two changes of rounding. */
[[gnu::noinline]]
static void note_sides(const Ge *ge, const Window *window, const ClipPosition *clip, Mask lanes,
                       volatile uint32_t *sides)
{
    const VecF32 w = clip->axis[AXIS_W];
    for (uint32_t axis = 0; axis < AXES; axis++) {
        VecF32 value = clip->axis[axis];
        VecF32 least = negated(w);
        VecF32 greatest = w;
        if (axis != AXIS_Z) {
            value = value * splat_register(ge, later_field(FIELD_VIEWPORT_SCALE_X, axis)) +
                    splat_register(ge, later_field(FIELD_VIEWPORT_CENTRE_X, axis)) * w;
            least = (float)window->least[axis] * w;
            greatest = (float)window->greatest[axis] * w;
        }
        *sides |= (uint32_t)(any_lane(lanes & (value >= least)) | any_lane(lanes & (value <= greatest)) << 1)
                  << 2 * axis;
    }
}

bool test_box(Ge *ge, uint32_t count)
{
    const Window window = screen_window(ge->registers);
    if (min_i32(window.least[0], window.least[1]) < 1 ||
        max_i32(window.greatest[0], window.greatest[1]) >= GUARD_BAND_PIXELS) {
        return true;
    }
    const VertexSource source = current_vertex_source(ge);
    if (ge->format.position.size == SIZE_ABSENT || !ge_spend(ge, TESTED_VERTICES)) {
        return false;
    }
    const uint32_t first = count > 2 * TESTED_VERTICES ? count - 2 * TESTED_VERTICES : 0;
    const uint32_t tested =
        count > TESTED_VERTICES ? min_u32(count - TESTED_VERTICES, TESTED_VERTICES) : count;
    int32_t *const offsets = ge->vertex_unit->queue.offsets;
    locate_vertices(ge, &source, first, tested, offsets);

    uint32_t sides = read_flag(ge->registers, FIELD_DEPTH_CLIP_ON) ? 0 : BOTH_DEPTH_SIDES;
    for (uint32_t i = 0; i < tested; i += LANES) {
        Vector3 model;
        ClipPosition clip;
        fetch_positions(ge, &source, (const VecI32 *)(offsets + i), &model);
        to_clip_space(current_transform(ge), &model, &clip);
        (void)fesetround(FE_TONEAREST);
        note_sides(ge, &window, &clip, lane_numbers() < (int32_t)(tested - i), &sides);
        (void)fesetround(FE_TOWARDZERO);
    }
    return sides == ALL_SIX_SIDES;
}
