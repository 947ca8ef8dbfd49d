/* The interrupt controller of TI's AM335x. Not yet run on hardware. */
#include "arch/aarch32/interrupt.h"
#include "arch/arm/core.h"

#define INTC_SIR_IRQ   0x040
#define INTC_CONTROL   0x048
#define INTC_THRESHOLD 0x068
#define INTC_MIR_CLEAR 0x088
#define INTC_MIR_SET   0x08c
#define INTC_ILR       0x100
#define INTC_BANK_SIZE 0x020

#define INTC_SIR_ACTIVE        BITS(6, 0)
#define INTC_SIR_SPURIOUS      BITS(31, 7)
#define INTC_CONTROL_NEWIRQAGR BIT(0)
#define INTC_THRESHOLD_OFF     0xff

static uintptr_t intc;
static uint32_t overflow_line;
static void (*volatile overflow_handler)(void);

static void store(uint32_t offset, uint64_t value)
{
    *(volatile uint32_t *)(intc + offset) = (uint32_t)value;
    dsb();
}

static void deliver(void (*handler)(void))
{
    overflow_handler = handler;
    store((handler ? INTC_MIR_CLEAR : INTC_MIR_SET) + overflow_line / 32 * INTC_BANK_SIZE,
          BIT(overflow_line % 32));
    store(INTC_CONTROL, INTC_CONTROL_NEWIRQAGR);
}

static void take(void)
{
    uint32_t active = *(volatile uint32_t *)(intc + INTC_SIR_IRQ);

    if ((active & (INTC_SIR_SPURIOUS | INTC_SIR_ACTIVE)) == overflow_line && overflow_handler)
        overflow_handler();
    store(INTC_CONTROL, INTC_CONTROL_NEWIRQAGR);
}

void ti_intc_attach(uintptr_t base, uint32_t line)
{
    static const struct interrupt_controller controller = {.deliver = deliver, .take = take};

    intc = base;
    overflow_line = line;
    for (uint32_t bank = 0; bank < TI_INTC_LINES / 32; bank++)
        store(INTC_MIR_SET + bank * INTC_BANK_SIZE, UINT32_MAX);
    store(INTC_THRESHOLD, INTC_THRESHOLD_OFF);
    store(INTC_ILR + line * sizeof(uint32_t), 0); /* an IRQ, of the highest priority */
    interrupt_controller = &controller;
}
