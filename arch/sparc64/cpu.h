/* Which chip this is. */
#pragma once

#include "arch/kernel.h"

enum cpu_chip {
    CPU_UNKNOWN,
    CPU_SPARC64_VI,
    CPU_SPARC64_VII,
    CPU_T2,
    CPU_T2_PLUS,
    CPU_T3
};

struct cpu {
    bool hypervisor; /* the machine is a sun4v, whose MMU and %ver are out of reach */
    char name[32];   /* the firmware's, in lower case and without the maker: "ultrasparc-t2" */
    struct kernel_geometry geometry; /* as far as the firmware gives it */
};

/* The boot code fills it in. */
extern struct cpu cpu;

enum cpu_chip cpu_chip(void);
