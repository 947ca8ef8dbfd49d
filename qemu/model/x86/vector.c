/* Classifies x87, MMX, SSE and AVX instructions. */
#include "qemu/model/x86/x86.h"

#define DIVIDE_CYCLES 16

static void divide(struct instruction *instruction, enum x86_signal signal)
{
    instruction->busy = DIVIDE_CYCLES;
    sum_add(&instruction->signals, signal, 1);
    sum_add(&instruction->signals, X86_DIVIDER_BUSY, DIVIDE_CYCLES);
}

void x86_decode_x87(struct instruction *instruction, const struct x86_opcode *opcode)
{
    enum {
        FMUL = 1,
        FCOM = 2,
        FCOMP = 3,
        FDIV = 6,
        FSQRT = 0xfa
    };
    bool arithmetic = !(opcode->code & 1) && (opcode->code != 0xda || opcode->addresses);
    bool root = opcode->code == 0xd9 && instruction->size == 2 && instruction->bytes[1] == FSQRT;

    sum_add(&instruction->signals, X86_X87, 1);
    if (root || (arithmetic && opcode->group >= FDIV))
        divide(instruction, X86_X87_DIVIDE);
    else if (arithmetic && opcode->group != FCOM && opcode->group != FCOMP)
        sum_add(&instruction->signals, opcode->group == FMUL ? X86_X87_MULTIPLY : X86_X87_ADD, 1);
}

static void arithmetic(struct instruction *instruction, const struct x86_opcode *opcode)
{
    enum {
        SQRT = 0x51,
        MUL = 0x59,
        DIV = 0x5e
    };
    bool scalar = opcode->prefix >= 0xf2;
    bool doubles = opcode->prefix == 0x66 || opcode->prefix == 0xf2;
    uint32_t shape = scalar         ? X86_SCALAR_SINGLE
                     : opcode->wide ? X86_WIDE_SINGLE
                                    : X86_PACKED_SINGLE;
    int32_t elements = scalar ? 1 : (doubles ? 2 : 4) * (opcode->wide ? 2 : 1);
    enum x86_signal flop = X86_ADD_FLOP;

    sum_add(&instruction->signals, shape + doubles, 1);
    if (opcode->code == MUL) {
        sum_add(&instruction->signals, X86_SSE_MULTIPLY, 1);
        flop = X86_MULTIPLY_FLOP;
    } else if (opcode->code == DIV || opcode->code == SQRT) {
        divide(instruction, X86_SSE_DIVIDE);
        flop = X86_DIVIDE_FLOP;
    }
    sum_add(&instruction->signals, flop, elements);
}

bool x86_decode_vector(struct instruction *instruction, const struct x86_opcode *opcode)
{
    uint8_t code = opcode->code;
    bool integer = (code >= 0x60 && code <= 0x7f) || code >= 0xd0;
    bool floating = (code >= 0x10 && code <= 0x17) || (code >= 0x28 && code <= 0x2f) ||
                    (code >= 0x50 && code <= 0x5f) || code == 0xc2 || code == 0xc6;
    bool moves = code == 0x6e || code == 0x6f || code == 0x7e || code == 0x7f || code == 0x77;

    if (opcode->map == 1 && !integer && !floating)
        return false;
    sum_add(&instruction->signals,
            opcode->map == 1 && integer && !opcode->prefix ? X86_MMX : X86_SSE, 1);
    if (opcode->map != 1)
        return true;
    if (integer && opcode->prefix && !moves)
        sum_add(&instruction->signals, X86_SSE_INTEGER, 1);
    if (code == 0x51 || code == 0x58 || code == 0x59 || (code >= 0x5c && code <= 0x5f))
        arithmetic(instruction, opcode);
    return true;
}
