#include "qemu/model/aarch64/processor.h"

#include <string.h>

#include "qemu/model/core/encoding.h"
#include "qemu/model/core/mishap.h"

/* Offsets in QEMU 7.2's CPUARMState. The registers of each level follow each other. */
enum {
    STATE_X0 = 64,
    STATE_PC = 320,
    STATE_PSTATE = 328,
    STATE_ELR = 576,
    STATE_CSSELR = 656,
    STATE_SCTLR = 680,
    STATE_HCR = 936,
    STATE_SCR = 952,
    STATE_ESR = 976
};

#define SCTLR_M  FLAG(0)
#define HCR_TGE  FLAG(27)
#define SCR_NS   FLAG(0)
#define SCR_EEL2 FLAG(18)

/* QEMU's number for an undefined instruction, and the syndrome of one. */
#define EXCP_UDEF   1
#define ESR_UNKNOWN 0x02000000

/* QEMU 7.2's ARMCPRegInfo, and the values that the model puts in it. */
struct register_information {
    const char *name;
    uint8_t cp, crn, crm, op0, op1, op2;
    int state, type, access, secure;
    const struct system_register *definition;
    uint64_t unused[4];
    enum verdict (*check)(void *, const struct register_information *, bool);
    uint64_t (*read)(void *, const struct register_information *);
    void (*write)(void *, const struct register_information *, uint64_t);
    void *unused_functions[5];
};

enum {
    ARM_CP_STATE_AA64 = 1,
    ARM_CP_OVERRIDE = 1 << 7,
    ARM_CP_NO_RAW = 1 << 10,
    PL0_R = 0xaa,
    PL0_W = 0x55
};

EMULATOR_EXPORT void define_one_arm_cp_reg_with_opaque(void *cpu,
                                                       const struct register_information *, void *);
EMULATOR_EXPORT void arm_register_el_change_hook(void *cpu, void (*)(void *, void *), void *);
EMULATOR_EXPORT bool object_property_get_bool(void *object, const char *name, void *error);
EMULATOR_EXPORT void *qdev_get_gpio_out_connector(void *device, const char *name, int index);
EMULATOR_EXPORT _Noreturn void raise_exception(void *state, uint32_t exception, uint32_t syndrome,
                                               uint32_t level);
EMULATOR_EXPORT void qemu_set_irq(void *line, int level);

struct transfers processor_transfers;
bool processor_has_el2, processor_has_el3;

static uint64_t state(uint32_t offset, uint32_t index)
{
    return ((const uint64_t *)emulator_state())[offset / sizeof(uint64_t) + index];
}

static uint32_t current_level(void)
{
    return state(STATE_PSTATE, 0) >> 2 & MODE_LEVEL;
}

static bool lower_levels_are_secure(void)
{
    return processor_has_el3 && !(state(STATE_SCR, 0) & SCR_NS);
}

uint32_t processor_mode(void)
{
    uint32_t level = current_level();

    return level < 3 && lower_levels_are_secure() ? level | MODE_SECURE : level;
}

bool processor_el2_enabled(void)
{
    return processor_has_el2 && (!lower_levels_are_secure() || state(STATE_SCR, 0) & SCR_EEL2);
}

bool processor_translates(void)
{
    return state(STATE_SCTLR, current_level() ? current_level() : 1) & SCTLR_M;
}

uint64_t processor_csselr(void)
{
    return state(STATE_CSSELR, 0);
}

uint64_t processor_general(uint32_t number)
{
    return number == 31 ? 0 : state(STATE_X0, number);
}

void processor_go_to(uint64_t address)
{
    emulator_take_over();
    ((uint64_t *)emulator_state())[STATE_PC / sizeof(uint64_t)] = address;
    emulator_resume();
}

static void on_transfer(void *cpu, void *unused)
{
    (void)unused;
    if (cpu != emulator_cpu() || processor_transfers.count == TRANSFERS_MAX)
        return;
    processor_transfers.list[processor_transfers.count++] =
        (struct transfer){.mode = processor_mode(),
                          .address = state(STATE_PC, 0),
                          .elr = state(STATE_ELR, current_level()),
                          .esr = state(STATE_ESR, current_level()),
                          .tge = state(STATE_HCR, 0) & HCR_TGE};
}

void processor_open(void)
{
    processor_has_el2 = object_property_get_bool(emulator_cpu(), "has_el2", NULL);
    processor_has_el3 = object_property_get_bool(emulator_cpu(), "has_el3", NULL);
    arm_register_el_change_hook(emulator_cpu(), on_transfer, NULL);
}

void processor_request_interrupt(bool level)
{
    static bool line;

    if (level == line)
        return;
    line = level;
    emulator_lock();
    qemu_set_irq(qdev_get_gpio_out_connector(emulator_cpu(), "pmu-interrupt", 0), level);
    emulator_unlock();
}

/* QEMU translates an access once, with the register of the core that came to it first. */
static const struct system_register *definition_of(void *core,
                                                   const struct register_information *about)
{
    if (core != emulator_state())
        model_abort("two cores access a modelled register from the same code");
    return about->definition;
}

static enum verdict on_check(void *core, const struct register_information *about, bool reads)
{
    return definition_of(core, about)->check(about->definition, reads);
}

static uint64_t on_read(void *core, const struct register_information *about)
{
    return definition_of(core, about)->read(about->definition);
}

static void on_write(void *core, const struct register_information *about, uint64_t value)
{
    if (mishap_on_write(about->definition->number, value)) {
        emulator_take_over();
        raise_exception(core, EXCP_UDEF, ESR_UNKNOWN, current_level() ?: 1);
    }
    definition_of(core, about)->write(about->definition, value);
}

static int rights(const struct system_register *definition)
{
    int reading = definition->read ? PL0_R << 2 * definition->read_level : 0;
    int writing = definition->write ? PL0_W << 2 * definition->write_level : 0;

    return (uint8_t)(reading | writing);
}

void processor_define(const struct system_register *definition)
{
    uint32_t number = definition->number;
    struct register_information information = {.name = "modelled",
                                               .op0 = (uint8_t)encoding_field(number, 15, 14),
                                               .op1 = (uint8_t)encoding_field(number, 13, 11),
                                               .crn = (uint8_t)encoding_field(number, 10, 7),
                                               .crm = (uint8_t)encoding_field(number, 6, 3),
                                               .op2 = (uint8_t)encoding_field(number, 2, 0),
                                               .state = ARM_CP_STATE_AA64,
                                               .type = ARM_CP_OVERRIDE | ARM_CP_NO_RAW,
                                               .access = rights(definition),
                                               .check = definition->check ? on_check : NULL,
                                               .read = on_read,
                                               .write = on_write};
    void *copy = memcpy(model_allocate(sizeof(*definition)), definition, sizeof(*definition));

    define_one_arm_cp_reg_with_opaque(emulator_cpu(), &information, copy);
}

uint64_t processor_constant(const struct system_register *self)
{
    return self->detail;
}
