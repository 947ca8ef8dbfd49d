/* The hypervisor's performance registers, in the API group of the chip. */
#pragma once

#include <stdbool.h>

#include "arch/sparc64/hypervisor.h"
#include "pmu/sun4v/code.h"

#define SERVICE_PCR        0
#define SERVICE_L2_CONTROL 1 /* on the T2 this number is a DRAM register */

struct service {
    enum sun4v_chip chip;
    bool granted;
};

/* What service_open() found. */
extern struct service service;

/* Negotiates the group, and returns the hypervisor's status. */
uint64_t service_open(enum sun4v_chip chip);

/* Without the group these give HV_ENOACCESS. */
struct hypervisor_result service_get(uint64_t number);
uint64_t service_set(uint64_t number, uint64_t value);
