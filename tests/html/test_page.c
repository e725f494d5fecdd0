/* The page's bytes. browser.py tests what a reader sees. */
#include "report/html.h"

#include "image/picture.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

enum {
    WIDTH = 128,
    HEIGHT = 96,
    FAILURES = 300, /* of noise, so that the frames come to more than the page holds */
};

static GereplayPicture noise(uint32_t seed)
{
    GereplayPicture picture;
    Error error;
    assert_true(picture_create(WIDTH, HEIGHT, &picture, &error));
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT * PIXEL_BYTES; i++) {
        seed = seed * 1664525 + 1013904223;
        picture.rgba[i] = (uint8_t)(seed >> 24);
    }
    return picture;
}

/* Pairs of failures tie, and every third has suspects, so that entries differ in size. */
static void add_failure(HtmlReport *report, const char *name, uint32_t number)
{
    GereplayPicture actual = noise(number);
    GereplayPicture expected = noise(number + FAILURES);
    html_report_add_pictures(report, name, number - number % 2, &actual, &expected);
    if (number % 3 == 0) {
        html_report_add_suspects(report, name, WIDTH, HEIGHT, (const uint32_t *)actual.rgba);
    }
    gereplay_picture_free(&expected);
    gereplay_picture_free(&actual);
}

static char *render_and_destroy(HtmlReport *report, const char *report_json)
{
    ByteBuffer page;
    Error error;
    assert_true(html_report_render(report, report_json, &page, &error));
    html_report_destroy(report);
    char *text = strndup((const char *)page.data, page.size);
    assert_non_null(text);
    free(page.data);
    return text;
}

/* `step` shares no factor with FAILURES, so each failure comes once. */
static char *full_page(uint32_t step)
{
    HtmlReport *report = html_report_create();
    for (uint32_t i = 0; i < FAILURES; i++) {
        const uint32_t number = i * step % FAILURES;
        char name[32];
        snprintf(name, sizeof name, "case-%03u", number);
        add_failure(report, name, number);
    }
    return render_and_destroy(report, "{}");
}

static void a_full_page_keeps_the_worst_in_any_order([[maybe_unused]] void **state)
{
    char *page = full_page(1);
    assert_in_range(strlen(page), 23000000, 25000000);
    const char *frames = strstr(page, "\"frames\":[");
    assert_non_null(frames);
    assert_non_null(strstr(frames, "\"case-299\""));
    assert_null(strstr(frames, "\"case-000\""));
    assert_non_null(strstr(page, "\"case-000\"")); /* its close-up */

    char *shuffled = full_page(127);
    assert_true(strcmp(page, shuffled) == 0);
    free(shuffled);
    free(page);
}

static void text_cannot_end_the_script_element([[maybe_unused]] void **state)
{
    HtmlReport *report = html_report_create();
    add_failure(report, "</script>\"name\xff", 1);
    char *page = render_and_destroy(report, "{\"error\":\"<!--<script>@DATA@\"}");
    assert_non_null(strstr(page, "\"\\u003c/script>\\\"name\\\\xff\""));
    assert_non_null(strstr(page, "\"\\u003c!--\\u003cscript>@DATA@\""));
    free(page);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_page_keeps_the_worst_in_any_order),
        cmocka_unit_test(text_cannot_end_the_script_element),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
