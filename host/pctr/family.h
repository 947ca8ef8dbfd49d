/* The four families of OpenBSD's pctr: their codes, from the built-in tables, and pctr's flags. */
#pragma once

#include "host/tables/tables.h"

#define PCTR_CODES 256

enum pctr_flag {
    PCTR_STATES, /* the unit mask takes cache states */
    PCTR_AGENT,  /* it takes the bit for all bus agents */
    PCTR_EDGE,   /* the event needs edge detection */
    PCTR_MASK,   /* it needs a unit mask */
    PCTR_FLAG_COUNT
};

struct pctr_code {
    LIST(const struct table_event *) events; /* one for each unit mask; none: an unknown code */
    const struct table_event *on_core_duo;   /* the code's meaning there, in the family "core" */
    bool flags[PCTR_FLAG_COUNT];
};

struct pctr_family {
    const char *name;
    const char *tables[2]; /* the first that has a code gives its meaning */
    uint32_t counters;
    bool has_cesr;      /* a Pentium */
    bool shares_enable; /* the first counter's enable bit serves both */
    struct pctr_code *codes;
};

bool pctr_family_load(const char *name, struct pctr_family *family, struct error *error);

/* The counters that can count a known code, as a mask. */
uint64_t pctr_counters(const struct pctr_family *family, const struct pctr_code *code);

/* The table's event with this unit mask, or NULL. */
const struct table_event *pctr_event_with(const struct pctr_code *code, uint64_t unit_mask);
