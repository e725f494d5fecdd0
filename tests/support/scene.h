/* Builds real PSP dumps from readable C. It needs no test framework, so the demo uses it too;
 * outcome.h replays a scene and looks at the result.
 *
 * A new scene draws in through mode, smoothly shaded, into 480 x 272 pixels of an 8888 buffer of
 * stride 512 at the start of VRAM. Every test and effect is off. Vertices have a UV, a colour and a
 * position. With FIELD_THROUGH_MODE cleared, x and y from 0 to 512 are still pixels, and z from -1
 * to 1 spans the depths, until the scene sets a projection and a viewport of its own. */
#ifndef SUPPORT_SCENE_H
#define SUPPORT_SCENE_H

#include "dump/ppdmp_writer.h"
#include "ge/commands.h"
#include "ge/formats.h"
#include "ge/memory.h"
#include "gereplay.h"

constexpr int32_t SCENE_WIDTH = 480;
constexpr int32_t SCENE_HEIGHT = 272;
constexpr int32_t SCENE_STRIDE = 512;
constexpr int32_t SCENE_DEPTH_OFFSET = 0x110000;
constexpr int32_t SCENE_SPARE_OFFSET = 0x180000; /* VRAM that neither buffer uses */
constexpr int32_t SCENE_SPARE_ADDRESS = VRAM_ADDRESS + SCENE_SPARE_OFFSET;
constexpr int32_t SCENE_WAITING_WORDS = 256;
constexpr int32_t VERTEX_COLOUR_8888 = 7; /* for FIELD_VERTEX_COLOUR_FORMAT */

/* Colours are 0xAABBGGRR. Outside clear mode alpha is not stored, so these read back as they are. */
enum {
    BLACK = 0x000000,
    RED = 0x0000FF,
    GREEN = 0x00FF00,
    BLUE = 0xFF0000,
    WHITE = 0xFFFFFF,
};

typedef struct {
    PpdmpWriter writer;
    uint32_t registers[COMMAND_COUNT];     /* as last written */
    uint32_t waiting[SCENE_WAITING_WORDS]; /* the next Commands record */
    uint32_t waiting_count;
    GereplayOptions options; /* for outcome.h */
    Gereplay *replay;        /* outcome.h's; closed whenever the scene grows */
} Scene;

/* The builder aborts when memory runs out. */
Scene *scene_new(void);
void scene_free(Scene *scene);

/* Back to a new scene, but for its options. */
void scene_restart(Scene *scene);

/* The bytes of the .ppdmp file so far. The caller frees them. */
ByteBuffer scene_dump(Scene *scene);

/* ---- Registers ---- */

void scene_command(Scene *scene, uint32_t command, uint32_t value);

/* Both write a whole command word, in which the register's other fields stay as they were. */
void scene_set(Scene *scene, Field field, uint32_t value);
void scene_set_float(Scene *scene, Field field, double value);

/* Three consecutive float registers, such as a light's position. */
void scene_set_vector(Scene *scene, Field first, double x, double y, double z);

/* Uploads `count` elements, from the matrix's first. */
void scene_matrix(Scene *scene, MatrixName matrix, const float *elements, uint32_t count);

void scene_colour_buffer(Scene *scene, uint32_t offset, uint32_t stride, PixelFormat format);

/* The corners are included. */
void scene_scissor(Scene *scene, uint32_t left, uint32_t top, uint32_t right, uint32_t bottom);

/* Each of these also switches its unit on. */
void scene_depth_test(Scene *scene, TestComparison comparison);
void scene_blend(Scene *scene, BlendFactor source, BlendFactor destination, BlendEquation equation);

/* Fragments are added to the buffer, so a pixel tells how often it was drawn. */
void scene_blend_by_adding(Scene *scene);

/* ---- Memory ---- */

/* `type` is a RecordType, plus the mip level for a texture. */
void scene_record(Scene *scene, uint32_t type, const void *payload, size_t size);

/* Writes of VRAM by the CPU. */
void scene_write(Scene *scene, uint32_t address, const void *bytes, size_t size);
void scene_fill(Scene *scene, uint32_t address, uint8_t value, uint32_t size);

typedef struct {
    TexelFormat format;
    uint32_t width; /* both powers of two */
    uint32_t height;
    uint32_t buffer_width; /* 0: the width */
    uint32_t level;
    const void *bytes; /* carried in the dump; nullptr: the level is at `address` */
    size_t size;
    uint32_t address;
} SceneTexture;

/* Sets one level and switches texturing on, without a flush. A new scene's texture function is
 * "replace" with the texel's alpha, its filter nearest, and it repeats. */
void scene_texture(Scene *scene, SceneTexture texture);

/* Both load the palette. `size` is a multiple of 32. */
void scene_palette(Scene *scene, const void *bytes, size_t size);
void scene_palette_from(Scene *scene, uint32_t address, size_t size);

typedef struct {
    uint32_t address;
    uint32_t stride;
    uint32_t x;
    uint32_t y;
} TransferEnd;

void scene_transfer(Scene *scene, TransferEnd from, TransferEnd to, uint32_t width, uint32_t height,
                    PixelFormat format);

/* Names the current colour buffer as the one shown. */
void scene_display(Scene *scene);

/* ---- Drawing ---- */

typedef struct {
    float uv[2];
    uint32_t colour;
    float normal[3];
    float position[3];
} SceneVertex;

/* An opaque white vertex with a UV of zero and a normal along z; and the same with one thing changed. */
SceneVertex at(double x, double y);
SceneVertex at_depth(double x, double y, double z);
SceneVertex coloured(SceneVertex vertex, uint32_t colour);
SceneVertex mapped(SceneVertex vertex, double u, double v);
SceneVertex facing(SceneVertex vertex, double x, double y, double z);

/* A Vertices record. It holds the fields that the vertex type has, which must be floats and 8888. */
void scene_vertices(Scene *scene, const SceneVertex *vertices, size_t count);

/* A draw word alone, for vertices that a record has supplied. */
void scene_primitive(Scene *scene, PrimitiveType type, size_t count);

/* Each of these is one draw. */
void scene_draw(Scene *scene, PrimitiveType type, const SceneVertex *vertices, size_t count);
void scene_point(Scene *scene, SceneVertex vertex);
void scene_line(Scene *scene, SceneVertex from, SceneVertex to);
void scene_triangle(Scene *scene, SceneVertex a, SceneVertex b, SceneVertex c);
void scene_sprite(Scene *scene, SceneVertex first, SceneVertex second);
void scene_bezier(Scene *scene, const SceneVertex *points, uint32_t along_u, uint32_t along_v);

/* Open at all four ends. */
void scene_spline(Scene *scene, const SceneVertex *points, uint32_t along_u, uint32_t along_v);

/* The flag of an immediate vertex's FIELD_IMMEDIATE_... option. */
uint32_t immediate_option(Field field);

/* An immediate vertex, which is not a draw. x and y are pixels, in either mode of a new scene. */
void scene_immediate(Scene *scene, PrimitiveType type, SceneVertex vertex, uint32_t options);

#endif
