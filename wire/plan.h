/*
 * The plan: what an image is to do, appended to it by the host.
 *
 * A size and a checksum of four little-endian bytes each come first. After them a number is LEB128,
 * a text ends with a NUL, and a list is its count of items, its size in bytes and the items.
 * host/plan/encode.c writes the fields in the order of the structures below.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "pmu/event.h"
#include "wire/scope.h"

#define PLAN_HEADER_SIZE 8
#define PLAN_SIZE_MAX    (UINT32_C(16) << 20)
#define PLAN_LENGTHS_MIN 3
#define PLAN_LENGTHS_MAX 8
#define PLAN_KERNELS_MAX 1024
#define PLAN_STIMULI_MAX 40
#define PLAN_CORES_MAX   1024

#define PLAN_GENERATED_MAX  11264
#define PLAN_CODE_ALIGNMENT 16

/* Also a cursor: taking an item from a copy leaves the plan as it was. */
struct plan_list {
    uint32_t count;
    const uint8_t *next;
};

enum plan_size {
    PLAN_LINE,
    PLAN_L1I,
    PLAN_L1D,
    PLAN_L2,
    PLAN_L3,
    PLAN_TLB_ENTRIES,
    PLAN_SIZE_COUNT
};

struct plan_settings {
    uint32_t length_count;
    uint32_t lengths[PLAN_LENGTHS_MAX]; /* rising */
    uint32_t geometry[PLAN_SIZE_COUNT]; /* 0: the image finds out */
    uint32_t mode;                      /* 0: the home mode; else 1 + an enum arch_mode */
    bool brief;                         /* the short plan */
    bool steady;                        /* the short plan on RTL, where nothing disturbs a count */
    bool bare_newlines;
    bool compact;            /* the log, if the image has the memory for that */
    uint64_t tree_address;   /* where to look if the loader passes no tree, or 0 */
    uint32_t generated_size; /* the most that the generated kernels' code takes, each aligned */
    bool generated_asked;    /* the user asked for them, so it is a misfit if none can run */
};

enum plan_console {
    PLAN_CONSOLE_USUAL, /* the tree's, the loader's or the board's */
    PLAN_CONSOLE_PL011,
    PLAN_CONSOLE_8250,
    PLAN_CONSOLE_8250_WIDE, /* with 32-bit registers */
    PLAN_CONSOLE_8250_PORT, /* in I/O space */
    PLAN_CONSOLE_SIFIVE,
    PLAN_CONSOLE_SEMIHOSTING,
    PLAN_CONSOLE_BUFFER,

    /* boot/uart.c has a row for each of these too. */
    PLAN_CONSOLE_BENCH,
    PLAN_CONSOLE_SBSA,
    PLAN_CONSOLE_8250_SPACED,
    PLAN_CONSOLE_EMMA,
    PLAN_CONSOLE_IMX,
    PLAN_CONSOLE_LPUART,
    PLAN_CONSOLE_LPUART32,
    PLAN_CONSOLE_LPUART32_IMX,
    PLAN_CONSOLE_LPUART32_BIG,
    PLAN_CONSOLE_CADENCE,
    PLAN_CONSOLE_UARTLITE,
    PLAN_CONSOLE_LITEUART,
    PLAN_CONSOLE_MESON,
    PLAN_CONSOLE_EXYNOS,
    PLAN_CONSOLE_GS101,
    PLAN_CONSOLE_S5L,
    PLAN_CONSOLE_SCIF,
    PLAN_CONSOLE_SCIFA,
    PLAN_CONSOLE_SCIFB,
    PLAN_CONSOLE_SCIF_RZ,
    PLAN_CONSOLE_UARTDM,
    PLAN_CONSOLE_GENI,
    PLAN_CONSOLE_ARMADA_3700,
    PLAN_CONSOLE_BCM6345,
    PLAN_CONSOLE_SPREADTRUM,
    PLAN_CONSOLE_OWL,
    PLAN_CONSOLE_ATMEL,
    PLAN_CONSOLE_STM32,
    PLAN_CONSOLE_ST_ASC,
    PLAN_CONSOLE_MA35D1,
    PLAN_CONSOLE_COUNT
};

struct plan_range {
    uint64_t base;
    uint64_t size;
};

/* What the user has said of the board, in place of a device tree. All zeros is nothing. */
struct plan_board {
    enum plan_console console;
    uint32_t baud;
    struct plan_range place; /* the UART's registers, or the buffer */
    struct plan_range ram;
};

struct plan {
    uint32_t size; /* with the header */
    struct plan_settings settings;
    struct plan_list tree;  /* bytes: a device tree that overrides the loader's */
    struct plan_list facts; /* texts, name and value in turn, for the log */
    struct scope scope;     /* what the user asked for */
    struct scope remainder; /* what is left to do, where earlier runs have done a part */
    struct plan_list
        matches;             /* a pattern on the CPU's id, a table's number and a row; first wins */
    struct plan_list tables; /* the first one serves if no pattern matches */
    struct plan_list common; /* events to add if advertised, where the table omits them */
    struct plan_list generated; /* kernels: for each a list of versions, of which one is run */
    struct plan_board board;    /* a list of one, or of none */
    struct plan_list work;      /* the fields of wire/work.h, or none */
};

struct plan_table {
    const char *name;
    struct plan_list events;
    struct plan_list stimuli;
};

enum plan_event_flag {
    PLAN_EVENT_JUDGED = 1 << 0,     /* it has an expectation, so confirm it on other counters */
    PLAN_EVENT_EXACT = 1 << 1,      /* worth many repeats to get minima that lie on a line */
    PLAN_EVENT_RELATED = 1 << 2,    /* it is among the partners of another event */
    PLAN_EVENT_OPTIONAL = 1 << 3,   /* nothing says that this core has it */
    PLAN_EVENT_SURVEYED = 1 << 4,   /* try it briefly on every counter that takes it */
    PLAN_EVENT_ELSEWHERE = 1 << 5,  /* its result is outside the scope, or another shard's */
    PLAN_EVENT_BRIEF = 1 << 6,      /* a count that meets its forecast needs no witness or pace */
    PLAN_EVENT_UNKNOWN = 1 << 7,    /* screen it, and give it every kernel unless it is silent */
    PLAN_EVENT_THOROUGH = 1 << 8,   /* --full: it gets every kernel, even to screen it */
    PLAN_EVENT_ERRATA = 1 << 9,     /* the plan holds its errata, which few events have */
    PLAN_EVENT_GENERATED = 1 << 10, /* it gets the generated kernels too */
    PLAN_EVENT_QUIET = 1 << 11,     /* nothing should move it, so watch it in every kernel */
    PLAN_EVENT_GLANCES = 1 << 12,   /* the plan holds its glances */

    /* It is no event: `counts` is a metric's statement, and `partners` are the metric's events. */
    PLAN_EVENT_METRIC = 1 << 13,
};

struct plan_event {
    const char *name;
    uint64_t code;
    uint32_t flags;
    const char *counts; /* the user's expectation, or "" */
    const char *errata; /* those that the table lists against it, or "" */
    struct pmu_event encoding;
    struct plan_list kernels;
    struct plan_list partners; /* numbers: the codes of the events that its relations name */

    /*
     * In a steady plan, the forecasts that a single round may confirm: one for each of `kernels`,
     * and then for the first generated kernels one each of their first and their last version.
     */
    struct plan_list glances;
};

/* An event that misses its forecasts is probed with the other kernels. */
struct plan_kernel {
    uint32_t number;   /* its place in the image's catalogue */
    uint32_t forecast; /* one more than the count in a pass, or 0 for none */
};

/* One version of a generated kernel. */
struct plan_code {
    const char *text; /* "NAME SIGNATURE", sent as a list of bytes since it is long */
    uint32_t needs;
    struct plan_list bytes;
};

enum plan_stimulus_flag {
    PLAN_STIMULUS_EXACT = 1 << 0,
    PLAN_STIMULUS_INSTRUCTIONS = 1 << 1,
    PLAN_STIMULUS_SELECTIVE = 1 << 2, /* the kernel "alu" should not move it */
};

/* An event of the table that the checks of mechanics can use, with a kernel that moves it. */
struct plan_stimulus {
    uint32_t flags;
    uint32_t kernel;
    uint32_t per_pass; /* of an exact one: the image believes the flags only if it sees this */
    struct pmu_event encoding;
};

/* Of the bytes after the header. It notices any change within one word. */
uint32_t plan_checksum(const uint8_t *bytes, size_t size);

/* Fails, leaving an empty plan, unless the size and the checksum are right. */
bool plan_open(struct plan *plan, const uint8_t *data);

/* Each takes one item from a list that is not empty. */
uint64_t plan_take_code(struct plan_list *list);
uint32_t plan_take_number(struct plan_list *list);
const char *plan_take_text(struct plan_list *list);
const char *plan_take_match(struct plan_list *list, uint32_t *table, const char **row);
void plan_take_table(struct plan_list *list, struct plan_table *table);
void plan_take_event(struct plan_list *list, struct plan_event *event);
void plan_take_kernel(struct plan_list *list, struct plan_kernel *kernel);
struct plan_list plan_take_list(struct plan_list *list);
void plan_take_version(struct plan_list *list, struct plan_code *version);
void plan_take_stimulus(struct plan_list *list, struct plan_stimulus *stimulus);

bool plan_has_kernel(const struct plan_event *event, uint32_t number);
