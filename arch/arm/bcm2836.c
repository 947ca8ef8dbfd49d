/* The local interrupt controller of a Raspberry Pi 2 or 3. Not yet run on hardware. */
#include "arch/arm/core.h"
#include "arch/arm/interrupt.h"

#define PMU_ROUTING_SET 0x10

/* A word for each core. */
#define TIMER_CONTROL   0x40
#define MAILBOX_CONTROL 0x50
#define IRQ_SOURCE      0x60

#define IRQ_SOURCE_PMU BIT(9)

static uintptr_t own_words;
static void (*volatile overflow_handler)(void);

static volatile uint32_t *word_at(uintptr_t address)
{
    return (volatile uint32_t *)address;
}

static bool is_pending(void)
{
    return *word_at(own_words + IRQ_SOURCE) & IRQ_SOURCE_PMU;
}

/* Nothing is latched here, and the request shows only while it is routed. The core masks it. */
static void deliver(void (*handler)(void))
{
    overflow_handler = handler;
}

static void take(void)
{
    if (overflow_handler && is_pending())
        overflow_handler();
    dsb();
}

void bcm2836_attach(uintptr_t base, uint32_t core)
{
    static const struct interrupt_controller controller = {deliver, take, is_pending};

    own_words = base + core * sizeof(uint32_t);
    *word_at(own_words + TIMER_CONTROL) = 0;
    *word_at(own_words + MAILBOX_CONTROL) = 0;
    *word_at(base + PMU_ROUTING_SET) = (uint32_t)BIT(core);
    dsb();
    interrupt_controller = &controller;
}
