/* Calls to a sun4v hypervisor. This header serves C and assembly. */
#pragma once

#define HV_FAST_TRAP         0x80
#define HV_MMU_MAP_ADDR_TRAP 0x83
#define HV_CORE_TRAP         0xff

#define HV_CORE_SET_VERSION       0x00
#define HV_FAST_MMU_MAP_PERM_ADDR 0x25

#define HV_MMU_DATA        1
#define HV_MMU_INSTRUCTION 2

#define HV_EOK       0
#define HV_ENOACCESS 10

#ifndef __ASSEMBLER__

#include <stdint.h>

struct hypervisor_result {
    uint64_t status;
    uint64_t value;
};

struct hypervisor_result hypervisor_fast(uint64_t first, uint64_t second, uint64_t third,
                                         uint64_t fourth, uint64_t function);

/* Asks for an API group. The value is the minor version that was granted. */
struct hypervisor_result hypervisor_set_version(uint64_t group, uint64_t major, uint64_t minor);

#endif
