/* Gives back the plain log's records from the lines of a compact one. See wire/compact.h. */
#pragma once

#include "host/base/memory.h"
#include "wire/record.h"

/* The step in which a log stops if its last core was not announcing its steps. */
#define RESTORE_UNANNOUNCED "unannounced"

/* As the walk's, but in lines, of which one may hold hundreds of records. */
#define RESTORE_ECHO_REACH 64

/* The lines of a form must have given so many bytes before they tell of those to come. */
#define RESTORE_SAMPLE ((size_t)1 << 20)

struct line {
    struct record record;
    uint64_t cycle; /* that a test bench put before it, as in "[123] "; or 0 */
    bool joined;    /* it follows the record before with no room for a line ending */
};

struct kept_record {
    uint32_t sequence;
    size_t start; /* in the kept text */
};

/* The forms of line that stand for other records. */
enum restore_form {
    RESTORE_DIGITS,
    RESTORE_LIKE,
    RESTORE_FORM_COUNT
};

/* Set the first two, and leave the rest at zero. */
struct restorer {
    void (*take)(void *context, struct line *line);
    void *context;

    size_t size; /* of all that lines have been expanded to. It stops past LOG_SIZE_LIMIT */
    struct {
        size_t lines;
        uint64_t records; /* as the lines' sequence numbers tell */
        size_t size;
    } forms[RESTORE_FORM_COUNT];
    enum restore_form last_form;
    uint32_t last_sequence; /* of the last line, or 0 if that had neither form */
    bool only_counts;       /* the lines of each form, and hands on no record */

    bool is_plain; /* the run's start record says so */
    bool lags;     /* the image may have taken steps beyond the last record */
    uint32_t expected;
    uint32_t core;
    uint64_t recent[RESTORE_ECHO_REACH];
    size_t line_count;

    /* The records that later cores may refer to. */
    LIST(struct kept_record) records;
    char *kept;
    size_t kept_size;
    size_t kept_room;
};

/*
 * Hands on each record of an intact line. A line that rests on lost records gives none, which
 * leaves a gap in the sequence, as its own loss would.
 */
void restore_line(struct restorer *restorer, const struct record_frame *frame);

/*
 * The size that it will reach, if the lines that `ahead` has counted expand as those of their form
 * have so far. Short lines may follow long ones, so it goes by the records where that gives less.
 */
size_t restore_forecast(const struct restorer *restorer, const struct restorer *ahead);

/* Call it where the text ends. A run that lags then gets a last step, RESTORE_UNANNOUNCED. */
void restore_finish(struct restorer *restorer);
