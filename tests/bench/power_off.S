/* The emptiest image for QEMU's virt board: it calls PSCI's SYSTEM_OFF at once. */
    ldr w0, =0x84000008
    hvc #0
