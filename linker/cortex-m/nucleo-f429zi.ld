/* The flash and SRAM1. */
MEMORY
{
    FLASH : ORIGIN = 0x08000000, LENGTH = 2M
    RAM : ORIGIN = 0x20000000, LENGTH = 112K
}

INCLUDE linker/cortex-m.ld
