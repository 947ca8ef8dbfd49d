/* The flash and the DTCM. */
MEMORY
{
    FLASH : ORIGIN = 0x08000000, LENGTH = 2M
    RAM : ORIGIN = 0x20000000, LENGTH = 128K
}

INCLUDE linker/cortex-m.ld
