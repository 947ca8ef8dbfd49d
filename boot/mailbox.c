#include "boot/mailbox.h"

#include "arch/arch.h"

/* Not in the BSS, which a copy's entry code clears. */
__attribute__((section(".data.mailbox"))) struct mailbox mailbox;

uint32_t mailbox_await(const struct mailbox *box, enum side own)
{
    uint32_t looks = 1;

    while (!boot_core_driver->sleep(&box->cores[own]) || box->move != own)
        looks += looks < UINT32_MAX;
    arch_device_barrier();
    return looks;
}

uint32_t mailbox_exchange(struct mailbox *box, enum side own, enum message message)
{
    enum side other = own == SIDE_LEADER ? SIDE_FOLLOWER : SIDE_LEADER;

    box->message = message;
    arch_device_barrier();
    box->move = other;
    arch_device_barrier();
    boot_core_driver->ring(&box->cores[other]);
    return mailbox_await(box, own);
}
