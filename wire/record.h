/*
 * Records, the lines of a log. docs/log.md is the users' page.
 *
 *     @pmu SEQUENCE CORE KIND FIELD... *CHECKSUM
 *
 * The marker may stand anywhere in a line. SEQUENCE counts from 0. CHECKSUM is zlib's CRC-32 of the
 * text between the marker and " *". Quotes, backslashes, `%`, `*`, `@` and unprintable bytes are
 * sent as %XX. A reader ignores kinds that it does not know, and refuses a later format. The facts
 * before the first step hold for all cores, and every other record for its own core.
 *
 *     start FORMAT IMAGE FAMILY VERSION
 *     end COUNT                        the count includes this record
 *     fact NAME VALUE                  a long value continues in the next record
 *     scope TERM                       see wire/scope.h
 *     state NAME VALUE                 a register as found; gate-*: as left for a silent counter
 *     counter NUMBER NAME WIDTH CAPABILITIES live|dead|untried
 *     step NAME CLAUSE                 before the step is taken
 *     check ID pass|fail WHAT LOW[..HIGH] SEEN NOTE
 *     check ID skip|unchecked REASON   one that begins "trapped to" is an allowed trap
 *     event CODE PRESENCE NAME         advertised, absent, listed (by the table alone), optional
 *     partner CODE PRESENCE NAME       an event that was measured only for another's relation
 *     expect STATEMENT                 the open event's Counts or, with other keys, all of them
 *     errata TEXT                      the open event's Errata
 *     count KERNEL COUNTERS SAMPLE...  its counts in one kernel, on counters that agreed
 *     probe KERNEL COUNTERS SAMPLE...  more counts, to fit what it counts; no verdict uses them
 *     confined MASK                    in a discovery: the only counters on which it counts
 *     refused REASON                   it could not be programmed
 *     abandoned REASON                 measuring it trapped or hung
 *     missed KERNEL REASON             one of its measurements could not be made
 *     kernel NUMBER NAME SIGNATURE     before the kernel's first use
 *     pace KERNEL COUNTER SAMPLE...    the kernel's cycles, by the state pace-selector if given
 *     unfit NAME PURPOSE REASON        a kernel that this core cannot run
 *     metric NAME together|apart TEXT  whether its events fit at once, and its formula
 *     counted PASS COUNTERS sound|wrapped|narrow COUNT... EVENT
 *     stopped trap|hang|stack|other NUMBER TEXT
 *     nocore REASON                    the core did not start
 *     nopmu REASON                     there is no PMU
 *     misfit REASON                    the plan asks what this core cannot do
 *     error REASON                     the image gave up
 *
 * CAPABILITIES are the bits of pmu/capability.h. A check's pass or fail is for monitors on the
 * line: the host works it out again, and applies errata.
 *
 * `counted` and `stopped` are those of `pmuvet stat`. The six counts are the least, median and most
 * of the harness alone, and then with the user's code. NUMBER is a trap's cause or a stack's size.
 *
 * A sample is PASSES:LEAST[+SPREAD][?]: the loop length, the smallest count over the repeats, how
 * far above it the largest lay, and `?` if the smallest came only once. With no spread, that
 * is a single round, which a steady plan may take if it gives the expected slope. After a
 * semicolon, `count` holds a further series with the first one's passes. Under --short, the id of
 * `check` may list neighbouring results that end alike, as in pmu/wrap/hpm5,hpm6/cpu0; a failure is
 * always printed alone.
 *
 * These facts tell which runs belong together:
 *
 *     plan       a digest of the image and its plan, without the tree, the console and the shard
 *     shard      K/N
 *     resumed    a digest of each run that this one completes, with :hung or :exited if its last
 *                step was left out
 *     generated  the words of --random and --seed, or of --sequence
 *     nonce      a number by which `run` tells its own run from a stale log
 */
#pragma once

#include "wire/format.h"

#define RECORD_FORMAT         1
#define RECORD_FORMAT_COMPACT 2 /* see wire/compact.h */

#define RECORD_MARKER "@pmu "
#ifndef RECORD_MAX
#define RECORD_MAX 2048 /* bytes, from the marker to the checksum */
#endif

/* The results that one `check` record may list. */
#define RECORD_LIST_MAX 32

/* The reasons in a `refused` record that are the image's or the scope's, and not the core's. */
#define RECORD_NO_WAY     "this image has no way to count it"
#define RECORD_NOT_CHOSEN "--counter leaves out the counters that can count it"
#define RECORD_NO_COUNTER "no counter that could count it is present"

struct record_writer {
    void (*write)(const char *text, size_t length);
    bool bare_newlines; /* nobody watches on a terminal, so leave out the carriage returns */
    uint32_t core;
    uint32_t sequence; /* of the next record */
    struct format_buffer text;
    char *units; /* in `line`: the last digit of the sequence, or NULL if there is none yet */
    char *kind;  /* and where the heading ends */

    _Alignas(uint32_t) char skew[3]; /* so that the checksum's text starts a word */

    /* A record that is cut short here is too long to be read, so it cannot pass for whole. */
    char line[RECORD_MAX + sizeof(" *01234567\r\n")];
};

/* Sets the core that records name, and the next one's number. */
void record_seek(struct record_writer *writer, uint32_t core, uint32_t sequence);

/* Between these two, format the kind and the fields into `text`. */
void record_begin(struct record_writer *writer);
void record_end(struct record_writer *writer);

/* Ends whatever line another writer has left open. */
void record_newline(struct record_writer *writer);

struct record {
    uint32_t sequence;
    uint32_t core;
    char body[RECORD_MAX]; /* the kind and the fields, with %XX undone */
};

/* A record as it stands in its line. */
struct record_frame {
    uint32_t sequence;
    uint32_t core;
    const char *body; /* the kind and the fields, with %XX as it is */
    size_t size;
};

/* `text` starts at a marker. Returns the length of the record there, or 0 if it is not intact. */
size_t record_find_frame(const char *text, size_t size, struct record_frame *frame);

/* Fails on a bad %XX, or a body that no line could hold. */
bool record_unframe(const struct record_frame *frame, struct record *record);

/* Both at once. */
size_t record_parse(const char *text, size_t size, struct record *record);
