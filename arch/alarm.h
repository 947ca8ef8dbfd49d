/*
 * The alarm: a timer interrupt that cuts short a call which hangs. It is set so far ahead that it
 * does not ring in a healthy run. alarm.c has the figures.
 */
#pragma once

#include "arch/arch.h"

/* The cause of a trap that is really the end of a hang. */
#define ALARM_CAUSE UINTPTR_MAX

struct alarm_timer {
    uint32_t frequency; /* in hertz, or the most that it can be; 0 if there is no timer */
    uint64_t reach;     /* the most ticks that set() takes */

    /* Rises with each tick, while the timer is set. */
    uint32_t (*now)(void);

    /* Drops a pending request, and raises one after so many ticks, or never for 0. */
    void (*set)(uint64_t ticks);

    /* Lets the core take the request, or masks all interrupts. */
    void (*allow)(bool allow);
};

/*
 * Starts to use a timer, if it works. `scale` is 1 for usual work, and more for longer work. A
 * `thrifty` alarm is for the short steps of a simulation, and spends less on its timer.
 */
void alarm_open(const struct alarm_timer *found, uint32_t scale, bool thrifty);

/* Gives a guarded call its whole time again. Call it outside any measurement. */
void alarm_restart(void);

/* Masks the alarm and makes its request pending, for a kernel to take. It is off until restarted.
 */
void alarm_lend(void);

struct alarm {
    bool is_open;
    uint8_t rings; /* since the last progress */
    bool held;     /* the core waits for the console, which may take any time */
    bool has_rung; /* since the last restart, so a count may include the handler's work */
};

extern volatile struct alarm alarm;

struct arch_trap alarm_guard_open(void (*function)(void *argument), void *argument);

/* arch_guard(), under the alarm. The function must leave the timer and its interrupt alone. */
static inline struct arch_trap alarm_guard(void (*function)(void *argument), void *argument)
{
    return (alarm.is_open ? alarm_guard_open : arch_guard)(function, argument);
}

static inline void alarm_note_progress(void)
{
    alarm.rings = 0;
}

/* For the interrupt's handler. Returns true if it is to end in guard_abandon(). */
bool alarm_ring(uintptr_t address);
