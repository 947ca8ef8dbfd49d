/*
 * Each image has its own timer for the alarm:
 * - AArch64, AArch32: the Generic Timer: the hypervisor's at EL2, and otherwise the virtual one. It
 *   needs a timer's node in the device tree, CNTFRQ, and a GIC that also brings the PMU's
 *   interrupt.
 * - RISC-V in M-mode: the CLINT's. It needs a CLINT and `timebase-frequency` in the device tree.
 * - RISC-V in S-mode: SBI's. It needs the TIME extension and `timebase-frequency`.
 * - x86: the local APIC's. It needs an APIC that can bring the PMU's interrupt.
 * - Cortex-M has none: SysTick has 24 bits, so it would interrupt healthy measurements.
 * - SPARC64 has none: no value of PIL lets TICK_CMPR in while it keeps an overflow out.
 *
 * The timer is set before each check and at least every eighth series of counts, and never inside a
 * measurement. The short plan on RTL passes over 32 of those settings for each that it makes. The
 * timer is set so far ahead that it does not ring in a healthy run, so it adds nothing to any
 * count:
 *
 *     (3 seconds + the time of 16 million turns of a loop) x (1 + LONGEST / 1024 + CACHE / 4 MiB)
 *
 * `LONGEST` is the greatest of `--lengths`, `CACHE` is the size of the last cache, and the
 * divisions round down. The image times the loop when it starts, so a slow simulator gets more
 * time. On x86 the seconds assume a timer at 1 GHz, and are longer on a slower one. A timer that
 * cannot reach so far, or that rings at once, is not used.
 *
 * After the first ring, the alarm rings at a quarter of that interval. A step has hung at the third
 * ring in a row with no kernel begun since the first. Waiting for the console does not count, and a
 * pause of a virtual machine is only one ring. If the alarm rings in work that then goes on, the
 * interval doubles, and a check that failed after the ring is run again.
 *
 * The alarm does not help where:
 * - the platform has no timer, or the core takes no interrupt at all;
 * - the hang is in firmware, in an interrupt handler, or in the probe and first reset of the PMU;
 * - a check or a kernel needs the timer, the trap vector or the interrupt enables for itself, or a
 *   check waits for another core;
 * - the emulator stops or exits.
 */
#include "arch/alarm.h"

#include "arch/guard.h"

/*
 * The first ring comes after a fixed time plus that of many turns of a loop. The turns cover a
 * core that is slow beside its timer, as in an emulator.
 */
#define FIXED_SECONDS 3
#define TURNS         (UINT32_C(1) << 24)
#define TIMED_TURNS   1024
#define TIMINGS       3

/* A thrifty alarm times fewer turns, and one setting of its timer serves so many restarts. */
#define THRIFTY_TURNS    64
#define THRIFTY_RESTARTS 32

/* Later rings come sooner. However long the host of a virtual machine pauses, that is one ring. */
#define LATER_RINGS_DIVISOR 4
#define RINGS_OF_A_HANG     3

volatile struct alarm alarm;

static struct alarm_timer timer;
static uint64_t period; /* in ticks */
static volatile uint32_t depth;
static bool is_thrifty;
static volatile uint32_t restarts_left;

static void stop(void)
{
    timer.allow(false);
    timer.set(0);
    restarts_left = 0;
}

void alarm_restart(void)
{
    if (!depth)
        return;
    if (restarts_left) {
        restarts_left--;
        timer.allow(true);
        return;
    }
    timer.allow(false);

    /* Work that was slow, but did not hang, must not be interrupted again and again. */
    if (alarm.has_rung && period <= timer.reach / 2)
        period *= 2;
    alarm.has_rung = false;
    alarm.rings = 0;
    restarts_left = is_thrifty ? THRIFTY_RESTARTS : 0;
    timer.set(period);
    timer.allow(true);
}

void alarm_lend(void)
{
    timer.allow(false);
    timer.set(1);
    restarts_left = 0;
}

bool alarm_ring(uintptr_t address)
{
    if (!depth)
        return false;
    alarm.has_rung = true;
    restarts_left = 0;
    alarm.rings = alarm.held ? 0 : (uint8_t)(alarm.rings + 1);
    if (alarm.rings < RINGS_OF_A_HANG) {
        timer.set(period / LATER_RINGS_DIVISOR);
        return false;
    }
    alarm.has_rung = false;
    timer.set(0);
    guard_note(&(struct arch_trap){1, arch_home_mode(), ALARM_CAUSE, address, 0}, false);
    return true;
}

struct call {
    void (*function)(void *argument);
    void *argument;
};

/* The alarm is on only inside the guard, so that it cannot abandon the guard's caller. */
static void call_under_alarm(void *context)
{
    const struct call *call = context;

    alarm_restart();
    call->function(call->argument);
    timer.allow(false);
}

struct arch_trap alarm_guard_open(void (*function)(void *argument), void *argument)
{
    depth++;

    struct arch_trap trap = arch_guard(call_under_alarm, &(struct call){function, argument});
    if (--depth)
        alarm_restart();
    else
        stop();
    return trap;
}

static uint32_t timed_turns(void)
{
    return is_thrifty ? THRIFTY_TURNS : TIMED_TURNS;
}

static void spin(__attribute__((unused)) void *unused)
{
    for (volatile uint32_t left = timed_turns(); left; left--)
        continue;
}

/* No branch depends on the time, so that a model executes the same instructions in every run. */
static void time_spin(void *context)
{
    uint32_t *least = context;

    timer.set(timer.reach);
    for (uint32_t timing = 0; timing < TIMINGS; timing++) {
        uint32_t start = timer.now();

        spin(NULL);

        uint32_t ticks = timer.now() - start;
        *least ^= (*least ^ ticks) & -(uint32_t)(ticks < *least);
    }
    stop();
}

void alarm_open(const struct alarm_timer *found, uint32_t scale, bool thrifty)
{
    uint32_t ticks = UINT32_MAX;

    timer = *found;
    is_thrifty = thrifty;
    if (!timer.frequency || arch_guard(time_spin, &ticks).count)
        return;

    uint64_t usual =
        (uint64_t)timer.frequency * FIXED_SECONDS + ((uint64_t)ticks + 1) * (TURNS / timed_turns());
    if (usual > timer.reach / scale)
        return;
    period = usual * scale;

    /* A timer that rings at once would make every step seem to hang. */
    alarm.is_open = !alarm_guard_open(spin, NULL).count;
}
