/* Probes and guards. A trap's cause is its vector, and its detail the error code. */
#include "arch/x86/apic.h"
#include "arch/x86/switch.h"
#include "arch/x86/tables.h"

/* The instructions that can be probed are two bytes long, and begin with this one. */
#define OPCODE_ESCAPE 0x0f
#define OPCODE_WRMSR  0x30
#define OPCODE_RDMSR  0x32
#define OPCODE_RDPMC  0x33
#define PROBED_LENGTH 2

struct guard {
    void *context[5];
    struct guard *outer;
};

static struct guard *innermost;
static struct arch_trap abandoning;
static volatile bool probing;
static struct arch_trap probed;

static bool can_step_over(const struct trap_frame *frame)
{
    const uint8_t *code = frame->address;

    return (frame->vector == VECTOR_GP || frame->vector == VECTOR_UD) && code[0] == OPCODE_ESCAPE &&
           (code[1] == OPCODE_WRMSR || code[1] == OPCODE_RDMSR || code[1] == OPCODE_RDPMC);
}

static _Noreturn void abandon(struct arch_trap trap)
{
    while (!innermost)
        __asm__ volatile("hlt");
    abandoning = trap;
    probing = false;

    /* A kernel may have had gates of its own. */
    tables_load_gates();
    __builtin_longjmp(innermost->context, 1);
}

void trap_take(struct trap_frame *frame)
{
    if (frame->vector == VECTOR_OVERFLOW) {
        apic_take_overflow();
        return;
    }

    struct arch_trap trap = {1, ARCH_MODE_KERNEL, frame->vector, (uintptr_t)frame->address,
                             frame->error};
    if (!probing || !can_step_over(frame))
        abandon(trap);
    if (!probed.count++)
        probed = trap;
    frame->address += PROBED_LENGTH;
}

void arch_probe_begin(void)
{
    probed = (struct arch_trap){0};
    probing = true;
}

struct arch_trap arch_probe_end(void)
{
    probing = false;
    return probed;
}

struct arch_trap arch_guard(void (*function)(void *argument), void *argument)
{
    struct guard guard = {.outer = innermost};

    if (__builtin_setjmp(guard.context)) {
        innermost = guard.outer;
        return abandoning;
    }
    innermost = &guard;
    function(argument);
    innermost = guard.outer;
    return (struct arch_trap){0};
}

uintptr_t arch_semihost(uintptr_t operation, const uintptr_t *arguments)
{
    (void)operation, (void)arguments;
    return ARCH_SEMIHOST_FAILED;
}
