#include "dump/opening.h"
#include "support/random.h"

#include <snappy-c.h>
#include <zstd.h>

enum {
    FILE_BYTES = 4096,
    COUNTS_AT = 24, /* from version 4 */
};

typedef struct {
    uint8_t bytes[FILE_BYTES];
    size_t size;
} File;

static void put_u32(File *file, uint32_t value)
{
    write_u32(file->bytes + file->size, value);
    file->size += 4;
}

static void put_block(File *file, uint32_t version, const void *bytes, size_t size)
{
    char *const packed = (char *)file->bytes + file->size + 4;
    size_t packed_size = FILE_BYTES / 4;
    if (version >= 5) {
        packed_size = ZSTD_compress(packed, packed_size, bytes, size, 1);
    } else {
        assert_int_equal(snappy_compress(bytes, size, packed, &packed_size), SNAPPY_OK);
    }
    put_u32(file, (uint32_t)packed_size);
    file->size += packed_size;
}

/* One record, and 13 bytes of data: a Fill of four 0x5A bytes, from the odd offset 1. */
static File one_record(uint32_t version, uint8_t type, uint32_t size, uint32_t offset)
{
    static const uint8_t data[13] = {0xEE, 0, 0, 0, 4, 0x5A, 0, 0, 0, 4, 0, 0, 0};
    uint8_t entry[9] = {type};
    write_u32(entry + 1, size);
    write_u32(entry + 5, offset);
    File file = {"PPSSPPGE....NPJH50426", 8};
    put_u32(&file, version);
    file.size += version >= 4 ? 12 : 0;
    put_u32(&file, 1);
    put_u32(&file, sizeof data);
    put_block(&file, version, entry, sizeof entry);
    put_block(&file, version, data, sizeof data);
    return file;
}

static File valid_file(uint32_t version)
{
    return one_record(version, RECORD_FILL, 12, 1);
}

static void refuse(File file, const char *cause)
{
    assert_refused(file.bytes, file.size, nullptr, cause);
}

static void versions_2_to_6_replay_and_trailing_bytes_are_ignored([[maybe_unused]] void **state)
{
    for (uint32_t version = 2; version <= 6; version++) {
        File file = valid_file(version);
        assert_int_equal(first_byte(open_bytes((ByteBuffer){file.bytes, file.size + 7}, nullptr)), 0x5A);

        Ppdmp dump;
        Error error;
        assert_true(ppdmp_load((ByteSpan){file.bytes, file.size}, 0, &dump, &error));
        assert_string_equal(dump.disc_id, version >= 4 ? "NPJH50426" : "");
        ppdmp_free(&dump);
    }
    refuse(valid_file(1), "version 1");
    refuse(valid_file(7), "version 7");
}

static void a_file_cut_anywhere_is_called_cut_short([[maybe_unused]] void **state)
{
    for (uint32_t version = 2; version <= 6; version++) {
        const File file = valid_file(version);
        for (size_t size = 1; size < file.size; size++) {
            assert_refused(file.bytes, size, nullptr, "cut short");
        }
    }
    File file = valid_file(4); /* Snappy adds two bytes to a short block */
    file.size -= 5;
    refuse(file, "its data block needs 15 bytes but 10 remain");
}

static void records_are_checked([[maybe_unused]] void **state)
{
    refuse(one_record(6, RECORD_FILL, 12, 2), "needs a data block of 14 bytes but it has 13");
    refuse(one_record(6, RECORD_VERTICES, 0xFFFFFFFF, 2), "needs a data block of 4294967297 bytes");
    refuse(one_record(6, RECORD_FILL, 11, 1), "needs 12 bytes but has 11");
    refuse(one_record(6, RECORD_STATE, 13, 0), "needs 2048 bytes");
    refuse(one_record(6, RECORD_VRAM_TEXTURE + 7, 13, 0), "needs 16 bytes");
    for (uint32_t type = 0x0C; type <= 0xFF; type = type == 0x0F ? 0x20 : type + 1) {
        refuse(one_record(6, (uint8_t)type, 12, 1), "unknown type");
    }
}

static void claimed_sizes_are_checked_before_unpacking([[maybe_unused]] void **state)
{
    for (uint32_t version = 4; version <= 6; version++) {
        File file = valid_file(version);
        write_u32(file.bytes + COUNTS_AT + 4, 500000000);
        refuse(file, "should unpack to 500000000 bytes but gives 13");
        write_u32(file.bytes + COUNTS_AT + 4, 1U << 30);
        refuse(file, "limit is 1 GiB");
        file = valid_file(version);
        write_u32(file.bytes + COUNTS_AT, 477218589); /* times 9, it wraps to 5 in 32 bits */
        refuse(file, "limit is 1 GiB");
    }
    File file = valid_file(4);
    write_u32(file.bytes + COUNTS_AT + 4, 0xFFFFFFF);
    write_u32(file.bytes + file.size - 15, 0x7FFFFFFF); /* Snappy's own length agrees */
    refuse(file, "which 15 cannot give");
}

static void foreign_files_are_named([[maybe_unused]] void **state)
{
    assert_refused("", 0, nullptr, "empty");
    assert_refused("\xFF\xD8\xFF\xE0", 4, nullptr, "JPEG");
    assert_refused("7z\xBC\xAF\x27\x1C", 6, nullptr, "7z");
    assert_refused("Rar!\x1A\x07\x01", 7, nullptr, "RAR");
    assert_refused("\x89PNG\r\n", 6, nullptr, "--compare");
    assert_refused("some notes", 10, nullptr, "not a dump");
}

static void a_damaged_file_replays_or_is_refused_by_name([[maybe_unused]] void **state)
{
    Random random = {1};
    uint32_t refusals = 0;
    for (uint32_t round = 0; round < 1000; round++) {
        File file = valid_file(2 + round % 5);
        const uint32_t place = random_below(&random, (uint32_t)file.size);
        file.bytes[place] = (uint8_t)random_bits(&random);
        Error error;
        Gereplay *const replay = gereplay_open_memory(file.bytes, file.size, "race", nullptr, &error);
        if (replay != nullptr) {
            first_byte(replay);
        } else {
            assert_memory_equal(error.message, "race: ", 6);
            refusals++;
        }
    }
    assert_in_range(refusals, 500, 950);
}

static void written_records_read_back_and_share_payloads([[maybe_unused]] void **state)
{
    PpdmpWriter writer = {.disc_id = "ULUS10041"};
    for (uint32_t i = 0; i < 3000; i++) {
        add_numbers(&writer, RECORD_TEXTURE + i % 8, i % 1000);
    }
    const ByteBuffer file = encode(&writer);
    Ppdmp dump;
    Error error;
    assert_true(ppdmp_load((ByteSpan){file.data, file.size}, 64, &dump, &error));
    assert_string_equal(dump.disc_id, "ULUS10041");
    assert_int_equal(dump.record_count, 3000);
    assert_int_equal(dump.data_size, 999 * 16 + 4);
    for (uint32_t i = 0; i < 3000; i++) {
        const Record record = ppdmp_record(&dump, i);
        assert_int_equal(record.type, RECORD_TEXTURE);
        assert_int_equal(record.level, i % 8);
        assert_int_equal(record_word(&record, 0), i % 1000);
    }
    assert_memory_equal(dump.data + dump.data_size, (uint8_t[64]){0}, 64);
    ppdmp_free(&dump);
    free(file.data);
}

static void a_dump_of_nothing_is_valid([[maybe_unused]] void **state)
{
    const ByteBuffer file = encode(&(PpdmpWriter){});
    assert_int_equal(first_byte(open_bytes(file, nullptr)), 0);
    free(file.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(versions_2_to_6_replay_and_trailing_bytes_are_ignored),
        cmocka_unit_test(a_file_cut_anywhere_is_called_cut_short),
        cmocka_unit_test(records_are_checked),
        cmocka_unit_test(claimed_sizes_are_checked_before_unpacking),
        cmocka_unit_test(foreign_files_are_named),
        cmocka_unit_test(a_damaged_file_replays_or_is_refused_by_name),
        cmocka_unit_test(written_records_read_back_and_share_payloads),
        cmocka_unit_test(a_dump_of_nothing_is_valid),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
