/*
 * The first 4 GiB are mapped to themselves in large pages, for every ring, but for a window of
 * small pages that the TLB kernels use. This header serves C and assembly.
 */
#pragma once

#define PAGE_SIZE    4096
#define WINDOW_START 0x80000000
#define WINDOW_PAGES 2048

#ifndef __ASSEMBLER__

#include <stdbool.h>
#include <stdint.h>

#define WINDOW_TABLES_SIZE ((uint64_t)WINDOW_PAGES * sizeof(uintptr_t))

/* Turns on paging and the caches. */
void paging_enable(void);

/* Gives the window WINDOW_TABLES_SIZE bytes, aligned to a page. It then maps nothing. */
void paging_open_window(uintptr_t *tables);

/* Makes every page of the window show this one, so that no TLB can merge their entries. */
void paging_fill_window(const void *page);

void paging_flush(void);

/* Whether a physical address is mapped to itself. */
bool paging_reaches(uint64_t address);

#endif
