/* Every instruction set leaves the reference renderer's VRAM after every synthetic scene. */
#include "base/cpu.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include <cmocka.h>

enum {
    SCENE_COUNT = 156
};

static unsigned long vram_crc(const char *scene, GereplayCpu cpu)
{
    char path[2048];
    snprintf(path, sizeof path, "dumps/synthetic/%s.ppdmp", scene);
    GereplayError error;
    Gereplay *replay = gereplay_open(path, &(GereplayOptions){.cpu = cpu}, &error);
    if (replay == nullptr || !gereplay_run(replay, &error)) {
        fail_msg("%s", error.message);
    }
    size_t size = 0;
    const uint8_t *vram = gereplay_vram(replay, &size);
    const unsigned long crc = crc32_z(0, vram, size);
    gereplay_close(replay);
    return crc;
}

static void check_scenes(GereplayCpu cpu)
{
    if (cpu > cpu_best()) {
        skip();
    }
    FILE *index = fopen("tests/synthetic/index.tsv", "r");
    assert_non_null(index);
    char row[1024];
    assert_non_null(fgets(row, sizeof row, index)); /* the heading */
    int exact = 0;
    while (fgets(row, sizeof row, index) != nullptr) {
        const char *last_column = strrchr(row, '\t');
        assert_non_null(last_column);
        const unsigned long expected = strtoul(last_column, nullptr, 16);
        row[strcspn(row, "\t")] = '\0';
        if (vram_crc(row, cpu) == expected) {
            exact++;
        } else {
            print_error("%s: VRAM differs\n", row);
        }
    }
    fclose(index);
    assert_int_equal(exact, SCENE_COUNT);
}

static void baseline_is_exact([[maybe_unused]] void **state)
{
    check_scenes(GEREPLAY_CPU_BASELINE);
}

static void avx2_is_exact([[maybe_unused]] void **state)
{
    check_scenes(GEREPLAY_CPU_AVX2);
}

static void avx512_is_exact([[maybe_unused]] void **state)
{
    check_scenes(GEREPLAY_CPU_AVX512);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(baseline_is_exact),
        cmocka_unit_test(avx2_is_exact),
        cmocka_unit_test(avx512_is_exact),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
