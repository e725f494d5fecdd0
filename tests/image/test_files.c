#include "image/bmp_file.h"
#include "image/picture.h"
#include "image/png_file.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum {
    WIDTH = 5,
    HEIGHT = 3,
    FILE_KINDS = 3,
};

static uint8_t pixels[WIDTH * HEIGHT * PIXEL_BYTES];

static ByteBuffer sample_file(int kind)
{
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = (uint8_t)(i * i * 37);
    }
    const GereplayPicture picture = {WIDTH, HEIGHT, pixels};
    const PngEffort effort = kind == 1 ? PNG_EFFORT_FAST : PNG_EFFORT_SMALL;
    ByteBuffer file;
    Error error;
    assert_true(kind == 0 ? bmp_file_encode(&picture, true, &file, &error)
                          : png_file_encode(&picture, true, effort, &file, &error));
    return file;
}

static void a_file_gives_back_its_pixels_and_no_part_of_it_does([[maybe_unused]] void **state)
{
    for (int kind = 0; kind < FILE_KINDS; kind++) {
        const ByteBuffer file = sample_file(kind);
        GereplayPicture picture;
        Error error;
        for (size_t size = 0; size < file.size; size++) {
            assert_false(picture_decode((ByteSpan){file.data, size}, &picture, &error));
        }
        assert_true(picture_decode((ByteSpan){file.data, file.size}, &picture, &error));
        assert_int_equal(picture.width, WIDTH);
        assert_memory_equal(picture.rgba, pixels, sizeof pixels);
        gereplay_picture_free(&picture);
        free(file.data);
    }
}

static void a_png_with_any_bit_flipped_is_refused([[maybe_unused]] void **state)
{
    const ByteBuffer file = sample_file(1);
    for (size_t bit = 0; bit < file.size * 8; bit++) {
        GereplayPicture picture;
        Error error;
        file.data[bit / 8] ^= (uint8_t)(1U << (bit % 8));
        assert_false(picture_decode((ByteSpan){file.data, file.size}, &picture, &error));
        file.data[bit / 8] ^= (uint8_t)(1U << (bit % 8));
    }
    free(file.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_gives_back_its_pixels_and_no_part_of_it_does),
        cmocka_unit_test(a_png_with_any_bit_flipped_is_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
