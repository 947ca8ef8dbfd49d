/* The ITCM and the DTCM. */
MEMORY
{
    FLASH : ORIGIN = 0x00000000, LENGTH = 512K
    RAM : ORIGIN = 0x20000000, LENGTH = 512K
}

INCLUDE linker/cortex-m.ld
