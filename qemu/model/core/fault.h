/*
 * The injected fault: a kind and its figures, as in "stuck-low counter=2 amount=17". The kinds that
 * all models share are in defects.c; a model asks for its own by name.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define FAULT_ANY UINT64_MAX

struct fault {
    uint64_t core;    /* the only one that is affected, or FAULT_ANY */
    uint64_t counter; /* the only one that is affected, or FAULT_ANY */
    uint64_t event;   /* the code of the only one that is affected, or FAULT_ANY */
    uint64_t other;   /* a second counter or code */
    uint64_t amount;
    uint64_t address; /* the number of a CSR, an MSR or a system register */
    uint64_t value;   /* the only one written to it that is affected, or FAULT_ANY */
};

extern struct fault fault;

void fault_open(const char *text);
bool fault_is(const char *kind);

/* The same, if the fault also covers this counter. */
bool fault_on(const char *kind, uint32_t counter);
