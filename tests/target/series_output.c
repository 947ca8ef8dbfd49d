/* The records that carry series. */
#include "tests/target/output.h"
#include "tests/target/series.h"
#include "wire/record.h"

#define GATHERED_MAX 640
#define HEADING_MAX  64 /* with the kind */

/* The kernel, the counters, and three numbers and their signs for each length. */
#define SERIES_TEXT_MAX(counters, lengths) (16 + 3 * (counters) + 56 * (lengths))

_Static_assert(SERIES_TEXT_MAX(PMU_COUNTERS_MAX, PLAN_LENGTHS_MAX) < RECORD_MAX - HEADING_MAX,
               "a record has room for any series");

static struct {
    char text[GATHERED_MAX + 1];
    struct format_buffer buffer;
    uint32_t count; /* and the lengths, of the first series; 0 if there is none */
    uint32_t passes[PLAN_LENGTHS_MAX];
} gathered;

/* The line must have room for SERIES_TEXT_MAX. */
static void format_series(struct format_buffer *line, char before, const struct kernel *kernel,
                          const struct series *series, bool with_passes)
{
    uint32_t number = kernels_number(kernel);
    char *next = line->next;
    char separator = ' ';

    /* Where a second counter agrees with a single round, the least has come twice. */
    bool is_single = session_is_steady() && !(series->counters & (series->counters - 1)) &&
                     series_is_glanced(series);

    *next++ = before;
    next = format_digits(next, number);
    FOR_EACH_BIT (counter, series->counters) {
        *next++ = separator;
        next = format_digits(next, counter);
        separator = ',';
    }
    for (uint32_t index = 0; index < series->count; index++) {
        const struct tally *tally = &series->tallies[index];
        uint64_t least = tally->least;
        uint64_t spread = tally->most - least;

        *next++ = ' ';
        if (with_passes) {
            next = format_digits(next, series->passes[index]);
            *next++ = ':';
        }
        next = format_digits(next, least);
        if (spread) {
            *next++ = '+';
            next = format_long_digits(next, spread);
        }
        if (spread ? !tally_repeats(tally) : is_single)
            *next++ = '?';
    }
    line->next = next;
}

void series_output(const char *kind, const struct kernel *kernel, const struct series *series)
{
    struct format_buffer *line = output_begin();

    format_string(line, kind);
    format_series(line, ' ', kernel, series, true);
    output_end();
}

void series_flush(void)
{
    if (!gathered.count)
        return;
    *gathered.buffer.next = '\0';
    gathered.count = 0;

    struct format_buffer *line = output_begin();
    format_string(line, "count");
    format_plain(line, gathered.text);
    output_end();
}

static bool can_follow(const struct series *series, ptrdiff_t room)
{
    for (uint32_t index = 0; index < gathered.count; index++)
        if (series->passes[index] != gathered.passes[index])
            return false;
    return series->count == gathered.count && gathered.buffer.end - gathered.buffer.next >= room;
}

void series_output_count(const struct kernel *kernel, const struct series *series)
{
    ptrdiff_t room = (ptrdiff_t)SERIES_TEXT_MAX(bit_count(series->counters), series->count);

    if (room > GATHERED_MAX) {
        series_flush();
        series_output("count", kernel, series);
    } else if (can_follow(series, room)) {
        format_series(&gathered.buffer, ';', kernel, series, false);
    } else {
        series_flush();
        gathered.buffer =
            (struct format_buffer){gathered.text, &gathered.text[GATHERED_MAX], false};
        gathered.count = series->count;
        for (uint32_t index = 0; index < series->count; index++)
            gathered.passes[index] = series->passes[index];
        format_series(&gathered.buffer, ' ', kernel, series, true);
    }
}
