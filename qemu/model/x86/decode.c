/* Classifies x86 instructions. QEMU gives each one's length, so operands need no parsing. */
#include <string.h>

#include "qemu/model/core/fault.h"
#include "qemu/model/x86/x86.h"

#define DIVIDE_CYCLES    24
#define MULTIPLY_CYCLES  3
#define SERIALISE_CYCLES 30

#define WITHIN(value, first, last) ((uint32_t)((value) - (first)) <= (uint32_t)((last) - (first)))

static bool is_prefix(uint8_t byte)
{
    static const uint8_t prefixes[] = {0x26, 0x2e, 0x36, 0x3e, 0x64, 0x65,
                                       0x66, 0x67, 0xf0, 0xf2, 0xf3};

    /* Outside long mode 4x is INC or DEC, and so the last byte, where no prefix is looked for. */
    return WITHIN(byte, 0x40, 0x4f) || memchr(prefixes, byte, sizeof(prefixes));
}

static const uint8_t *take_vex(const uint8_t *byte, struct x86_opcode *opcode)
{
    static const uint8_t prefixes[] = {0, 0x66, 0xf3, 0xf2};
    bool three_bytes = *byte++ == 0xc4;

    opcode->map = three_bytes ? *byte++ & 0x3 : 1;
    opcode->prefix = prefixes[*byte & 0x3];
    opcode->wide = *byte & 0x4;
    return byte + 1;
}

static struct x86_opcode take_apart(const struct instruction *instruction)
{
    const uint8_t *byte = instruction->bytes;
    const uint8_t *last = byte + instruction->size - 1;
    struct x86_opcode opcode = {0};

    for (; byte < last && is_prefix(*byte); byte++) {
        opcode.locked |= *byte == 0xf0;
        if (*byte == 0xf2 || *byte == 0xf3 || (*byte == 0x66 && !opcode.prefix))
            opcode.prefix = *byte;
    }
    if (last - byte >= 2 && (*byte == 0xc4 || *byte == 0xc5)) {
        byte = take_vex(byte, &opcode);
    } else if (byte < last && *byte == 0x0f) {
        byte++;
        opcode.map = *byte == 0x38 ? 2 : *byte == 0x3a ? 3 : 1;
        byte += opcode.map > 1;
    }
    opcode.code = *byte;
    if (byte < last) {
        opcode.group = byte[1] >> 3 & 0x7;
        opcode.addresses = byte[1] < 0xc0;
    }
    return opcode;
}

static void raises(struct instruction *instruction, enum x86_signal signal)
{
    sum_add(&instruction->signals, signal, 1);
}

/* The displacement ends the instruction. */
static void relative(struct instruction *instruction, enum flow flow, bool short_form)
{
    const uint8_t *end = instruction->bytes + instruction->size;
    int32_t displacement = end[-1] < 0x80 ? end[-1] : end[-1] - 0x100;

    if (!short_form && instruction->size > sizeof(displacement))
        memcpy(&displacement, end - sizeof(displacement), sizeof(displacement));
    instruction->flow = (uint8_t)flow;
    instruction->target = instruction->address + instruction->size + (uint64_t)displacement;
    instruction->memory = flow == FLOW_CALL;
}

static void far_transfer(struct instruction *instruction)
{
    instruction->flow = FLOW_OTHER;
    instruction->busy = SERIALISE_CYCLES;
    raises(instruction, X86_FAR);
}

static void multiply(struct instruction *instruction)
{
    instruction->busy = MULTIPLY_CYCLES;
    raises(instruction, X86_MULTIPLY);
}

static void modify(struct instruction *instruction, const struct x86_opcode *opcode, bool locked)
{
    if (!opcode->addresses)
        return;
    raises(instruction, X86_MODIFY);
    raises(instruction, X86_OPERATION);
    if (fault_is("modify-not-loads"))
        sum_add(&instruction->signals, SIGNAL_READER, -1);
    if (!locked)
        return;
    raises(instruction, X86_LOCKED);
    instruction->busy = SERIALISE_CYCLES;
    if (fault_is("lock-overcounts"))
        sum_add(&instruction->signals, SIGNAL_CONDITIONAL, 1);
}

static bool modifies(const struct x86_opcode *opcode)
{
    uint8_t code = opcode->code;

    if (opcode->map)
        return code == 0xb0 || code == 0xb1 || code == 0xc0 || code == 0xc1 || code == 0xab ||
               code == 0xb3 || code == 0xbb || (code == 0xc7 && opcode->group == 1);
    return (code < 0x38 && (code & 0x7) < 2) || (WITHIN(code, 0x80, 0x83) && opcode->group != 7) ||
           code == 0xc0 || code == 0xc1 || WITHIN(code, 0xd0, 0xd3) ||
           (WITHIN(code, 0xf6, 0xf7) && WITHIN(opcode->group, 2, 3)) ||
           (code >= 0xfe && opcode->group < 2);
}

static void decode_group_3(struct instruction *instruction, uint8_t group)
{
    if (group >= 6) {
        instruction->busy = DIVIDE_CYCLES;
        raises(instruction, X86_DIVIDE);
        sum_add(&instruction->signals, X86_DIVIDER_BUSY, DIVIDE_CYCLES);
    } else if (group >= 4) {
        multiply(instruction);
    }
}

static void decode_group_5(struct instruction *instruction, uint8_t group)
{
    if (group == 2) {
        instruction->flow = FLOW_INDIRECT_CALL;
        raises(instruction, X86_INDIRECT_CALL);
    } else if (group == 4) {
        instruction->flow = FLOW_INDIRECT_JUMP;
    } else if (group == 3 || group == 5) {
        far_transfer(instruction);
    }
    instruction->memory |= group == 2 || group == 6;
}

static void decode_transfer(struct instruction *instruction, uint8_t code)
{
    if (WITHIN(code, 0x70, 0x7f) || WITHIN(code, 0xe0, 0xe3))
        relative(instruction, FLOW_CONDITIONAL, true);
    else if (code == 0xe8)
        relative(instruction, FLOW_CALL, false);
    else if (code == 0xe9 || code == 0xeb)
        relative(instruction, FLOW_JUMP, code == 0xeb);
    else if (code == 0xc2 || code == 0xc3)
        instruction->flow = FLOW_RETURN;
    else if (WITHIN(code, 0xca, 0xcd) || code == 0xcf || code == 0x9a || code == 0xea)
        far_transfer(instruction);
}

static bool touches_memory_implicitly(uint8_t code)
{
    return WITHIN(code, 0x50, 0x61) || code == 0x68 || code == 0x6a || code == 0x8f ||
           WITHIN(code, 0x9c, 0x9d) || WITHIN(code, 0xa0, 0xa7) || WITHIN(code, 0xaa, 0xaf) ||
           WITHIN(code, 0xc2, 0xc3) || WITHIN(code, 0xc8, 0xcf);
}

static bool has_modrm(uint8_t code)
{
    return (code < 0x40 && (code & 0x7) < 4) || code == 0x63 || code == 0x69 || code == 0x6b ||
           (WITHIN(code, 0x80, 0x8f) && code != 0x8d) || WITHIN(code, 0xc0, 0xc1) ||
           WITHIN(code, 0xc6, 0xc7) || WITHIN(code, 0xd0, 0xd3) || WITHIN(code, 0xd8, 0xdf) ||
           WITHIN(code, 0xf6, 0xf7) || code >= 0xfe;
}

static void decode_one_byte(struct instruction *instruction, const struct x86_opcode *opcode)
{
    uint8_t code = opcode->code;

    instruction->memory = touches_memory_implicitly(code) || (has_modrm(code) && opcode->addresses);
    if (WITHIN(code, 0x86, 0x87))
        modify(instruction, opcode, true);
    else if (code == 0x90 && !opcode->prefix)
        raises(instruction, X86_NOP);
    else if (code == 0x8e || code == 0x07 || code == 0x17 || code == 0x1f)
        raises(instruction, X86_SEGMENT_LOAD);
    else if (code == 0x69 || code == 0x6b)
        multiply(instruction);
    else if (WITHIN(code, 0xe4, 0xe7) || WITHIN(code, 0xec, 0xef))
        raises(instruction, X86_PORT);
    else if (WITHIN(code, 0xd8, 0xdf))
        x86_decode_x87(instruction, opcode);
    else if (WITHIN(code, 0xf6, 0xf7))
        decode_group_3(instruction, opcode->group);
    else if (code == 0xff)
        decode_group_5(instruction, opcode->group);
    else
        decode_transfer(instruction, code);
}

static void drop_translations(const struct instruction *instruction, uint64_t next)
{
    (void)instruction, (void)next;
    memory_drop_translations();
}

/* CLFLUSH does nothing in QEMU, which leaves its address out of reach. */
static void drop_lines(const struct instruction *instruction, uint64_t next)
{
    (void)instruction, (void)next;
    memory_drop_data();
    memory_drop_code();
}

static void load_gates(const struct instruction *instruction, uint64_t next)
{
    (void)instruction, (void)next;
    x86_read_gates();
}

static void decode_system(struct instruction *instruction, const struct x86_opcode *opcode)
{
    uint8_t code = opcode->code;
    uint8_t group = opcode->addresses ? opcode->group : 0;

    if (code == 0x22 || (code == 0x01 && group == 7))
        instruction->after = drop_translations;
    if (code == 0x01 && group == 3)
        instruction->after = load_gates;
    if (code == 0x09 || (code == 0xae && group == 7))
        instruction->after = drop_lines;
    if (code == 0xae && group == 7)
        raises(instruction, X86_CLFLUSH);
    if (code == 0x30 || code == 0x32 || code == 0x33)
        instruction->before = code == 0x30 ? x86_wrmsr : code == 0x32 ? x86_rdmsr : x86_rdpmc;
    if (code == 0x31)
        raises(instruction, X86_RDTSC);
    if (code == 0xa2) {
        instruction->before = x86_cpuid;
        instruction->busy = SERIALISE_CYCLES;
        raises(instruction, X86_CPUID);
    }
}

static void decode_two_bytes(struct instruction *instruction, const struct x86_opcode *opcode)
{
    uint8_t code = opcode->code;

    instruction->memory = opcode->addresses && !WITHIN(code, 0x18, 0x1f);
    if (x86_decode_vector(instruction, opcode))
        return;
    if (WITHIN(code, 0x80, 0x8f))
        relative(instruction, FLOW_CONDITIONAL, false);
    else if (code == 0x05 || code == 0x07 || code == 0x34 || code == 0x35)
        far_transfer(instruction);
    else if (code == 0xaf)
        multiply(instruction);
    else if (code == 0x18 || code == 0x1f)
        raises(instruction, code == 0x18 ? X86_PREFETCH : X86_NOP);
    else if (code == 0xa1 || code == 0xa9)
        raises(instruction, X86_SEGMENT_LOAD);
    else
        decode_system(instruction, opcode);
}

/* A branch to the very next instruction: QEMU ends the block there, so the flags are in memory. */
static bool condition_holds(const struct instruction *instruction)
{
    enum {
        CF = 0x1,
        PF = 0x4,
        ZF = 0x40,
        SF = 0x80,
        OF = 0x800
    };
    uint32_t flags = x86_flags();
    bool less = !(flags & SF) != !(flags & OF);
    const bool conditions[] = {flags & OF, flags & CF, flags & ZF, flags & (CF | ZF),
                               flags & SF, flags & PF, less,       less || (flags & ZF)};
    uint8_t code = take_apart(instruction).code;

    return conditions[code >> 1 & 0x7] != (code & 1);
}

void x86_decode(struct instruction *instruction)
{
    struct x86_opcode opcode = take_apart(instruction);

    if (opcode.map <= 1 && modifies(&opcode))
        modify(instruction, &opcode, opcode.locked);
    if (opcode.map)
        decode_two_bytes(instruction, &opcode);
    else
        decode_one_byte(instruction, &opcode);
    if (instruction->flow == FLOW_CONDITIONAL &&
        instruction->target == instruction->address + instruction->size)
        instruction->decides = condition_holds;
}
