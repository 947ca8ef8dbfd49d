/*
 * The route between a model and QEMU. The plugin interface of QEMU 7.2 shows no registers, so this
 * calls functions that the program happens to export, and is tied to that version.
 *
 * QEMU keeps registers in the host's while a block runs. They are in memory at the start of a
 * block, so in `arrive`, and in the `before` of an instruction that traps, ends its block or calls
 * one of QEMU's helpers, as system-register accesses do. Use them only there.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Marks a function that only some of QEMU's programs have. */
#define EMULATOR_EXPORT __attribute__((weak, visibility("default")))

/* The ISA's two functions for the debugger. Registers have the debugger's numbers. */
struct emulator_registers {
    int (*read)(void *cpu, void *bytes, int number);
    int (*write)(void *cpu, uint8_t *bytes, int number);
    bool big_endian;
};

/* Ends the program, with the reason, under any other version. */
void emulator_check_version(void);

/* The number of the core that this copy of the plugin models, and its CPUState and CPUArchState. */
extern uint32_t emulator_core;
void *emulator_cpu(void);
void *emulator_state(void);

uint64_t emulator_read(uint32_t number);
void emulator_write(uint32_t number, uint64_t value);

uint64_t emulator_physical(uint64_t address);
bool emulator_copy(uint64_t address, void *bytes, size_t size, bool to_guest);

/*
 * A `before` that takes its instruction's place calls the first of these, which brings the program
 * counter and the flags up to date. It then writes registers, the program counter too, and calls
 * the second; or it calls QEMU's function that raises an exception.
 */
void emulator_take_over(void);
_Noreturn void emulator_resume(void);

/* Devices and interrupt lines may be touched only under this lock. */
void emulator_lock(void);
void emulator_unlock(void);

/* For the plugin: where in QEMU's generated code the current instruction is. */
extern uintptr_t emulator_position;
