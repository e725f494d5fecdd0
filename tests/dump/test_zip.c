#include "dump/opening.h"
#include "replay/replay.h"
#include "support/random.h"

#include <zlib.h>

enum {
    ZIP_BYTES = 4096,
};

/* A member holds `text`, or else a dump that fills VRAM with `value`. The rest make it faulty. */
typedef struct {
    const char *name;
    const char *text;
    uint32_t value;
    uint16_t flags;
    uint16_t method;
    uint32_t claimed_size;
    uint32_t checksum_error;
} Member;

typedef struct {
    uint8_t bytes[ZIP_BYTES];
    size_t size;
} Zip;

static void put_bytes(Zip *zip, const void *bytes, size_t size)
{
    memcpy(zip->bytes + zip->size, bytes, size);
    zip->size += size;
}

static void put_number(Zip *zip, uint64_t value, size_t size)
{
    put_bytes(zip, &value, size);
}

/* The fields that a member's own header and its directory entry share. */
static void put_description(Zip *zip, const Member *member, ByteSpan content)
{
    put_number(zip, 20, 2);
    put_number(zip, member->flags, 2);
    put_number(zip, member->method, 2);
    put_number(zip, 0, 4);
    put_number(zip, crc32(0, content.data, (uInt)content.size) ^ member->checksum_error, 4);
    put_number(zip, content.size, 4);
    put_number(zip, member->claimed_size != 0 ? member->claimed_size : content.size, 4);
    put_number(zip, strlen(member->name), 4);
}

static Zip make_zip(const Member *members, size_t count)
{
    Zip zip = {};
    Zip directory = {};
    for (size_t index = 0; index < count; index++) {
        const Member *const member = &members[index];
        const ByteBuffer dump = filling_dump(member->value);
        const ByteSpan content = member->text != nullptr
                                     ? (ByteSpan){(const uint8_t *)member->text, strlen(member->text)}
                                     : (ByteSpan){dump.data, dump.size};
        put_bytes(&directory, "PK\1\2\0", 6);
        put_description(&directory, member, content);
        directory.size += 10;
        put_number(&directory, zip.size, 4);
        put_bytes(&directory, member->name, strlen(member->name));

        put_bytes(&zip, "PK\3\4", 4);
        put_description(&zip, member, content);
        put_bytes(&zip, member->name, strlen(member->name));
        put_bytes(&zip, content.data, content.size);
        free(dump.data);
    }
    const size_t directory_at = zip.size;
    put_bytes(&zip, directory.bytes, directory.size);
    put_bytes(&zip, "PK\5\6\0\0\0", 8);
    put_number(&zip, count, 2);
    put_number(&zip, count, 2);
    put_number(&zip, directory.size, 4);
    put_number(&zip, directory_at, 6);
    return zip;
}

#define zip_of(...) make_zip((const Member[]){__VA_ARGS__}, COUNT_OF(((const Member[]){__VA_ARGS__})))

static Gereplay *open_zip(Zip zip, const char *member)
{
    return open_bytes((ByteBuffer){zip.bytes, zip.size}, &(GereplayOptions){.zip_member = member});
}

static void refuse(Zip zip, const char *cause)
{
    assert_refused(zip.bytes, zip.size, nullptr, cause);
}

static void the_dump_is_found_by_content_among_clutter([[maybe_unused]] void **state)
{
    Gereplay *const replay =
        open_zip(zip_of({.name = "frames/", .text = ""}, {.name = "frames/capture.txt", .value = 7},
                        {.name = "notes.ppdmp", .text = "some notes"},
                        {.name = "logs.tar.zst", .text = "\x28\xB5\x2F\xFD...."},
                        {.name = "__MACOSX/frames/._capture.ppdmp", .value = 9}),
                 nullptr);
    assert_null(replay_notice(replay));
    assert_int_equal(first_byte(replay), 7);
}

static void the_last_dump_is_used_unless_one_is_named([[maybe_unused]] void **state)
{
    const Zip zip = zip_of({.name = "old/b.ppdmp", .value = 1}, {.name = "c\033.ppdmp", .value = 2},
                           {.name = "a.ppdmp", .value = 3});
    Gereplay *const replay = open_zip(zip, nullptr);
    assert_mentions(replay_notice(replay), "\"old/b.ppdmp\", \"c?.ppdmp\"");
    assert_int_equal(first_byte(replay), 3);
    assert_int_equal(first_byte(open_zip(zip, "old/b.ppdmp")), 1);
    assert_int_equal(first_byte(open_zip(zip, "b.ppdmp")), 1);
    assert_refused(zip.bytes, zip.size, &(GereplayOptions){.zip_member = "d"}, "\"c?.ppdmp\", \"a.ppdmp\"");
}

static void a_ps1_dump_is_found_too([[maybe_unused]] void **state)
{
    Gereplay *const replay = open_zip(zip_of({.name = "frame", .text = "PSXGPUDUMPv1r1\1\1"}), nullptr);
    assert_string_equal(gereplay_console(replay), "ps1");
    gereplay_close(replay);
}

static void faulty_zips_are_refused_with_the_cause([[maybe_unused]] void **state)
{
    refuse(make_zip(nullptr, 0), "no dump");
    refuse(zip_of({.name = "notes.txt", .text = "some notes"}), "holds no dump");
    refuse(zip_of({.name = "a.ppdmp", .checksum_error = 1}), "a.ppdmp: damaged: its checksum is wrong");
    refuse(zip_of({.name = "a.ppdmp", .text = "PPSSPPGE\6"}), "a.ppdmp: cut short");
    refuse(zip_of({.name = "a.ppdmp", .method = 14}), "method 14");
    refuse(zip_of({.name = "a.ppdmp", .claimed_size = 0x7FFFFFFF}), "limit is 1 GiB");
    refuse(zip_of({.name = "a.ppdmp", .claimed_size = 0x3FFFFFFF}), "cannot give");
    refuse(zip_of({.name = "a.ppdmp", .claimed_size = 1000}), "should unpack to 1000 bytes");
    refuse(zip_of({.name = "secret", .flags = 1}), "encrypted");
    refuse(zip_of({.name = "a.ppdmp"}, {.name = "b.ppdmp", .flags = 1}), "b.ppdmp: it is encrypted");

    Zip cut = zip_of({.name = "a.ppdmp"});
    cut.size -= 30;
    refuse(cut, "cut short");
}

static void a_damaged_zip_never_gives_other_bytes([[maybe_unused]] void **state)
{
    Random random = {2};
    const Zip whole = zip_of({.name = "notes.txt", .text = "some notes"}, {.name = "a.ppdmp", .value = 7});
    for (uint32_t round = 0; round < 1000; round++) {
        Zip zip = whole;
        const uint32_t place = random_below(&random, (uint32_t)zip.size);
        zip.bytes[place] = (uint8_t)random_bits(&random);
        Error error;
        Gereplay *const replay = gereplay_open_memory(zip.bytes, zip.size, "race", nullptr, &error);
        if (replay != nullptr) {
            assert_int_equal(first_byte(replay), 7);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_dump_is_found_by_content_among_clutter),
        cmocka_unit_test(the_last_dump_is_used_unless_one_is_named),
        cmocka_unit_test(a_ps1_dump_is_found_too),
        cmocka_unit_test(faulty_zips_are_refused_with_the_cause),
        cmocka_unit_test(a_damaged_zip_never_gives_other_bytes),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
