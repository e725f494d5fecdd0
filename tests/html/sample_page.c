/* Prints the page that browser.py opens, around the JSON report that is its argument.
 *
 * Pixel x,y of each actual frame is (x mod 256, y mod 256, 100). In "faint" the expected frame has one more
 * blue at 300,200. In "</script><b>" it has 40 less in the 50x20 block at 10,30, whose left half comes from
 * suspect 0 and whose right half from suspect 1. "huge" is too large to be kept whole, and has 9 more
 * at 1990,700. */
#include "report/html.h"

#include "image/picture.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    BLUE = 2,
};

static GereplayPicture gradient(uint32_t width, uint32_t height)
{
    GereplayPicture picture;
    Error error;
    if (!picture_create(width, height, &picture, &error)) {
        abort();
    }
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            memcpy(picture_pixel(&picture, x, y), (uint8_t[]){(uint8_t)x, (uint8_t)y, 100, 0}, PIXEL_BYTES);
        }
    }
    return picture;
}

static void add_failure(HtmlReport *report, const char *name, uint32_t width, uint32_t height,
                        GereplayRectangle wrong, uint8_t expected_blue)
{
    GereplayPicture actual = gradient(width, height);
    GereplayPicture expected = gradient(width, height);
    uint32_t *suspect_bits = calloc((size_t)width * height, sizeof *suspect_bits);
    if (suspect_bits == nullptr) {
        abort();
    }
    for (uint32_t y = wrong.y; y < wrong.y + wrong.height; y++) {
        for (uint32_t x = wrong.x; x < wrong.x + wrong.width; x++) {
            picture_pixel(&expected, x, y)[BLUE] = expected_blue;
            suspect_bits[y * width + x] = x < wrong.x + wrong.width / 2 ? 1 : 2;
        }
    }
    html_report_add_pictures(report, name, 1, &actual, &expected);
    html_report_add_suspects(report, name, width, height, suspect_bits);
    free(suspect_bits);
    gereplay_picture_free(&expected);
    gereplay_picture_free(&actual);
}

int main(int argc, char **argv)
{
    HtmlReport *report = html_report_create();
    if (argc != 2 || report == nullptr) {
        html_report_destroy(report);
        return EXIT_FAILURE;
    }
    add_failure(report, "faint", 480, 272, (GereplayRectangle){300, 200, 1, 1}, 101);
    add_failure(report, "</script><b>", 480, 272, (GereplayRectangle){10, 30, 50, 20}, 60);
    add_failure(report, "huge", 2000, 1100, (GereplayRectangle){1990, 700, 1, 1}, 109);
    ByteBuffer page = {};
    Error error;
    const bool done =
        html_report_render(report, argv[1], &page, &error) && fwrite(page.data, page.size, 1, stdout) == 1;
    free(page.data);
    html_report_destroy(report);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
