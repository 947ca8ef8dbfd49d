/* RDASR and WRASR of PCR and PIC, which QEMU takes for illegal instructions. */
#include "qemu/model/core/counters.h"
#include "qemu/model/core/fault.h"
#include "qemu/model/sparc/decode.h"

static uint64_t value_to_write;

static uint64_t register_in(const struct instruction *instruction, uint64_t field)
{
    uint64_t number = field_get(field, instruction->detail);

    return number ? emulator_read((uint32_t)number) : 0;
}

static void check_access(enum ancillary asr, uint64_t written)
{
    enum trap_type trap = sparc_pmu()->guard(asr, written);

    if (strand_mode() != STRAND_USER || (fault_is("unguarded") && fault.amount == asr))
        return;
    if (trap)
        strand_trap(trap);
}

static uint64_t read_pic(void)
{
    uint32_t lower = sparc_pmu()->lower_counter();

    return field_put(PIC_LOWER, counter_read(lower)) |
           field_put(PIC_UPPER, counter_read(lower + 1));
}

static void write_pic(uint64_t value)
{
    uint32_t lower = sparc_pmu()->lower_counter();

    counter_write(lower, field_get(PIC_LOWER, value));
    if (!fault_on("upper-unwritable", lower + 1))
        counter_write(lower + 1, field_get(PIC_UPPER, value));
}

static void run_read(const struct instruction *instruction)
{
    enum ancillary asr = (enum ancillary)field_get(SPARC_RS1, instruction->detail);
    uint32_t rd = (uint32_t)field_get(SPARC_RD, instruction->detail);

    check_access(asr, 0);

    uint64_t value = asr == ASR_PCR ? sparc_pmu()->read_pcr() : read_pic();
    if (rd)
        emulator_write(rd, value);
    strand_skip();
}

static void run_write(const struct instruction *instruction)
{
    uint64_t second = instruction->detail & SPARC_IMMEDIATE
                          ? (uint64_t)field_get_signed(SPARC_SIMM13, instruction->detail)
                          : register_in(instruction, SPARC_RS2);

    value_to_write = register_in(instruction, SPARC_RS1) ^ second;
    check_access((enum ancillary)field_get(SPARC_RD, instruction->detail), value_to_write);
    strand_skip();
}

static void finish_write(const struct instruction *instruction, uint64_t next)
{
    (void)next;
    if (field_get(SPARC_RD, instruction->detail) == ASR_PCR)
        sparc_pmu()->write_pcr(value_to_write);
    else
        write_pic(value_to_write);
}

static void renew_request(const struct instruction *instruction, uint64_t next)
{
    (void)instruction, (void)next;
    if (sparc_pmu()->requests && sparc_pmu()->requests())
        strand_interrupt(0);
}

void ancillary_decode_read(struct instruction *instruction)
{
    uint64_t asr = field_get(SPARC_RS1, instruction->detail);

    if (asr == ASR_PCR || asr == ASR_PIC)
        instruction->before = run_read;
}

void ancillary_decode_write(struct instruction *instruction)
{
    uint64_t asr = field_get(SPARC_RD, instruction->detail);

    if (asr == ASR_PCR || asr == ASR_PIC) {
        instruction->before = run_write;
        instruction->after = finish_write;
    }
    if (asr == ASR_CLEAR_SOFTINT || asr == ASR_SOFTINT)
        instruction->after = renew_request;
}
