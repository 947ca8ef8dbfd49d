/* Keeps what the firmware needs of the core while the suite has it. */
#include "arch/x86/apic.h"
#include "arch/x86/cpu.h"
#include "arch/x86/tables.h"
#include "boot/x86/uefi/uefi.h"

extern uint8_t image_stack_top[];

static void *way_back[5];

static struct {
    struct table_register segments;
    struct table_register gates;
    uintptr_t cr0;
    uintptr_t cr3;
    uintptr_t cr4;
    uint64_t code_segment;
    uint32_t data_segment;
    struct apic_state apic;
    uint64_t tpl;
} firmware;

static void save(void)
{
    __asm__ volatile("cli; sgdt %0; sidt %1; mov %%cs, %2; mov %%ss, %3"
                     : "=m"(firmware.segments), "=m"(firmware.gates), "=r"(firmware.code_segment),
                       "=r"(firmware.data_segment));
    firmware.cr0 = CR_READ(cr0);
    firmware.cr3 = CR_READ(cr3);
    firmware.cr4 = CR_READ(cr4);
    firmware.apic = apic_save();
}

static void restore(void)
{
    __asm__ volatile("cli");
    CR_WRITE(cr3, firmware.cr3);
    CR_WRITE(cr0, firmware.cr0);
    CR_WRITE(cr4, firmware.cr4);
    __asm__ volatile("lgdt %0; lidt %1\n"
                     ".irp segment, ss, ds, es, fs, gs; mov %3, %%\\segment; .endr\n"
                     "push %2; lea 1f(%%rip), %%rax; push %%rax; lretq; 1:"
                     :
                     : "m"(firmware.segments), "m"(firmware.gates), "r"(firmware.code_segment),
                       "r"(firmware.data_segment)
                     : "rax", "memory");
    apic_restore(&firmware.apic);
}

void uefi_borrow_core(struct efi_system_table *system, void (*run)(void))
{
    firmware.tpl = system->boot_services->raise_tpl(EFI_TPL_HIGH_LEVEL);
    save();
    if (!__builtin_setjmp(way_back)) {
        /* As Multiboot leaves it. Every page of ours is ring 3's too, which SMEP would forbid. */
        CR_WRITE(cr4, CR4_PAE);
        __asm__ volatile("mov %0, %%rsp; call *%1" : : "r"(image_stack_top), "r"(run) : "memory");
    }
    system->boot_services->restore_tpl(firmware.tpl);
}

void uefi_leave(void)
{
    restore();
    __builtin_longjmp(way_back, 1);
}
