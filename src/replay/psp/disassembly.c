#include "replay/psp/disassembly.h"

#include "ge/formats.h"
#include "ge/names.h"
#include "replay/psp/machine.h"

static void word_heard(void *context, uint32_t word)
{
    const CommandSink *const sink = context;
    const Command command = word_command(word);
    const char *const mnemonic = command_mnemonic(command);
    const NamedFields named = command_fields(command);
    CommandLine line = {};
    command_line_add(&line, "%08X  %-*s", word, named.count > 0 ? MNEMONIC_COLUMNS : 0,
                     mnemonic != nullptr ? mnemonic : "(unknown)");
    for (size_t i = 0; i < named.count; i++) {
        char name[FIELD_NAME_BYTES];
        char value[FIELD_TEXT_BYTES];
        field_name(&named.fields[i], name);
        field_text(word, named.fields[i].field, value);
        command_line_add(&line, " %s=%s", name, value);
    }
    sink->take(sink->context, &line, is_draw_command(command));
}

static const char *record_name(RecordType type)
{
    static const char *const names[RECORD_TYPE_END] = {
        [RECORD_STATE] = "state",
        [RECORD_VERTICES] = "vertices",
        [RECORD_INDICES] = "indices",
        [RECORD_PALETTE] = "palette",
        [RECORD_TRANSFER_SOURCE] = "transfer-source",
        [RECORD_FILL] = "fill",
        [RECORD_COPY_TARGET] = "copy-target",
        [RECORD_COPY_DATA] = "copy-data",
        [RECORD_DISPLAY] = "display",
        [RECORD_PALETTE_ADDRESS] = "palette-address",
        [RECORD_TRANSLATION] = "translation",
        [RECORD_TEXTURE] = "texture",
        [RECORD_VRAM_TEXTURE] = "vram-texture",
    };
    return names[type];
}

static void add_record_details(CommandLine *line, const Record *record)
{
    switch (record->type) {
    case RECORD_FILL:
        command_line_add(line, " address=0x%08X value=0x%02X bytes=%u", record_word(record, 0),
                         record_word(record, 1) & UINT8_MAX, record_word(record, 2));
        break;
    case RECORD_COPY_TARGET:
    case RECORD_PALETTE_ADDRESS:
        command_line_add(line, " address=0x%08X", record_word(record, 0));
        break;
    case RECORD_DISPLAY:
        command_line_add(
            line, " address=0x%08X stride=%u format=%s", record_word(record, 0), record_word(record, 1),
            record_word(record, 2) <= PIXEL_8888 ? value_name(KIND_PIXEL_FORMAT, record_word(record, 2))
                                                 : "invalid");
        break;
    case RECORD_TRANSLATION:
        command_line_add(line, " value=0x%X", record_word(record, 0));
        break;
    case RECORD_VRAM_TEXTURE:
        command_line_add(line, " level=%u address=0x%08X buffer_width=%u bytes=%zu", record->level,
                         record_word(record, 0), record_word(record, 1),
                         record->payload.size - VRAM_TEXTURE_HEADER_BYTES);
        break;
    case RECORD_TEXTURE:
        command_line_add(line, " level=%u offset=0x%X bytes=%zu", record->level, record->offset,
                         record->payload.size);
        break;
    default:
        command_line_add(line, " offset=0x%X bytes=%zu", record->offset, record->payload.size);
        break;
    }
}

static void record_heard(void *context, const Record *record)
{
    const CommandSink *const sink = context;
    CommandLine line = {};
    command_line_add(&line, "record    %-*s", MNEMONIC_COLUMNS, record_name(record->type));
    add_record_details(&line, record);
    sink->take(sink->context, &line, false);
}

void psp_list_commands(void *machine, CommandSink *sink)
{
    ((PspMachine *)machine)->tap.listener =
        sink != nullptr ? (PspListener){sink, word_heard, record_heard} : (PspListener){};
}
