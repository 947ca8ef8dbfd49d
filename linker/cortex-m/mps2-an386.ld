/* The board has RAM where others have flash. */
MEMORY
{
    FLASH : ORIGIN = 0x00000000, LENGTH = 4M
    RAM : ORIGIN = 0x20000000, LENGTH = 4M
}

INCLUDE linker/cortex-m.ld
