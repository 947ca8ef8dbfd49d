/*
 * The plugin interface of QEMU 7.2 shows no registers, so the models call functions that this build
 * exports but does not promise. That route is far faster than a debugger's breakpoints, and unlike
 * a monitor in the guest it leaves every privilege level to the image.
 *
 * The public interface of a newer QEMU does not suffice either. This is from qemu-plugin.h of QEMU
 * 11.1.4, and from a trial plugin on its four ISAs. A model must:
 * - read and write general registers, and translate addresses. The interface does so on AArch64,
 *   RISC-V, x86 and SPARC.
 * - skip the instruction that it answers. The interface has `qemu_plugin_set_pc`.
 * - drive the line of an overflow interrupt. The interface has no such function.
 * - trap an illegal access. The interface has no function that raises an exception.
 * - or else enter the guest's handler by writing registers. The interface can write `priv`, `mepc`
 *   and `mcause` on RISC-V. AArch64 refuses writes to `ELR_EL1`, `SPSR_EL1` and `ESR_EL1`. x86
 *   shows no IDTR, GDTR or TR, and SPARC no TBA, TL or TPC.
 * - answer reads of Cortex-M's memory-mapped DWT and PMU. The interface cannot map a device.
 *
 * Nor would one port last. Debian 13's QEMU 10.0 can neither write a register nor set the program
 * counter, and 11.1 loads no plugin that was built for an earlier version of the interface.
 */
#include "qemu/model/core/emulator.h"

#include <endian.h>
#include <string.h>

#include "qemu/model/core/part.h"

/* Every ISA's pages are a multiple of this. */
#define SMALLEST_PAGE UINT64_C(1024)

/* GLib's GByteArray, which QEMU links. */
struct byte_array {
    uint8_t *data;
    uint32_t length;
};

EMULATOR_EXPORT struct byte_array *g_byte_array_new(void);
EMULATOR_EXPORT void *qemu_get_cpu(int index);
EMULATOR_EXPORT uint64_t cpu_get_phys_page_debug(void *cpu, uint64_t address);
EMULATOR_EXPORT int cpu_memory_rw_debug(void *cpu, uint64_t address, void *bytes, size_t size,
                                        bool write);
EMULATOR_EXPORT bool cpu_restore_state(void *cpu, uintptr_t position);
EMULATOR_EXPORT _Noreturn void cpu_loop_exit_noexc(void *cpu);
EMULATOR_EXPORT void qemu_mutex_lock_iothread_impl(const char *file, int line);
EMULATOR_EXPORT void qemu_mutex_unlock_iothread(void);

/* Leads to the major, minor and micro numbers. */
EMULATOR_EXPORT const int64_t *const *qmp_query_version(void *error);

uint32_t emulator_core;
uintptr_t emulator_position;

void emulator_check_version(void)
{
    const int64_t *version = qmp_query_version ? *qmp_query_version(NULL) : NULL;

    if (!version || version[0] != 7 || version[1] != 2)
        model_abort("the models need QEMU 7.2, built with modules as Debian 12's is");
}

void *emulator_cpu(void)
{
    static void *cpu;

    if (!cpu)
        cpu = qemu_get_cpu((int)emulator_core);
    return cpu;
}

/* CPUState has two neighbours that point just past itself: at the state, and just before that. */
static void *find_state(void)
{
    enum {
        WORDS_SEARCHED = 256,
        OBJECT_SIZE_MAX = 1 << 17,
        GAP_MAX = 64
    };
    uint8_t **words = emulator_cpu();

    for (uint32_t index = 0; index < WORDS_SEARCHED; index++) {
        uintptr_t state = (uintptr_t)words[index];

        if (state - (uintptr_t)words < OBJECT_SIZE_MAX &&
            state - (uintptr_t)words[index + 1] - 1 < GAP_MAX &&
            state - (uintptr_t)words > WORDS_SEARCHED * sizeof(*words))
            return words[index];
    }
    model_abort("this QEMU keeps its processor's state in an unknown place");
}

void *emulator_state(void)
{
    static void *state;

    if (!state)
        state = find_state();
    return state;
}

uint64_t emulator_read(uint32_t number)
{
    static struct byte_array *bytes;
    const struct emulator_registers *registers = &part->isa->registers;
    uint64_t value = 0;

    if (!bytes)
        bytes = g_byte_array_new();
    bytes->length = 0;
    registers->read(emulator_cpu(), bytes, (int)number);

    size_t size = bytes->length < sizeof(value) ? bytes->length : sizeof(value);
    memcpy((uint8_t *)&value + (registers->big_endian ? sizeof(value) - size : 0), bytes->data,
           size);
    return registers->big_endian ? be64toh(value) : le64toh(value);
}

/* The big-endian registers that models write are all of 64 bits. */
void emulator_write(uint32_t number, uint64_t value)
{
    const struct emulator_registers *registers = &part->isa->registers;
    uint64_t bytes = registers->big_endian ? htobe64(value) : htole64(value);

    registers->write(emulator_cpu(), (uint8_t *)&bytes, (int)number);
}

uint64_t emulator_physical(uint64_t address)
{
    if (part->isa->physical)
        return part->isa->physical(address);

    uint64_t offset = address % SMALLEST_PAGE;
    uint64_t page = cpu_get_phys_page_debug(emulator_cpu(), address - offset);

    return page == UINT64_MAX ? address : page - page % SMALLEST_PAGE + offset;
}

bool emulator_copy(uint64_t address, void *bytes, size_t size, bool to_guest)
{
    return cpu_memory_rw_debug(emulator_cpu(), address, bytes, size, to_guest) == 0;
}

void emulator_take_over(void)
{
    cpu_restore_state(emulator_cpu(), emulator_position);
}

void emulator_resume(void)
{
    cpu_loop_exit_noexc(emulator_cpu());
}

void emulator_lock(void)
{
    qemu_mutex_lock_iothread_impl(__FILE__, __LINE__);
}

void emulator_unlock(void)
{
    qemu_mutex_unlock_iothread();
}
