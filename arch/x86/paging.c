#include "arch/x86/paging.h"

#include <stddef.h>

#include "arch/x86/cpu.h"

#define ENTRY_P  0x01
#define ENTRY_RW 0x02
#define ENTRY_US 0x04
#define ENTRY_A  0x20
#define ENTRY_D  0x40
#define ENTRY_PS 0x80

/* Accessed and dirty from the start, or the core's own locked writes would be counted. */
#define ENTRY_TABLE (ENTRY_P | ENTRY_RW | ENTRY_US | ENTRY_A)
#define ENTRY_PAGE  (ENTRY_TABLE | ENTRY_D)

#define TABLE_ENTRIES   (PAGE_SIZE / sizeof(uintptr_t))
#define LARGE_PAGE_SIZE ((uint64_t)TABLE_ENTRIES * PAGE_SIZE)
#define REACH           BIT(32)

/* One directory on i386, and four in a row on x86-64. */
static uintptr_t directory[REACH / LARGE_PAGE_SIZE] __attribute__((aligned(PAGE_SIZE)));
static uintptr_t *window;

/* Points one entry at each page of `tables`. */
static void link_tables(uintptr_t *entries, const uintptr_t *tables, size_t size)
{
    for (size_t offset = 0; offset < size; offset += PAGE_SIZE)
        *entries++ = ((uintptr_t)tables + offset) | ENTRY_TABLE;
}

#ifdef __x86_64__
static void load_root(void)
{
    static uintptr_t pointers[TABLE_ENTRIES] __attribute__((aligned(PAGE_SIZE)));
    static uintptr_t root[TABLE_ENTRIES] __attribute__((aligned(PAGE_SIZE)));

    link_tables(pointers, directory, sizeof(directory));
    link_tables(root, pointers, sizeof(pointers));
    CR_WRITE(cr3, root);
}
#else
static void load_root(void)
{
    CR_CHANGE(cr4, CR4_PAE, CR4_PSE);
    CR_WRITE(cr3, directory);
}
#endif

/* Devices stay uncached by the memory types that firmware has set. */
void paging_enable(void)
{
    for (size_t index = 0; index < ARRAY_SIZE(directory); index++)
        directory[index] = (uintptr_t)(index * LARGE_PAGE_SIZE) | ENTRY_PAGE | ENTRY_PS;
    load_root();
    CR_CHANGE(cr0, CR0_CD | CR0_NW | CR0_AM, CR0_PG);
}

void paging_open_window(uintptr_t *tables)
{
    window = tables;
    for (size_t index = 0; index < WINDOW_PAGES; index++)
        window[index] = 0;
    link_tables(&directory[WINDOW_START / LARGE_PAGE_SIZE], window, WINDOW_TABLES_SIZE);
    paging_flush();
}

void paging_fill_window(const void *page)
{
    for (size_t index = 0; index < WINDOW_PAGES; index++)
        window[index] = (uintptr_t)page | ENTRY_PAGE;
    paging_flush();
}

void paging_flush(void)
{
    CR_WRITE(cr3, CR_READ(cr3));
}

bool paging_reaches(uint64_t address)
{
    return address < REACH && address - WINDOW_START >= (uint64_t)WINDOW_PAGES * PAGE_SIZE;
}
