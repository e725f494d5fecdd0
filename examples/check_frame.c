/* Replays a dump and compares its frame with a picture, as an emulator's own test might.
 *
 *     cc check_frame.c $(pkg-config --cflags --libs gereplay) -o check_frame
 *     ./check_frame demo.ppdmp demo.png
 */
#include <gereplay.h>

#include <inttypes.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc != 3) {
        fprintf(stderr, "usage: check_frame DUMP PICTURE\n");
        return 2;
    }

    GereplayError error;
    GereplayPicture frame = {0};
    GereplayPicture expected = {0};
    GereplayComparison comparison;
    Gereplay *replay = gereplay_open(argv[1], NULL, &error);
    const bool compared = replay != NULL && gereplay_run(replay, &error) &&
                          gereplay_frame(replay, NULL, &frame, &error) &&
                          gereplay_picture_load(argv[2], &expected, &error) &&
                          gereplay_compare(&frame, &expected, false, &comparison, &error);
    gereplay_picture_free(&expected);
    gereplay_picture_free(&frame);
    gereplay_close(replay);

    if (!compared) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    printf("gereplay %s: %" PRIu32 " pixels differ\n", gereplay_version(), comparison.differing_pixels);
    return comparison.bit_exact ? 0 : 1;
}
