/* A stand-in for the sun4v hypervisor's calls that reach the PMU. */
#pragma once

#include "qemu/model/core/fields.h"
#include "qemu/model/core/pipeline.h"

/* Only the hypervisor can change this bit. */
#define PCR_HT FLAG(3)

struct hypervisor_api {
    uint64_t group;
    uint64_t get; /* the function that sets a register is the next */
    uint64_t last_register;
    bool l2_control; /* register 1 */
};

/* Hooks the instruction if it is a call, which as a trap counts in no class. */
bool hypervisor_answers(struct instruction *instruction);
