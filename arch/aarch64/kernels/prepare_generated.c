/* Makes a generated loop executable, and readies the memory and the vectors that it relies on. */
#include "arch/aarch64/kernels/prepare.h"
#include "arch/aarch64/mmu.h"

/* The forms read and write no more than this. */
#define DATA_SIZE 256

/* The window's first page is the vector table's. */
#define FIRST_CODE_PAGE 1
#define CODE_PAGES      2

const char *prepare_generated(struct kernel_setup *setup)
{
    static struct {
        uintptr_t code;
        uintptr_t vectors;
    } call;
    const struct kernel_code *code = &setup->generated;
    size_t offset = (uintptr_t)code->start % MMU_PAGE_SIZE;

    if (!setup->fresh)
        return NULL;
    if (mmu_window_pages() < FIRST_CODE_PAGE + CODE_PAGES)
        return "too little memory";

    const char *refusal = code->needs & KERNEL_NEEDS_PRIVILEGE ? prepare_vectors(setup) : NULL;
    __builtin_memset(setup->memory + HARNESS_DATA, 0, DATA_SIZE);
    cache_publish_code(code->start, code->size);
    call.vectors = setup->argument;
    call.code =
        offset + (uintptr_t)mmu_window_show_code(FIRST_CODE_PAGE, CODE_PAGES, code->start - offset);
    setup->argument = (uintptr_t)&call;
    return refusal;
}
