/*
 * The entry from QEMU:
 * `-plugin model.so,part=NAME,fault=SPEC,noise=LEVEL,seed=N,shuffle=N,stand-ins=CODES,boots=linux`.
 *
 * `build/model.so` is a QEMU plugin, and the image is the shipped one. The plugin decodes each
 * instruction that QEMU executes and retires it through one core that all models share
 * (`qemu/model/core/`): in order, one instruction a cycle plus its stalls, with fetches of 16
 * bytes, four-way caches, one level of TLB and a branch predictor. Caches are small, to keep runs
 * short. Each of QEMU's processors has a model of its own (cores.c).
 *
 * A model answers each access to its PMU in the instruction's place. An illegal access traps where
 * the part would trap it, and is otherwise reported on standard error.
 *
 * QEMU has once hung under a SPARC model before its firmware printed anything, for a cause that is
 * not known. 35,000 starts did not repeat it. Such a run ends at its timeout with exit status 3.
 */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "qemu/model/core/cores.h"
#include "qemu/model/core/fault.h"
#include "qemu/model/core/forms.h"
#include "qemu/model/core/part.h"
#include "qemu/model/core/stand_in.h"
#include "qemu/model/core/variation.h"

#define VISIBLE __attribute__((visibility("default")))

/* A static program lies below this, and a kernel that runs untranslated lies above. */
#define PROGRAM_END (UINT64_C(16) << 20)

/* Version 1 of QEMU's documented plugin interface, for which Debian installs no header. */
enum {
    CALLBACK_NO_REGISTERS = 0,
    MEMORY_READS_AND_WRITES = 3
};

struct block;
struct handle;

EMULATOR_EXPORT void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id,
                                                           void (*)(uint64_t, struct block *));
EMULATOR_EXPORT int qemu_plugin_n_max_vcpus(void);
EMULATOR_EXPORT void qemu_plugin_reset(uint64_t id, void (*)(uint64_t));
EMULATOR_EXPORT size_t qemu_plugin_tb_n_insns(const struct block *block);
EMULATOR_EXPORT struct handle *qemu_plugin_tb_get_insn(const struct block *block, size_t index);
EMULATOR_EXPORT const void *qemu_plugin_insn_data(const struct handle *handle);
EMULATOR_EXPORT size_t qemu_plugin_insn_size(const struct handle *handle);
EMULATOR_EXPORT uint64_t qemu_plugin_insn_vaddr(const struct handle *handle);
EMULATOR_EXPORT void qemu_plugin_register_vcpu_insn_exec_cb(struct handle *handle,
                                                            void (*)(unsigned int, void *),
                                                            int flags, void *data);
EMULATOR_EXPORT void qemu_plugin_register_vcpu_mem_cb(struct handle *handle,
                                                      void (*)(unsigned int, uint32_t, uint64_t,
                                                               void *),
                                                      int flags, int directions, void *data);
EMULATOR_EXPORT unsigned int qemu_plugin_mem_size_shift(uint32_t access);
EMULATOR_EXPORT bool qemu_plugin_mem_is_store(uint32_t access);

VISIBLE int qemu_plugin_version = 1;
VISIBLE int qemu_plugin_install(uint64_t id, const char *const *information, int count,
                                char **arguments);

/* The linker's names for the ends of the section that PART fills. */
extern const struct part *const parts[] __asm__("__start_model_parts") __attribute__((weak));
extern const struct part *const parts_end[] __asm__("__stop_model_parts") __attribute__((weak));

const struct part *part;

static bool has_booted; /* Linux, where the model waits for that */

__attribute__((format(printf, 1, 0))) static void say(const char *format, va_list arguments)
{
    fputs("pmuvet model: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void model_complain(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
}

void model_abort(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
    _Exit(EXIT_FAILURE);
}

void *model_allocate(size_t size)
{
    void *memory = calloc(1, size);

    if (!memory)
        model_abort("out of memory");
    return memory;
}

static void start(const struct instruction *instruction, uintptr_t position)
{
    emulator_position = position;
    pipeline_start(instruction);
}

static void on_instruction(unsigned int core, void *instruction)
{
    if (core)
        cores_start(core, instruction, (uintptr_t)__builtin_return_address(0));
    else
        start(instruction, (uintptr_t)__builtin_return_address(0));
}

static void on_access(unsigned int core, uint32_t access, uint64_t address, void *unused)
{
    uint32_t size = 1U << qemu_plugin_mem_size_shift(access);
    bool write = qemu_plugin_mem_is_store(access);

    (void)unused;
    if (core)
        cores_access(core, address, size, write);
    else
        pipeline_access(address, size, write);
}

static void fetch(struct handle *handle, struct instruction *instruction)
{
    size_t size = qemu_plugin_insn_size(handle);

    instruction->address = qemu_plugin_insn_vaddr(handle);
    instruction->size =
        (uint8_t)(size < sizeof(instruction->bytes) ? size : sizeof(instruction->bytes));
    memcpy(instruction->bytes, qemu_plugin_insn_data(handle), instruction->size);
}

static void decode(struct instruction *instruction)
{
    part->isa->decode(instruction);
    forms_spoil(instruction);
    variation_remember(instruction);
}

static void instrument(struct handle *handle, struct instruction *instruction)
{
    fetch(handle, instruction);
    decode(instruction);
    qemu_plugin_register_vcpu_insn_exec_cb(handle, on_instruction, CALLBACK_NO_REGISTERS,
                                           instruction);
    if (instruction->memory)
        qemu_plugin_register_vcpu_mem_cb(handle, on_access, CALLBACK_NO_REGISTERS,
                                         MEMORY_READS_AND_WRITES, NULL);
}

static void on_translation(uint64_t id, struct block *block)
{
    size_t count = qemu_plugin_tb_n_insns(block);

    (void)id;
    if (!has_booted && part->isa->precedes &&
        part->isa->precedes(qemu_plugin_insn_vaddr(qemu_plugin_tb_get_insn(block, 0))))
        return;

    struct instruction *instructions = model_allocate(count * sizeof(*instructions));
    for (size_t index = 0; index < count; index++)
        instrument(qemu_plugin_tb_get_insn(block, index), &instructions[index]);
}

static void follow_all(uint64_t id)
{
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
}

static void on_boot_instruction(unsigned int core, void *instruction)
{
    if (core)
        return;
    emulator_position = (uintptr_t)__builtin_return_address(0);
    pipeline_skim(instruction);
}

/*
 * Following Linux's boot would take minutes, so until its first process the model only answers for
 * its registers. That process is the first code at a low address after some in the upper half.
 */
static void on_boot_translation(uint64_t id, struct block *block)
{
    static bool in_kernel;
    uint64_t address = qemu_plugin_insn_vaddr(qemu_plugin_tb_get_insn(block, 0));
    bool upper = (int64_t)address < 0;

    if (in_kernel && address < PROGRAM_END && !has_booted) {
        has_booted = true;
        qemu_plugin_reset(id, follow_all);
    }
    in_kernel |= upper;
    for (size_t index = 0; upper && index < qemu_plugin_tb_n_insns(block); index++) {
        struct handle *handle = qemu_plugin_tb_get_insn(block, index);
        struct instruction instruction = {0};

        fetch(handle, &instruction);
        part->isa->decode(&instruction);
        if (instruction.before)
            qemu_plugin_register_vcpu_insn_exec_cb(
                handle, on_boot_instruction, CALLBACK_NO_REGISTERS,
                memcpy(model_allocate(sizeof(instruction)), &instruction, sizeof(instruction)));
    }
}

static const char *argument(char **arguments, int count, const char *name)
{
    size_t length = strlen(name);

    for (int index = 0; index < count; index++)
        if (strncmp(arguments[index], name, length) == 0 && arguments[index][length] == '=')
            return arguments[index] + length + 1;
    return "";
}

static void open_model(uint32_t core, int count, char **arguments)
{
    const char *name = argument(arguments, count, "part");

    for (const struct part *const *entry = parts; entry < parts_end; entry++)
        if (strcmp((*entry)->name, name) == 0)
            part = *entry;
    if (!part)
        model_abort("there is no part \"%s\"", name);
    emulator_core = core;
    fault_open(argument(arguments, count, "fault"));
    variation_open(argument(arguments, count, "noise"), argument(arguments, count, "seed"),
                   argument(arguments, count, "shuffle"));
    stand_in_open(argument(arguments, count, "stand-ins"));
    memory_open(&part->memory);
}

VISIBLE const struct core_model core_model __asm__(CORE_MODEL_SYMBOL) = {open_model, decode, start,
                                                                         pipeline_access};

/* The first field of `information` is the name of the emulated ISA. */
int qemu_plugin_install(uint64_t id, const char *const *information, int count, char **arguments)
{
    open_model(0, count, arguments);
    if (strcmp(part->isa->emulator, *information) != 0)
        model_abort("%s needs qemu-system-%s", part->name, part->isa->emulator);
    emulator_check_version();
    cores_open((uint32_t)qemu_plugin_n_max_vcpus(), count, arguments);
    qemu_plugin_register_vcpu_tb_trans_cb(
        id, strcmp(argument(arguments, count, "boots"), "linux") == 0 ? on_boot_translation
                                                                      : on_translation);
    return 0;
}
