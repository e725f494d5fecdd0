/* libgereplay: replays PSP GE and PlayStation GPU dumps, bit for bit.
 *
 * The library prints nothing, never exits, keeps no global state and restores the floating-point
 * mode before it returns. One Gereplay belongs to one thread at a time; several may run at once.
 *
 * A function that can fail returns false or NULL and fills in its GereplayError. */
#ifndef GEREPLAY_H
#define GEREPLAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GEREPLAY_VERSION "1.0.0"

#ifdef __GNUC__
#define GEREPLAY_API __attribute__((visibility("default")))
#else
#define GEREPLAY_API
#endif

/* The version of the library in use, such as "1.0.0". */
GEREPLAY_API const char *gereplay_version(void);

/* A sentence for a person: the file, then the cause. */
typedef struct {
    char message[4608];
} GereplayError;

/* ---- Pictures ---- */

/* Rows from the top, with four bytes a pixel: red, green, blue, alpha. */
typedef struct {
    uint32_t width;
    uint32_t height;
    uint8_t *rgba;
} GereplayPicture;

/* Rows from the top. */
typedef struct {
    uint32_t width;
    uint32_t height;
    uint16_t *values;
} GereplayDepth;

/* Reads a PNG or BMP file. The caller frees the picture. */
GEREPLAY_API bool gereplay_picture_load(const char *path, GereplayPicture *picture, GereplayError *error);

/* Writes a PNG, whole or not at all. */
GEREPLAY_API bool gereplay_picture_save(const char *path, const GereplayPicture *picture, bool keep_alpha,
                                        GereplayError *error);

/* Both leave their argument zeroed, and accept a zeroed one. */
GEREPLAY_API void gereplay_picture_free(GereplayPicture *picture);
GEREPLAY_API void gereplay_depth_free(GereplayDepth *depth);

typedef struct {
    uint32_t x;
    uint32_t y;
    uint32_t width;
    uint32_t height;
} GereplayRectangle;

typedef struct {
    bool bit_exact;
    double mse; /* over red, green and blue */
    uint32_t differing_pixels;
    uint32_t max_difference;
    uint32_t area_pixels;     /* pixels in areas that differ by more than edges and filtering explain */
    uint32_t shifted_blocks;  /* 8x8 blocks whose mean colour differs */
    GereplayRectangle bounds; /* of the differing pixels */
    uint32_t worst_x;
    uint32_t worst_y;
} GereplayComparison;

/* Fails if the sizes differ. With `count_alpha`, alpha counts for bit_exact and differing_pixels. */
GEREPLAY_API bool gereplay_compare(const GereplayPicture *actual, const GereplayPicture *expected,
                                   bool count_alpha, GereplayComparison *comparison, GereplayError *error);

/* ---- Opening a dump ---- */

/* A dump, and the emulated GPU that it is being played into. */
typedef struct Gereplay Gereplay;

/* Every instruction set gives the same bytes. */
typedef enum {
    GEREPLAY_CPU_BEST,
    GEREPLAY_CPU_BASELINE,
    GEREPLAY_CPU_AVX2,
    GEREPLAY_CPU_AVX512,
} GereplayCpu;

typedef enum {
    GEREPLAY_INPUT_DUMP,     /* a .ppdmp or .psxgpu, or a zip that holds one; told apart by content */
    GEREPLAY_INPUT_PSP_LIST, /* an image of PSP main RAM, with a display list at list_address */
    GEREPLAY_INPUT_PS1_LIST, /* an image of PS1 main RAM, with an ordering table at list_address */
} GereplayInput;

/* All zeros gives the defaults, and so does a NULL pointer. */
typedef struct {
    GereplayInput input;
    uint32_t list_address;
    const char *zip_member; /* NULL: the dump stored last */
    GereplayCpu cpu;
    double timeout_seconds;      /* for each call that replays; 0: no limit */
    bool texture_cache_lines;    /* PSP: model the texture cache line by line */
    const uint8_t *initial_vram; /* copied; NULL: zeros */
    size_t initial_vram_size;
} GereplayOptions;

/* Reads and checks a dump, and draws nothing yet. The path "-" is standard input. */
GEREPLAY_API Gereplay *gereplay_open(const char *path, const GereplayOptions *options, GereplayError *error);

/* The same from memory, which is not needed after the call. `name` stands for the file in errors. */
GEREPLAY_API Gereplay *gereplay_open_memory(const void *bytes, size_t size, const char *name,
                                            const GereplayOptions *options, GereplayError *error);

/* Accepts NULL. */
GEREPLAY_API void gereplay_close(Gereplay *replay);

/* "psp" or "ps1". */
GEREPLAY_API const char *gereplay_console(const Gereplay *replay);

/* ---- Replaying ---- */

/* Replays all that is left. */
GEREPLAY_API bool gereplay_run(Gereplay *replay, GereplayError *error);

/* Stops right after a draw, counted from 1; an earlier draw than the current one starts over.
 * Fails, giving the valid range, if there is no such draw; the replay may then be at its end. */
GEREPLAY_API bool gereplay_run_to_draw(Gereplay *replay, uint32_t draw, GereplayError *error);

/* The same for a PS1 vertical sync, counted from 0. */
GEREPLAY_API bool gereplay_run_to_frame(Gereplay *replay, uint32_t frame, GereplayError *error);

/* Goes back to before the first command. */
GEREPLAY_API void gereplay_rewind(Gereplay *replay);

/* How many draws, and how many frames, the whole dump has. */
GEREPLAY_API uint32_t gereplay_draw_count(Gereplay *replay);
GEREPLAY_API uint32_t gereplay_frame_count(Gereplay *replay);

/* ---- Results, as they stand where the replay stopped ---- */

/* A PSP buffer to show. The formats are 0 (565), 1 (5551), 2 (4444) and 3 (8888). */
typedef struct {
    uint32_t address;
    uint32_t stride; /* in pixels */
    uint32_t format;
} GereplayDisplay;

/* The displayed picture; after gereplay_run_to_draw, that draw's colour buffer; or the buffer that
 * `display` names, if it is not NULL. The caller frees the picture. */
GEREPLAY_API bool gereplay_frame(Gereplay *replay, const GereplayDisplay *display, GereplayPicture *picture,
                                 GereplayError *error);

/* The PSP's depth buffer, unscrambled. The caller frees it. */
GEREPLAY_API bool gereplay_depth(Gereplay *replay, GereplayDepth *depth, GereplayError *error);

/* VRAM as stored. The bytes belong to the replay, and change as it goes on. */
GEREPLAY_API const uint8_t *gereplay_vram(Gereplay *replay, size_t *size);

/* All of VRAM as a picture. The caller frees it. */
GEREPLAY_API bool gereplay_vram_picture(Gereplay *replay, GereplayPicture *picture, GereplayError *error);

/* One byte of VRAM as the CPU would read it: on a PSP, offsets from 0x200000 up go through the mirrors. */
GEREPLAY_API uint8_t gereplay_peek(Gereplay *replay, uint32_t offset);

/* A reason why the frame may not be what the console shows. */
typedef struct {
    const char *name; /* a fixed word, such as "self-texture" */
    uint32_t draw;    /* the first draw concerned, or 0 */
    char text[400];   /* a sentence for a person, with the name and the draw in it */
} GereplayWarning;

/* The warnings so far, by draw. They belong to the replay, and last until the next call on it. */
GEREPLAY_API size_t gereplay_warnings(Gereplay *replay, const GereplayWarning **warnings);

#ifdef __cplusplus
}
#endif

#endif
