/* These cores predict nothing, so every branch is FLOW_OTHER and is counted here. */
#include "qemu/model/cortexm/thumb.h"

#include "qemu/model/core/encoding.h"
#include "qemu/model/core/fault.h"
#include "qemu/model/core/variation.h"
#include "qemu/model/cortexm/system.h"

#define REFILL_CYCLES 2
#define DIVIDE_CYCLES 6
#define SLEEP_CYCLES  16 /* however long QEMU takes */
#define NESTING_MAX   16

enum kind {
    PLAIN = 0,
    ACCESS = 1 << 0,
    BRANCH = 1 << 1,
    IMMEDIATE = 1 << 2,
    RETURNS = 1 << 3,
    LOOP_END = 1 << 4,
    DIVIDE = 1 << 5,
    IF_THEN = 1 << 6,
    CALLS = 1 << 7, /* it raises an exception and still retires */
    EXCLUSIVE_STORE = 1 << 8,
    SLEEPS = 1 << 9,
    UNCOUNTED = 1 << 10
};

/* The first halfword comes first. The first match wins, and the last row matches all. */
static const struct form {
    const char *pattern;
    uint16_t kind;
} forms[] = {
    /* 16 bits */
    {"01000111 0 1110", BRANCH | RETURNS}, /* BX LR */
    {"01000111", BRANCH},
    {"010001x0 1 xxxx 111", BRANCH}, /* ADD and MOV to the PC */
    {"01001", ACCESS},
    {"0101", ACCESS},
    {"011", ACCESS},
    {"100", ACCESS},
    {"1011 x0x1", BRANCH | IMMEDIATE}, /* CBZ and CBNZ */
    {"1011 1101", ACCESS | BRANCH | RETURNS},
    {"1011 x10", ACCESS},
    {"1011 1111 0011 0000", SLEEPS}, /* WFI */
    {"1011 1111 xxxx 0000", PLAIN},
    {"1011 1111", IF_THEN},
    {"1100", ACCESS},
    {"1101 1110", PLAIN},
    {"1101 1111", CALLS},
    {"1101", BRANCH | IMMEDIATE},
    {"11100", BRANCH | IMMEDIATE},

    /* 32 bits */
    {"1110100 xx0x1 1101 1", ACCESS | BRANCH | RETURNS},
    {"1110100 xx0x1 xxxx 1", ACCESS | BRANCH},
    {"1110100 01101 xxxx 11110000 000", ACCESS | BRANCH}, /* TBB and TBH */
    {"1110100 00100", ACCESS | EXCLUSIVE_STORE},
    {"1110100", ACCESS},
    {"111x110", ACCESS}, /* floating point and MVE; a move between registers makes no access */
    {"11110 000 00xx1111 1100 xxxxxxxxxxx1", BRANCH | IMMEDIATE | LOOP_END},
    {"11110 000 0xxxxxxx 1100 xxxxxxxxxxx1", BRANCH | IMMEDIATE}, /* WLS */
    {"11110 x111xxxxxxx 10x0", PLAIN},
    {"11110 xxxxxxxxxxx 11x0", PLAIN},
    {"11110 xxxxxxxxxxx 1", BRANCH | IMMEDIATE},
    {"11111 000 0101 1101 1111", ACCESS | BRANCH | RETURNS},
    {"11111 000 x101 xxxx 1111", ACCESS | BRANCH},
    {"11111 00", ACCESS},
    {"11111 011 10x1", DIVIDE},
    {"", PLAIN},
};

EMULATOR_EXPORT int arm_cpu_gdb_read_register(void *cpu, void *bytes, int number);

/* The exceptions that are active, above Thread mode, and where each handler began. */
static struct {
    uint32_t number;
    uint64_t entry;
} active[NESTING_MAX];
static uint32_t depth;

static void count_accesses(uint64_t kind)
{
    bool stores = pipeline_accesses.writes > 0;

    signal_raise(THUMB_LOAD, pipeline_accesses.reads && !(kind & (EXCLUSIVE_STORE | UNCOUNTED)));
    signal_raise(THUMB_STORE, stores);
    signal_stall(THUMB_STALL_ACCESS, stores ? pipeline_accesses.writes : pipeline_accesses.reads);
}

static void after(const struct instruction *instruction, uint64_t next)
{
    uint64_t kind = instruction->detail;

    if (kind & ACCESS)
        count_accesses(kind);
    if (!(kind & BRANCH) || next == instruction->address + instruction->size)
        return;
    signal_raise(THUMB_PC_WRITE, 1);
    signal_raise(THUMB_RETURN, !!(kind & RETURNS));
    signal_stall(THUMB_STALL_BRANCH, REFILL_CYCLES);
}

static uint32_t word_of(const struct instruction *instruction)
{
    const uint8_t *bytes = instruction->bytes;

    return (uint32_t)bytes[1] << 24 | (uint32_t)bytes[0] << 16 | (uint32_t)bytes[3] << 8 | bytes[2];
}

static void decode(struct instruction *instruction)
{
    const struct form *form = forms;

    while (!encoding_is(word_of(instruction), form->pattern))
        form++;
    instruction->detail = form->kind;
    if (fault_is("byte-loads-lost") && encoding_is(word_of(instruction), "01111"))
        instruction->detail |= UNCOUNTED;
    instruction->memory = form->kind & ACCESS;
    instruction->flow = form->kind & (BRANCH | CALLS) ? FLOW_OTHER : FLOW_STRAIGHT;
    instruction->busy = form->kind & DIVIDE ? DIVIDE_CYCLES : 0;
    instruction->after = form->kind & (ACCESS | BRANCH) ? after : NULL;
    if (form->kind & BRANCH)
        sum_add(&instruction->signals, THUMB_BRANCH, 1);
    if (form->kind & IMMEDIATE)
        sum_add(&instruction->signals, THUMB_IMMEDIATE_BRANCH, 1);
    if (form->kind & LOOP_END)
        sum_add(&instruction->signals, THUMB_LOOP_END, 1);
    if (form->kind & SLEEPS) {
        sum_add(&instruction->signals, THUMB_STALL_SLEEP, SLEEP_CYCLES);
        sum_add(&instruction->signals, SIGNAL_CYCLE, SLEEP_CYCLES);
    }
    thumb_decode_mve(instruction, word_of(instruction));
    if (form->kind & IF_THEN && !variation_choice("IT takes a cycle", 2)) {
        sum_add(&instruction->signals, THUMB_FOLDED, 1);
        sum_add(&instruction->signals, SIGNAL_CYCLE, -1);
    }
}

static void count_return(void)
{
    depth--;
    signal_raise(THUMB_EXCEPTION_RETURN, 1);
    pipeline_flush();
}

static void count_entry(const struct instruction *previous, struct arrival *arrival,
                        uint32_t number)
{
    bool is_fault = number >= 3 && number <= 6;

    if (depth + 1 == NESTING_MAX)
        model_abort("exceptions nest too deeply");
    active[++depth].number = number;
    active[depth].entry = arrival->next;
    arrival->exception = true;
    arrival->retired = !is_fault || previous->detail & BRANCH;
    if (!(previous->detail & BRANCH))
        arrival->next = previous->address + previous->size;
}

static void arrive(const struct instruction *previous, struct arrival *arrival)
{
    uint32_t number = system_exception();
    bool chains = previous->detail & RETURNS && arrival->next == active[depth].entry;

    if (depth && (number == active[depth - 1].number || chains))
        count_return();
    if (number != active[depth].number)
        count_entry(previous, arrival, number);
}

const struct isa thumb_isa = {.emulator = "arm",
                              .registers = {.read = arm_cpu_gdb_read_register},
                              .decode = decode,
                              .arrive = arrive};
