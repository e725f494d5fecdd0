#include "base/text.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

static void assert_becomes(char *made, const char *wanted)
{
    assert_string_equal(made, wanted);
    free(made);
}

static void malformed_utf8_becomes_escapes([[maybe_unused]] void **state)
{
    assert_becomes(text_as_utf8("\xC3\xA9\xF0\x9F\x8E\xAE\n"), "\xC3\xA9\xF0\x9F\x8E\xAE\n");
    assert_becomes(text_as_utf8("overlong \xC0\xAF"), "overlong \\xc0\\xaf");
    assert_becomes(text_as_utf8("surrogate \xED\xA0\x80"), "surrogate \\xed\\xa0\\x80");
    assert_becomes(text_as_utf8("too high \xF4\x90\x80\x80"), "too high \\xf4\\x90\\x80\\x80");
    assert_becomes(text_as_utf8("cut \xE3\x82"), "cut \\xe3\\x82");
    assert_becomes(text_as_printable("\x1B\xEF\xBF\xBF"), "\\x1b\\xef\\xbf\\xbf");
}

static void a_number_is_the_whole_text_and_fits([[maybe_unused]] void **state)
{
    uint32_t value;
    assert_true(text_to_u32("010", 10, &value));
    assert_int_equal(value, 10);
    assert_true(text_to_u32("0xffffffff", 10, &value));
    assert_int_equal(value, UINT32_MAX);
    const char *const refused[] = {"", "-1", "+1", " 1", "1x", "ff", "0x", "4294967296"};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        assert_false(text_to_u32(refused[i], 10, &value));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(malformed_utf8_becomes_escapes),
        cmocka_unit_test(a_number_is_the_whole_text_and_fits),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
