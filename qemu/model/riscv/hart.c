#include "qemu/model/riscv/hart.h"

#include "qemu/model/core/fault.h"
#include "qemu/model/riscv/decode.h"
#include "qemu/model/riscv/firmware.h"

#define XTVEC_MODE          FIELD(1, 0)
#define MMU_INDEX_MODE      FIELD(1, 0)
#define ILLEGAL_INSTRUCTION 2
#define VECTOR_BYTES        4
#define VECTORS             64

EMULATOR_EXPORT int riscv_cpu_gdb_read_register(void *cpu, void *bytes, int number);
EMULATOR_EXPORT int riscv_cpu_gdb_write_register(void *cpu, uint8_t *bytes, int number);
EMULATOR_EXPORT int riscv_cpu_mmu_index(void *state, bool fetch);
EMULATOR_EXPORT void riscv_cpu_set_mode(void *state, uint64_t mode);
EMULATOR_EXPORT _Noreturn void riscv_raise_exception(void *state, uint32_t cause,
                                                     uintptr_t position);

/* The RV32 program takes and fills in only the low words, which on this host come first. */
EMULATOR_EXPORT int riscv_csrrw_debug(void *state, int csr, uint64_t *old, uint64_t value,
                                      uint64_t mask);

struct trap_registers {
    enum hart_csr vector, cause, address;
};

static const struct trap_registers machine = {CSR_MTVEC, CSR_MCAUSE, CSR_MEPC};
static const struct trap_registers supervisor = {CSR_STVEC, CSR_SCAUSE, CSR_SEPC};

enum hart_mode hart_mode(void)
{
    return (enum hart_mode)riscv_cpu_mmu_index(emulator_state(), true);
}

void hart_set_mode(enum hart_mode mode)
{
    riscv_cpu_set_mode(emulator_state(), mode);
}

uint64_t hart_csr_read(uint32_t csr)
{
    uint64_t value = 0;

    riscv_csrrw_debug(emulator_state(), (int)csr, &value, 0, 0);
    return value;
}

void hart_csr_change(uint32_t csr, uint64_t mask, uint64_t value)
{
    riscv_csrrw_debug(emulator_state(), (int)csr, NULL, value & hart_ones(), mask & hart_ones());
}

void hart_skip(const struct instruction *instruction)
{
    emulator_take_over();
    emulator_write(HART_PC, instruction->address + instruction->size);
    emulator_resume();
}

void hart_trap_illegal(void)
{
    riscv_raise_exception(emulator_state(), ILLEGAL_INSTRUCTION, emulator_position);
}

void hart_follow_translation(const struct instruction *instruction, uint64_t next)
{
    uint64_t satp_mode = hart_kind()->xlen == 32 ? FLAG(31) : FIELD(63, 60);
    uint64_t index = (uint64_t)riscv_cpu_mmu_index(emulator_state(), false);

    (void)instruction, (void)next;
    memory_use_tlbs(field_get(MMU_INDEX_MODE, index) != HART_MACHINE &&
                    (hart_csr_read(CSR_SATP) & satp_mode));
}

static bool is_interrupt(uint64_t cause)
{
    return cause & FLAG(hart_kind()->xlen - 1);
}

/* No program jumps to its own trap vector, so to be there is to have trapped. */
static bool is_vector(const struct trap_registers *registers, uint64_t address)
{
    uint64_t vector = hart_csr_read(registers->vector);

    if (!(vector & XTVEC_MODE))
        return address == vector;

    uint64_t cause = hart_csr_read(registers->cause);
    uint64_t slot = is_interrupt(cause) ? cause % VECTORS : 0;
    return address == (vector & ~XTVEC_MODE) + slot * VECTOR_BYTES;
}

static void describe_trap(const struct trap_registers *registers,
                          const struct instruction *previous, struct arrival *arrival)
{
    uint64_t cause = hart_csr_read(registers->cause);

    arrival->next = hart_csr_read(registers->address);
    arrival->interrupt = is_interrupt(cause);
    arrival->exception = !arrival->interrupt;
    if (arrival->exception && arrival->next == previous->address)
        arrival->retired = fault_is("retires-trapped") && cause == fault.amount;
    if (arrival->exception && hart_kind()->firmware)
        firmware_pass_trap_on(cause);
}

static void arrive(const struct instruction *previous, struct arrival *arrival)
{
    arrival->mode = hart_mode();

    const struct trap_registers *registers = arrival->mode == HART_MACHINE ? &machine : &supervisor;
    bool trapped = arrival->mode != HART_USER && is_vector(registers, arrival->next);

    /* A call that the stand-in has answered ends at the next instruction, but trapped even so. */
    arrival->retired = previous->detail != ECALL;
    if (trapped)
        describe_trap(registers, previous, arrival);
    if (trapped || previous->flow == FLOW_OTHER)
        hart_follow_translation(previous, arrival->next);
}

const struct isa hart_rv32 = {
    .emulator = "riscv32",
    .registers = {riscv_cpu_gdb_read_register, riscv_cpu_gdb_write_register},
    .decode = riscv_decode,
    .arrive = arrive,
};

const struct isa hart_rv64 = {
    .emulator = "riscv64",
    .registers = {riscv_cpu_gdb_read_register, riscv_cpu_gdb_write_register},
    .decode = riscv_decode,
    .arrive = arrive,
};
