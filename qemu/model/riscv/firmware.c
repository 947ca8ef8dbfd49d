#include "qemu/model/riscv/firmware.h"

#include "qemu/model/core/counters.h"
#include "qemu/model/core/fault.h"
#include "qemu/model/core/variation.h"
#include "qemu/model/riscv/decode.h"
#include "qemu/model/riscv/hpm.h"
#include "qemu/model/riscv/sbi_pmu.h"

#define RAM_START      UINT64_C(0x80000000) /* where QEMU's virt machine starts the image */
#define SPEC_VERSION   0x03000000
#define IMPLEMENTATION 0x706d75 /* no registered id, so that no erratum applies */
#define PMP_OPEN_NAPOT 0x1f
#define PATH_LENGTH    40 /* instructions, on the way in and again on the way out */

enum extension {
    EXTENSION_BASE = 0x10,
    EXTENSION_HSM = 0x48534d,
    EXTENSION_IPI = 0x735049,
    EXTENSION_PMU = 0x504d55,
    EXTENSION_RFENCE = 0x52464e43,
    EXTENSION_TIME = 0x54494d45
};

enum firmware_event {
    EVENT_MISALIGNED_LOAD,
    EVENT_MISALIGNED_STORE,
    EVENT_ACCESS_LOAD,
    EVENT_ACCESS_STORE,
    EVENT_ILLEGAL_INSTRUCTION,
    EVENT_SET_TIMER,
    EVENT_IPI_SENT,
    EVENT_FENCE_I_SENT = 8
};

typedef enum sbi_error handler(struct sbi_call *call);

static uint64_t ram_end;

static handler *handler_of(uint64_t extension);

static void count(uint64_t event)
{
    signal_raise(RISCV_FIRMWARE + (uint32_t)event, 1);
}

static void run_path(void)
{
    signal_raise(SIGNAL_CYCLE, PATH_LENGTH);
    signal_raise(SIGNAL_INSTRUCTION, PATH_LENGTH);
    signal_raise(RISCV_ARITHMETIC, PATH_LENGTH);
}

static enum sbi_error base(struct sbi_call *call)
{
    const uint64_t answers[] = {SPEC_VERSION,
                                IMPLEMENTATION,
                                1,
                                handler_of(call->arguments[0]) != NULL,
                                hart_csr_read(CSR_MVENDORID),
                                hart_csr_read(CSR_MVENDORID + 1),
                                hart_csr_read(CSR_MVENDORID + 2)};

    if (call->function >= LENGTH_OF(answers))
        return SBI_NOT_SUPPORTED;
    call->value = answers[call->function];
    return SBI_SUCCESS;
}

/* The timer fires only if its time has already come. */
static enum sbi_error timer(struct sbi_call *call)
{
    if (call->function)
        return SBI_NOT_SUPPORTED;
    count(EVENT_SET_TIMER);
    hart_csr_change(CSR_MIP, MIP_STIP,
                    call->arguments[0] <= hart_csr_read(CSR_TIME) ? MIP_STIP : 0);
    return SBI_SUCCESS;
}

/* Only the default retentive suspend, which ends at once. */
static enum sbi_error hart_state(struct sbi_call *call)
{
    enum {
        HART_SUSPEND = 3
    };

    if (call->function != HART_SUSPEND || call->arguments[0])
        return SBI_NOT_SUPPORTED;
    for (uint32_t counter = HPM_FIRST; counter < HPM_END; counter++)
        if (fault_on("suspend-loses-selector", counter))
            hpm_select(counter, 0);
    return SBI_SUCCESS;
}

/* There is one hart, which receives what it sends. Each such event's code follows its sender's. */
static enum sbi_error send(const struct sbi_call *call, uint64_t sent, bool *received)
{
    uint64_t mask = call->arguments[0], first = call->arguments[1];

    if (first != UINT64_MAX && mask && (first || mask != 1))
        return SBI_INVALID_PARAM;
    *received = first == UINT64_MAX || mask;
    if (*received && variation_choice("requests-to-self-count", 4) != 1) {
        count(sent);
        count(sent + 1);
    }
    return SBI_SUCCESS;
}

static enum sbi_error interrupt(struct sbi_call *call)
{
    bool received = false;
    enum sbi_error error =
        call->function ? SBI_NOT_SUPPORTED : send(call, EVENT_IPI_SENT, &received);

    if (received)
        hart_csr_change(CSR_MIP, MIP_SSIP, MIP_SSIP);
    return error;
}

/* QEMU's own TLB is left as it is. The hart has no H extension, and so none of its fences. */
static enum sbi_error fence(struct sbi_call *call)
{
    enum {
        FENCE_I,
        SFENCE_VMA,
        SFENCE_VMA_ASID
    };
    bool received = false;

    if (call->function > SFENCE_VMA_ASID)
        return SBI_NOT_SUPPORTED;
    return send(call, EVENT_FENCE_I_SENT + 2 * call->function, &received);
}

static handler *handler_of(uint64_t extension)
{
    switch (extension) {
    case EXTENSION_BASE:
        return base;
    case EXTENSION_TIME:
        return timer;
    case EXTENSION_HSM:
        return hart_state;
    case EXTENSION_IPI:
        return interrupt;
    case EXTENSION_RFENCE:
        return fence;
    case EXTENSION_PMU:
        return sbi_pmu_call;
    default:
        return NULL;
    }
}

static void answer(const struct instruction *instruction)
{
    if (hart_mode() != HART_SUPERVISOR)
        return;

    struct sbi_call call = {.function = emulator_read(HART_A6)};
    handler *extension = handler_of(emulator_read(HART_A7));
    for (uint32_t index = 0; index < LENGTH_OF(call.arguments); index++)
        call.arguments[index] = emulator_read(HART_A0 + index);
    signal_raise(SIGNAL_EXCEPTION, 1);
    counters_enter_mode(HART_MACHINE);
    run_path();
    emulator_write(HART_A0, (uint64_t)(extension ? extension(&call) : SBI_NOT_SUPPORTED));
    emulator_write(HART_A1, call.value);
    run_path();
    counters_enter_mode(HART_SUPERVISOR);
    hart_skip(instruction);
}

void firmware_pass_trap_on(uint64_t cause)
{
    static const struct {
        uint64_t cause;
        enum firmware_event event;
    } taken[] = {{2, EVENT_ILLEGAL_INSTRUCTION},
                 {4, EVENT_MISALIGNED_LOAD},
                 {5, EVENT_ACCESS_LOAD},
                 {6, EVENT_MISALIGNED_STORE},
                 {7, EVENT_ACCESS_STORE}};
    uint32_t mode = counters_mode();

    for (size_t index = 0; index < LENGTH_OF(taken); index++) {
        if (taken[index].cause != cause)
            continue;
        counters_enter_mode(HART_MACHINE);
        count(taken[index].event);
        run_path();
        counters_enter_mode(mode);
    }
}

bool firmware_can_share(uint64_t low, uint64_t high, uint64_t size)
{
    return !high && low >= RAM_START && low <= ram_end && size <= ram_end - low;
}

static void hand_over(void)
{
    hart_csr_change(CSR_PMPADDR0, UINT64_MAX, UINT64_MAX);
    hart_csr_change(CSR_PMPCFG0, UINT64_MAX, PMP_OPEN_NAPOT);
    hart_csr_change(CSR_MEDELEG, UINT64_MAX, UINT64_MAX);
    hart_csr_change(CSR_MIDELEG, UINT64_MAX,
                    fault_is("keeps-interrupt") ? ~MIP_LCOFIP : UINT64_MAX);
    hpm_write(CSR_MCOUNTEREN, fault_is("keeps-counter") ? ~FLAG(fault.counter) : UINT64_MAX);
    sbi_pmu_reset();
    hart_set_mode(HART_SUPERVISOR);
    counters_enter_mode(HART_SUPERVISOR);
}

static void boot(const struct instruction *instruction)
{
    if (ram_end)
        return;
    ram_end = tree_describe(emulator_read(HART_A1));
    if (!hart_kind()->firmware)
        return;
    hand_over();

    /* This block was translated for M-mode. */
    emulator_take_over();
    emulator_write(HART_PC, instruction->address);
    emulator_resume();
}

void firmware_watch(struct instruction *instruction)
{
    if (instruction->address == RAM_START)
        instruction->before = boot;
    if (instruction->detail == ECALL && hart_kind()->firmware)
        instruction->before = answer;
}
