#include "qemu/model/cortexm/system.h"

#include "qemu/model/core/fault.h"

#define XPSR_REGISTER     25
#define XPSR_EXCEPTION    FIELD(8, 0)
#define SECURE_FAULT      7
#define DEBUG_MONITOR     12
#define NVIC_ISPR         0xe000e200
#define VTOR              0xe000ed08
#define ATTRIBUTES_SECURE FLAG(1)
#define ATTRIBUTES_USER   FLAG(2)
#define REGION_SIZE_MAX   1024
#define OVERLAY_PRIORITY  2

enum transaction {
    MEMTX_OK,
    MEMTX_ERROR
};

/* QEMU 7.2's MemoryRegionOps. Zeros in the rest give the target's byte order and any size. */
struct region_operations {
    void *plain[2];
    enum transaction (*read)(void *, uint64_t, uint64_t *, unsigned int, uint32_t);
    enum transaction (*write)(void *, uint64_t, uint64_t, unsigned int, uint32_t);
    uint64_t rest[8];
};

/* Its VecInfo: the NVIC has one for each exception, right after its pointer to the processor. */
struct vector {
    int16_t priority;
    uint8_t enabled, pending, active, level;
};

EMULATOR_EXPORT void memory_region_init_io(void *region, void *owner,
                                           const struct region_operations *, const void *data,
                                           const char *name, uint64_t size);
EMULATOR_EXPORT void memory_region_add_subregion_overlap(void *parent, uint64_t offset,
                                                         void *region, int priority);
EMULATOR_EXPORT void *object_property_get_link(void *object, const char *name, void *error);
EMULATOR_EXPORT void *object_resolve_path_type(const char *path, const char *type, bool *ambiguous);
EMULATOR_EXPORT void *cpu_get_address_space(void *cpu, int index);
EMULATOR_EXPORT enum transaction address_space_rw(void *space, uint64_t address,
                                                  uint32_t attributes, void *bytes, uint64_t size,
                                                  bool write);

static enum transaction on_read(void *data, uint64_t offset, uint64_t *value, unsigned int size,
                                uint32_t attributes)
{
    const struct register_block *block = data;

    if (attributes & ATTRIBUTES_USER && !fault_is("open-to-thread"))
        return MEMTX_ERROR;
    if (size != sizeof(uint32_t))
        model_complain("a read of %u bytes at 0x%x", size, block->base + (uint32_t)offset);
    *value = block->read((uint32_t)offset);
    return MEMTX_OK;
}

static enum transaction on_write(void *data, uint64_t offset, uint64_t value, unsigned int size,
                                 uint32_t attributes)
{
    const struct register_block *block = data;

    if (attributes & ATTRIBUTES_USER)
        return MEMTX_ERROR;
    if (size != sizeof(uint32_t))
        model_complain("a write of %u bytes at 0x%x", size, block->base + (uint32_t)offset);
    block->write((uint32_t)offset, (uint32_t)value);
    return MEMTX_OK;
}

void system_map(const struct register_block *block)
{
    static const struct region_operations operations = {.read = on_read, .write = on_write};
    void *region = model_allocate(REGION_SIZE_MAX);

    emulator_lock();
    memory_region_init_io(region, NULL, &operations, block, "modelled", block->size);
    memory_region_add_subregion_overlap(object_property_get_link(emulator_cpu(), "memory", NULL),
                                        block->base, region, OVERLAY_PRIORITY);
    emulator_unlock();
}

static struct vector *vectors(void)
{
    static void **word;

    if (!word)
        word = object_resolve_path_type("", "armv7m_nvic", NULL);
    while (*word != emulator_cpu())
        word++;
    return (struct vector *)(word + 1);
}

static uint32_t access_word(uint32_t address, uint32_t value, bool write)
{
    address_space_rw(cpu_get_address_space(emulator_cpu(), 0), address, ATTRIBUTES_SECURE, &value,
                     sizeof(value), write);
    return value;
}

/* QEMU takes DebugMonitor only in Non-secure state, so SecureFault takes its handler and place. */
static void borrow_secure_fault(void)
{
    uint32_t table = access_word(VTOR, 0, false);

    access_word(table + 4 * SECURE_FAULT, access_word(table + 4 * DEBUG_MONITOR, 0, false), true);
    vectors()[SECURE_FAULT].priority = vectors()[DEBUG_MONITOR].priority;
    vectors()[SECURE_FAULT].enabled = true;
}

bool system_monitor_pending(void)
{
    return vectors()[SECURE_FAULT].pending;
}

/* QEMU's own function escalates a masked fault. A write that pends nothing has it look again. */
void system_pend_monitor(bool pending)
{
    if (pending)
        borrow_secure_fault();
    vectors()[SECURE_FAULT].pending = pending;
    access_word(NVIC_ISPR, 0, true);
}

uint32_t system_exception(void)
{
    return (uint32_t)field_get(XPSR_EXCEPTION, emulator_read(XPSR_REGISTER));
}
