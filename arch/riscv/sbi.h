/* Calls to the Supervisor Binary Interface, from S-mode. This header serves C and assembly. */
#pragma once

#define SBI_BASE                  0x10
#define SBI_BASE_GET_SPEC_VERSION 0
#define SBI_BASE_GET_IMPL_ID      1
#define SBI_BASE_GET_IMPL_VERSION 2
#define SBI_BASE_PROBE_EXTENSION  3
#define SBI_BASE_GET_MVENDORID    4
#define SBI_BASE_GET_MARCHID      5
#define SBI_BASE_GET_MIMPID       6

#define SBI_LEGACY_SHUTDOWN 0x08

#define SBI_TIME           0x54494D45
#define SBI_TIME_SET_TIMER 0

#define SBI_IPI          0x735049
#define SBI_IPI_SEND_IPI 0

#define SBI_RFENCE                  0x52464E43
#define SBI_RFENCE_FENCE_I          0
#define SBI_RFENCE_SFENCE_VMA       1
#define SBI_RFENCE_SFENCE_VMA_ASID  2
#define SBI_RFENCE_HFENCE_GVMA_VMID 3
#define SBI_RFENCE_HFENCE_GVMA      4
#define SBI_RFENCE_HFENCE_VVMA_ASID 5
#define SBI_RFENCE_HFENCE_VVMA      6

#define SBI_HSM                   0x48534D
#define SBI_HSM_HART_START        0
#define SBI_HSM_HART_SUSPEND      3
#define SBI_HSM_DEFAULT_RETENTIVE 0

#define SBI_SRST              0x53525354
#define SBI_SRST_SYSTEM_RESET 0

#ifndef __ASSEMBLER__

#include <stdbool.h>
#include <stdint.h>

#include "arch/arch.h"
#include "arch/bits.h"

enum sbi_error {
    SBI_SUCCESS = 0,
    SBI_ERR_FAILED = -1,
    SBI_ERR_NOT_SUPPORTED = -2,
    SBI_ERR_INVALID_PARAM = -3,
    SBI_ERR_DENIED = -4,
    SBI_ERR_INVALID_ADDRESS = -5,
    SBI_ERR_ALREADY_AVAILABLE = -6,
    SBI_ERR_ALREADY_STARTED = -7,
    SBI_ERR_ALREADY_STOPPED = -8,
    SBI_ERR_NO_SHMEM = -9
};

#define SBI_VERSION_MAJOR BITS(30, 24)
#define SBI_VERSION_MINOR BITS(23, 0)
#define SBI_VERSION(major, minor)                                                                  \
    (FIELD_PUT(SBI_VERSION_MAJOR, major) | FIELD_PUT(SBI_VERSION_MINOR, minor))

struct sbi_result {
    long error;
    unsigned long value;
};

struct sbi_result sbi_call(unsigned long extension, unsigned long function, unsigned long a0,
                           unsigned long a1, unsigned long a2, unsigned long a3, unsigned long a4,
                           unsigned long a5);

/* The answer of one of the base extension's SBI_BASE_GET functions, or 0 if it has none. */
unsigned long sbi_base_get(unsigned long function);

bool sbi_has_extension(unsigned long extension);

/* mvendorid, marchid and mimpid, which S-mode cannot read for itself. */
struct arch_id sbi_machine_id(void);

/* Returns only if the firmware cannot power off. */
void sbi_shutdown(void);

#endif
