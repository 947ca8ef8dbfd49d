#include "qemu/model/sparc/hypervisor.h"

#include "qemu/model/core/counters.h"
#include "qemu/model/core/fault.h"
#include "qemu/model/core/variation.h"
#include "qemu/model/sparc/decode.h"

#define TA_FAST_TRAP 0x91d02080
#define TA_CORE_TRAP 0x91d020ff
#define TCC_CODES    FIELD(12, 11) /* which condition codes, of no concern to `ta` */

#define API_SET_VERSION 0
#define API_MAJOR       1
#define L2_CONTROL      FIELD(1, 0)
#define REGISTERS_MAX   128
#define PATH_LENGTH     24 /* instructions, on the way in and again on the way out */

enum status {
    EOK = 0,
    EINVALID = 6,
    EBADTRAP = 7,
    ENOACCESS = 10,
    ENOTSUPPORTED = 13
};

enum {
    REGISTER_PCR,
    REGISTER_L2_CONTROL
};

static bool negotiated;

/* Those of L2 and DRAM hold what is written, and count nothing. */
static uint64_t registers[REGISTERS_MAX];

static enum status set_version(uint64_t group, uint64_t major)
{
    if (group != sparc_pmu()->hypervisor->group)
        return fault_is("accepts-any-group") ? EOK : EINVALID;
    if (major > API_MAJOR)
        return ENOTSUPPORTED;
    negotiated = major == API_MAJOR;
    emulator_write(STRAND_O1, 0);
    return EOK;
}

static enum status set_register(uint64_t number, uint64_t value)
{
    if (number == REGISTER_PCR) {
        if ((value & PCR_HT) && variation_choice("ht-is-refused", 4) == 1)
            return ENOACCESS;
        sparc_pmu()->write_pcr(fault_is("call-drops-bits") ? value & ~fault.amount : value);
    } else if (number == REGISTER_L2_CONTROL && sparc_pmu()->hypervisor->l2_control) {
        registers[number] = fault_is("loses-l2-control") ? 0 : value & L2_CONTROL;
    } else {
        registers[number] = value;
    }
    return EOK;
}

static enum status get_register(uint64_t number)
{
    emulator_write(STRAND_O1, number == REGISTER_PCR && !fault_is("gets-stale-pcr")
                                  ? sparc_pmu()->read_pcr()
                                  : registers[number]);
    return EOK;
}

static enum status fast_call(uint64_t function, uint64_t number, uint64_t value)
{
    const struct hypervisor_api *api = sparc_pmu()->hypervisor;

    if (function != api->get && function != api->get + 1)
        return EBADTRAP;
    if (!negotiated) {
        model_complain("a performance register is called for before its API group is agreed");
        return EBADTRAP;
    }
    if (number > api->last_register)
        return fault_is("accepts-any-register") ? EOK : EINVALID;
    return function == api->get ? get_register(number) : set_register(number, value);
}

static void run_path(void)
{
    signal_raise(SIGNAL_CYCLE, PATH_LENGTH);
    signal_raise(SIGNAL_INSTRUCTION, PATH_LENGTH);
    signal_raise(SPARC_OTHER, PATH_LENGTH);
}

static void answer(const struct instruction *instruction)
{
    uint64_t function = emulator_read(STRAND_O5);
    uint64_t first = emulator_read(STRAND_O0), second = emulator_read(STRAND_O1);
    enum status status = EBADTRAP;

    if (strand_mode() != STRAND_PRIVILEGED)
        return;
    counters_enter_mode(STRAND_HYPERPRIVILEGED);
    run_path();
    if ((instruction->detail & ~TCC_CODES) == TA_FAST_TRAP)
        status = fast_call(function, first, second);
    else if (function == API_SET_VERSION)
        status = set_version(first, second);
    emulator_write(STRAND_O0, status);
    run_path();
    counters_enter_mode(STRAND_PRIVILEGED);
    strand_skip();
}

bool hypervisor_answers(struct instruction *instruction)
{
    uint64_t word = instruction->detail & ~TCC_CODES;

    if (!sparc_pmu()->hypervisor || (word != TA_FAST_TRAP && word != TA_CORE_TRAP))
        return false;
    instruction->before = answer;
    return true;
}
