#include "replay/psp/list.h"

enum {
    ADDRESS_MASK = 0x0FFFFFFF,
};

typedef enum {
    SIGNAL_HANDLER_WAIT = 0x01,
    SIGNAL_HANDLER_CONTINUE = 0x02,
    SIGNAL_PAUSE = 0x03,
    SIGNAL_SYNC = 0x08,
    SIGNAL_JUMP = 0x10,
    SIGNAL_CALL = 0x11,
    SIGNAL_RETURN = 0x12,
    SIGNAL_RELATIVE_JUMP = 0x13,
    SIGNAL_RELATIVE_CALL = 0x14,
    SIGNAL_OFFSET_JUMP = 0x15,
    SIGNAL_OFFSET_CALL = 0x16,
} SignalKind;

void list_start(ListWalker *walker, uint32_t address)
{
    memset(walker, 0, sizeof *walker);
    walker->flow.context.next.address = address & ADDRESS_MASK;
    walker->lowest_address = address & ADDRESS_MASK;
}

static uint32_t relative_address(const ListContext *context, uint32_t value)
{
    const uint32_t high_bits = field_of(context->base, FIELD_BASE_ADDRESS_HIGH) << 24;
    return (context->next.offset + (high_bits | value)) & ADDRESS_MASK;
}

/* ---- Jumps and calls ---- */

/* Brent's method: compare with a landmark that moves up after 1, 2, 4, ... jumps. */
static bool is_looping(ListWalker *walker)
{
    if (walker->has_landmark && memcmp(&walker->flow, &walker->landmark, sizeof walker->flow) == 0) {
        return true;
    }
    walker->jumps++;
    if ((walker->jumps & (walker->jumps - 1)) == 0) {
        walker->landmark = walker->flow;
        walker->has_landmark = true;
    }
    return false;
}

static RunStatus jump(ListWalker *walker, Run *run, uint32_t target)
{
    const uint32_t from = walker->flow.context.next.address - 4;
    if (memory_area(target) == AREA_INVALID) {
        error_set(run->error,
                  "the command at 0x%08X leads to the invalid address 0x%08X; check the list's address, "
                  "and that it sets BASE",
                  from, target);
        return RUN_FAILED;
    }
    walker->flow.context.next.address = target & ADDRESS_MASK;
    walker->lowest_address = min_u32(walker->lowest_address, target & ADDRESS_MASK);
    walker->highest_address = max_u32(walker->highest_address, from);
    if (is_looping(walker)) {
        error_set(run->error,
                  "the list would pass the limit of 100 million commands without ending: it loops through "
                  "0x%08X for ever; it needs FINISH and END",
                  target);
        return RUN_FAILED;
    }
    return RUN_GOING;
}

/* A call that finds the stack full is skipped, and games rely on that. */
static RunStatus call(ListWalker *walker, Run *run, uint32_t target)
{
    ListContext *const context = &walker->flow.context;
    if (context->depth == CALL_STACK_DEPTH) {
        return RUN_GOING;
    }
    context->returns[context->depth++] = context->next;
    return jump(walker, run, target);
}

static void return_from_call(ListContext *context, Ge *ge)
{
    if (context->depth == 0) {
        ge_warn(ge, WARNING_LIST_FLOW);
        return;
    }
    context->next = context->returns[--context->depth];
    context->returns[context->depth] = (ListPlace){};
}

/* ---- Signals, which the driver carries out ---- */

static RunStatus signal_call(ListWalker *walker, Run *run, uint32_t target)
{
    ListFlow *const flow = &walker->flow;
    if (flow->signal_depth == MAX_SIGNAL_CALLS) {
        error_set(run->error, "the signal at 0x%08X nests more than %d calls; the list probably calls itself",
                  flow->context.next.address - 8, MAX_SIGNAL_CALLS);
        return RUN_FAILED;
    }
    flow->signal_returns[flow->signal_depth++] = flow->context;
    flow->context = (ListContext){.next = flow->context.next, .base = flow->context.base};
    return jump(walker, run, target);
}

static void signal_return(ListFlow *flow, Ge *ge)
{
    if (flow->signal_depth == 0) {
        ge_warn(ge, WARNING_LIST_FLOW);
        return;
    }
    flow->context = flow->signal_returns[--flow->signal_depth];
    flow->signal_returns[flow->signal_depth] = (ListContext){};
    ge_command(ge, command_word(GE_BASE, flow->context.base));
}

static RunStatus follow_signal(ListWalker *walker, Run *run, uint32_t signal, uint32_t end)
{
    const ListPlace next = walker->flow.context.next;
    const uint32_t signal_address = next.address - 8;
    const uint32_t argument =
        (field_of(signal, FIELD_SIGNAL_ARGUMENT) << 16 | field_of(end, FIELD_END_ARGUMENT)) & ~3U;
    switch (field_of(signal, FIELD_SIGNAL_KIND)) {
    case SIGNAL_HANDLER_WAIT:
    case SIGNAL_HANDLER_CONTINUE:
        return RUN_GOING; /* a handler is game code, and a replay has no CPU */
    case SIGNAL_PAUSE:
    case SIGNAL_SYNC:
        walker->flow.finishes_to_pass = 1;
        return RUN_GOING;
    case SIGNAL_JUMP:
        return jump(walker, run, argument);
    case SIGNAL_CALL:
        return signal_call(walker, run, argument);
    case SIGNAL_RETURN:
        signal_return(&walker->flow, run->ge);
        return RUN_GOING;
    case SIGNAL_RELATIVE_JUMP:
        return jump(walker, run, argument + signal_address);
    case SIGNAL_RELATIVE_CALL:
        return signal_call(walker, run, argument + signal_address);
    case SIGNAL_OFFSET_JUMP:
        ge_warn(run->ge, WARNING_LIST_FLOW);
        return jump(walker, run, argument + next.offset);
    case SIGNAL_OFFSET_CALL:
        ge_warn(run->ge, WARNING_LIST_FLOW);
        return signal_call(walker, run, argument + next.offset);
    default:
        ge_warn(run->ge, WARNING_LIST_FLOW);
        return RUN_GOING;
    }
}

/* END interrupts the CPU, and the driver looks at the word that lies before it. */
static RunStatus follow_end(ListWalker *walker, Run *run, uint32_t end)
{
    uint8_t bytes[4];
    memory_read(ge_memory(run->ge), walker->flow.context.next.address - 8, bytes, sizeof bytes);
    const uint32_t before = read_u32(bytes);
    if (word_command(before) == GE_SIGNAL) {
        return follow_signal(walker, run, before, end);
    }
    if (word_command(before) != GE_FINISH) {
        ge_warn(run->ge, WARNING_LIST_FLOW);
        return RUN_GOING;
    }
    if (walker->flow.finishes_to_pass == 0) {
        return RUN_FINISHED;
    }
    walker->flow.finishes_to_pass = 0;
    return RUN_GOING;
}

/* ---- Words ---- */

/* Errs toward true, by taking every pixel for four bytes. A list in VRAM never has a landmark. */
static bool transfer_may_rewrite_list(const ListWalker *walker, const uint32_t *registers)
{
    const uint32_t address = read_field(registers, FIELD_DESTINATION_ADDRESS_HIGH) << 24 |
                             read_field(registers, FIELD_DESTINATION_ADDRESS);
    const uint32_t last_x =
        read_field(registers, FIELD_DESTINATION_X) + read_field(registers, FIELD_TRANSFER_LAST_COLUMN);
    const uint32_t last_y =
        read_field(registers, FIELD_DESTINATION_Y) + read_field(registers, FIELD_TRANSFER_LAST_ROW);
    const uint32_t start = address & ADDRESS_MASK;
    const uint32_t end = start + 4 * (last_y * read_field(registers, FIELD_DESTINATION_STRIDE) + last_x + 1);
    const uint32_t last_fetched = max_u32(walker->highest_address, walker->flow.context.next.address);
    return start <= last_fetched && end >= walker->lowest_address;
}

/* The GE has already stored the word's value, and done whatever else it does. */
static RunStatus steer(ListWalker *walker, Run *run, uint32_t word)
{
    ListContext *const context = &walker->flow.context;
    switch (word_command(word)) {
    case GE_VADDR:
        ge_point_vertices(run->ge, relative_address(context, field_of(word, FIELD_VERTEX_ADDRESS)));
        break;
    case GE_IADDR:
        ge_point_indices(run->ge, relative_address(context, field_of(word, FIELD_INDEX_ADDRESS)));
        break;
    case GE_BOUNDINGBOX:
        ge_warn(run->ge, WARNING_LIST_FLOW);
        walker->has_landmark = false;
        break;
    case GE_JUMP:
        return jump(walker, run, relative_address(context, field_of(word, FIELD_JUMP_ADDRESS)));
    case GE_BJUMP:
        ge_warn(run->ge, WARNING_LIST_FLOW);
        if (ge_box_is_visible(run->ge)) {
            break;
        }
        return jump(walker, run, relative_address(context, field_of(word, FIELD_BJUMP_ADDRESS)));
    case GE_CALL:
        return call(walker, run, relative_address(context, field_of(word, FIELD_CALL_ADDRESS)));
    case GE_RET:
        return_from_call(context, run->ge);
        break;
    case GE_END:
        return follow_end(walker, run, word);
    case GE_BASE:
        context->base = word & COMMAND_VALUE_MASK;
        break;
    case GE_OFFSETADDR:
        context->next.offset = field_of(word, FIELD_ADDRESS_OFFSET) << 8;
        break;
    case GE_ORIGIN:
        context->next.offset = context->next.address - 4;
        break;
    case GE_TRXKICK:
        walker->has_landmark &= !transfer_may_rewrite_list(walker, ge_registers(run->ge));
        break;
    default:
        break;
    }
    return RUN_GOING;
}

static bool fetch(ListWalker *walker, const Memory *memory, uint32_t *word, Error *error)
{
    const uint32_t address = walker->flow.context.next.address;
    if (walker->commands == MAX_LIST_COMMANDS) {
        return error_set(
            error,
            "the list has run the limit of 100 million commands without ending, and is at 0x%08X; "
            "it needs FINISH and END",
            address);
    }
    if (address - RAM_ADDRESS < RAM_BYTES) {
        *word = read_u32(memory->ram + (address - RAM_ADDRESS));
    } else {
        uint8_t bytes[4];
        if (!memory_read(memory, address, bytes, sizeof bytes)) {
            return error_set(error,
                             "the list runs on to the invalid address 0x%08X without FINISH and END; check "
                             "its address",
                             address);
        }
        *word = read_u32(bytes);
        walker->has_landmark = false; /* a list in VRAM can be drawn over */
    }
    walker->commands++;
    walker->flow.context.next.address = address + 4;
    return true;
}

RunStatus list_run(ListWalker *walker, Run *run)
{
    const Memory *const memory = ge_memory(run->ge);
    RunStatus status = RUN_GOING;
    while (status == RUN_GOING) {
        uint32_t word = 0;
        if (!fetch(walker, memory, &word, run->error)) {
            return RUN_FAILED;
        }
        word = run_word(run, word);
        if (is_draw_command(word_command(word))) {
            status = run_draw_word(run, word);
        } else {
            ge_command(run->ge, word);
            status = steer(walker, run, word);
        }
        if (status == RUN_GOING && walker->commands % STEPS_BETWEEN_CHECKS == 0) {
            status = run_step(run, STEPS_BETWEEN_CHECKS);
        }
    }
    return status;
}
