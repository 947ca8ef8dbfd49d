/* Runs the suite, and keeps a copy of its log for a PC that has no serial port. */
#include "arch/x86/paging.h"
#include "boot/libc.h"
#include "boot/x86/acpi.h"
#include "boot/x86/trampoline.h"
#include "boot/x86/uefi/uefi.h"
#include "wire/format.h"

/* The log has one part in so many of the RAM. */
#define LOG_SHARE 8

#define MESSAGE_MAX 128

static const struct efi_guid loaded_image_protocol = {
    0x5b1b31a1, 0x9562, 0x11d2, {0x8e, 0x3f, 0x00, 0xa0, 0xc9, 0x69, 0x72, 0x3b}};
static const struct efi_guid acpi_20_table = {
    0x8868e871, 0xe4f1, 0x11d3, {0xbc, 0x22, 0x00, 0x80, 0xc7, 0x3c, 0x88, 0x81}};

static char arguments[PC_ARGUMENTS_MAX];
static struct fdt_range suite_ram;

/* Other cores start in this page, which may be the firmware's. */
static void *const volatile trampoline = (void *)TRAMPOLINE_PAGE;
static uint8_t under_trampoline[PAGE_SIZE];

static struct {
    char *text;
    size_t length;
    size_t room;
} copy;

static void keep(const char *text, size_t length)
{
    length = length < copy.room - copy.length ? length : copy.room - copy.length;
    memcpy(copy.text + copy.length, text, length);
    copy.length += length;
}

static void leave(void)
{
    memcpy(trampoline, under_trampoline, PAGE_SIZE);
    uefi_leave();
}

static void run(void)
{
    pc_take_over();
    memcpy(under_trampoline, trampoline, PAGE_SIZE);
    pc_main(arguments, suite_ram, &(struct pc_listener){keep, leave});
}

/* A boot entry may hold binary data instead of text. */
static void take_arguments(const struct efi_loaded_image *image)
{
    size_t count = image->load_options_size / sizeof(uint16_t);

    for (size_t index = 0; index < count && index + 1 < sizeof(arguments); index++) {
        uint16_t letter = image->load_options[index];

        if (letter < ' ' || letter > '~')
            break;
        arguments[index] = (char)letter;
    }
}

static void find_acpi(const struct efi_system_table *system)
{
    for (size_t index = 0; index < system->number_of_table_entries; index++) {
        const struct efi_configuration_table *table = &system->configuration_table[index];

        if (memcmp(&table->vendor_guid, &acpi_20_table, sizeof(acpi_20_table)) == 0 &&
            paging_reaches((uintptr_t)table->vendor_table))
            acpi_root_pointer = (uintptr_t)table->vendor_table;
    }
}

static void hand_over_log(struct efi_system_table *system, void *device)
{
    const char *name = uefi_save(system, device, copy.text, copy.length);
    char message[MESSAGE_MAX];

    if (name) {
        uefi_say(system, format_text(message, sizeof(message),
                                     "done. The log is %s on the boot volume", name));
        return;
    }

    /* The firmware's console may be the same port, which has had the log already. */
    if (!pc_has_serial_port())
        uefi_print(system, copy.text, copy.length);
    uefi_say(system, "done. The log could not be saved on the boot volume");
}

void uefi_main(void *handle, struct efi_system_table *system, struct fdt_range ram)
{
    struct efi_loaded_image *image = &(struct efi_loaded_image){0};

    system->boot_services->set_watchdog_timer(0, 0, 0, NULL);
    system->boot_services->handle_protocol(handle, &loaded_image_protocol, (void **)&image);
    take_arguments(image);
    find_acpi(system);
    copy.room = ram.size / LOG_SHARE;
    suite_ram = (struct fdt_range){ram.base, ram.size - copy.room};
    copy.text = (char *)(suite_ram.base + suite_ram.size);

    uefi_say(system, "running. The screen stays as it is until the end");
    uefi_borrow_core(system, run);
    hand_over_log(system, image->device_handle);
    pc_halt();
}
