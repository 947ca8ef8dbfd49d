#include "host/report/failures.h"

#include <inttypes.h>
#include <string.h>

#include "host/base/text.h"
#include "host/family/code.h"
#include "host/report/page.h"

#define OBSERVATIONS_SHOWN 4
#define INSTRUCTIONS_SHOWN 12
#define ENTRIES_SHOWN      4
#define NAMES_SHOWN        8

static const char *observation_text(const struct observation *observation)
{
    if (!observation->counters)
        return text_format("%s: expected %s, measured %s", observation->what, observation->expected,
                           observation_measured_text(observation));
    return text_format("kernel %s on %s: expected %s a pass, measured %s", observation->what,
                       observation->counters, observation->expected,
                       observation_measured_text(observation));
}

static bool fail_alike(const struct result *one, const struct result *other)
{
    if (result_is_event(one) || result_is_event(other) || one->id.core != other->id.core ||
        strcmp(one->id.name, other->id.name) != 0 ||
        strcmp(text_join(one->runs, ","), text_join(other->runs, ",")) != 0 ||
        one->observations.count != other->observations.count)
        return false;
    for (size_t index = 0; index < one->observations.count; index++)
        if (strcmp(observation_text(&one->observations.items[index]),
                   observation_text(&other->observations.items[index])) != 0)
            return false;
    return true;
}

static const char *resemblance_text(const struct erratum_note *note)
{
    return text_format("it resembles the erratum %s (%s), which only some versions have; the run "
                       "does not show that this is one. --fact %s=VALUE settles it",
                       note->id, note->summary, note->lacking ?: "NAME");
}

/* A sequence that has not been shrunk may be long, so only --verbose lists it. */
static void add_sequence(const struct failing_sequence *sequence, bool verbose, text_list *lines)
{
    size_t count = sequence->instructions.count;
    bool listed = verbose || sequence->is_shortest || count <= INSTRUCTIONS_SHOWN;

    *LIST_ADD(*lines) = text_format(
        "%s that miscounts has %zu instruction%s, and 2 to close its loop: expected %s a pass, "
        "measured %s",
        sequence->is_shortest ? "the shortest sequence" : "a sequence", count,
        count == 1 ? "" : "s", sequence->observation.expected,
        observation_measured_text(&sequence->observation));
    for (size_t index = 0; listed && index < count; index++)
        *LIST_ADD(*lines) = text_format("    %s", sequence->instructions.items[index]);
    *LIST_ADD(*lines) =
        text_format("%s: %s", sequence->is_shortest ? "run it" : "shrink it", sequence->repeat);
    if (sequence->window.first)
        *LIST_ADD(*lines) =
            text_format("in that run's waveform it is between the cycles %" PRIu64 " and %" PRIu64,
                        sequence->window.first, sequence->window.last);
}

text_list failures_details(const struct result_set *set, const struct result *result, bool verbose)
{
    size_t count = result->observations.count;
    size_t shown = verbose || count <= OBSERVATIONS_SHOWN + 1 ? count : OBSERVATIONS_SHOWN;
    text_list lines = {0};

    if (result_is_event(result))
        *LIST_ADD(lines) =
            text_format("%s (%s) %s", result->id.name, code_text(result->code), result->reason);
    if (result_id_is_metric(result->id))
        *LIST_ADD(lines) = result->reason;
    if (result->seems)
        *LIST_ADD(lines) = text_format("it seems that it %s", result->seems);
    for (size_t index = 0; index < shown; index++)
        *LIST_ADD(lines) = observation_text(&result->observations.items[index]);
    if (shown < count)
        *LIST_ADD(lines) = text_format("and %zu more, which --verbose shows", count - shown);
    if (result->sequence)
        add_sequence(result->sequence, verbose, &lines);
    if (result->choices.count)
        *LIST_ADD(lines) = text_format("note: %s", text_join(result->choices, ", "));
    if (result->errata.count)
        *LIST_ADD(lines) =
            text_format("errata cover only part of this: %s", text_join(result->errata, ", "));
    FOR_EACH (note, set->errata)
        if (text_listed(result->resembles, note->id))
            *LIST_ADD(lines) = resemblance_text(note);
    if (result->table_errata)
        *LIST_ADD(lines) = text_format("errata are listed against it: %s. If the vendor's "
                                       "text describes these counts, state them with --errata",
                                       result->table_errata);
    if (result->runs.count)
        *LIST_ADD(lines) = text_format("it failed in %s", text_join(result->runs, " and in "));
    if (result->clause || result->expectation)
        *LIST_ADD(lines) =
            text_format("rests on: %s", result->clause ?: result->expectation->source);
    *LIST_ADD(lines) = text_format("repeat: %s", result->repeat);
    return lines;
}

static void print_failure(FILE *out, const struct result_set *set, const struct result *result,
                          text_list others, bool verbose)
{
    text_list details = failures_details(set, result, verbose);

    page_marked(out, TONE_BAD, "FAIL", text_format(" %s", result->name));
    if (others.count) {
        others.items[0] = text_format("and alike on %s", others.items[0]);
        page_words(out, 4, others, SIZE_MAX);
    }
    FOR_EACH (line, details)
        page_line(out, "    %s", *line);
    fputc('\n', out);
}

/* Prints up to `limit` entries, and returns how many of the failures they cover. */
static size_t print_entries(FILE *out, const struct result_set *set, result_index failures,
                            size_t limit, bool verbose)
{
    size_t next = 0;

    while (next < failures.count && limit--) {
        const struct result *first = failures.items[next++];
        text_list others = {0};

        for (; next < failures.count && fail_alike(first, failures.items[next]); next++)
            *LIST_ADD(others) = failures.items[next]->id.counter;
        print_failure(out, set, first, others, verbose);
    }
    return next;
}

const char *failures_of_cause(const struct probable_cause *cause)
{
    size_t others = cause->failures.count - cause->direct;

    return text_format("%s show%s it%s.", page_count(cause->direct, "failure"),
                       cause->direct == 1 ? "s" : "",
                       others ? text_format(", and %zu more probably follow%s from it", others,
                                            others == 1 ? "s" : "")
                              : "");
}

static void print_cause(FILE *out, const struct result_set *set, const struct probable_cause *cause,
                        bool verbose)
{
    result_index listed = {cause->failures.items, verbose ? cause->failures.count : cause->direct};
    text_list rest = {0};

    page_marked(out, cause->direct ? TONE_BAD : TONE_DOUBTFUL,
                "CAUSE:", text_format(" %s", cause->text));
    if (cause->failures.count > 1)
        page_line(out, "    %s", failures_of_cause(cause));
    if (cause->advice)
        page_line(out, "    %s", cause->advice);
    fputc('\n', out);
    for (size_t index =
             print_entries(out, set, listed, verbose ? SIZE_MAX : ENTRIES_SHOWN, verbose);
         index < cause->failures.count; index++)
        *LIST_ADD(rest) = cause->failures.items[index]->name;
    if (!rest.count)
        return;
    page_marked(out, TONE_BAD, "ALSO FAILED:",
                text_format(" %zu more with this cause, which --verbose shows", rest.count));
    page_words(out, 4, rest, NAMES_SHOWN);
    fputc('\n', out);
}

void failures_print(FILE *out, const struct result_set *set, bool verbose)
{
    FOR_EACH (cause, set->causes)
        print_cause(out, set, cause, verbose);
}
