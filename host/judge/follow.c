/* The clause Follows: a provoking kernel moves the event clearly more than the quiet ones. */
#include <math.h>

#include "host/base/text.h"
#include "host/judge/view.h"

#define CLEARLY 2

/* A kernel only tries to provoke, and a prefetcher may hide most of it. Below this is silence. */
#define SILENT_SHARE (1.0 / 64)

struct sides {
    struct reading *mover; /* the provoking kernel that moves it most */
    struct amount nominal; /* what that kernel tries for */
    struct reading *quiet; /* the quiet kernel that moves it most */
    struct reading *twin;  /* the same, among those written as this quantity's control */
    bool silent;           /* in all provoking kernels */
    double most;           /* that any of them may have moved it in a pass */
};

/* Kernels differ in length, so compare them by the instruction where both say how many. */
static bool exceeds(const struct view *view, const struct reading *one, double one_rate,
                    const struct reading *other, double other_rate)
{
    double one_length = reading_instructions(view, one);
    double other_length = reading_instructions(view, other);

    if (one_length > 0 && other_length > 0)
        return one_rate / one_length > other_rate / other_length;
    return one_rate > other_rate;
}

static void keep_greater(const struct view *view, struct reading **kept, struct reading *reading)
{
    if (!*kept || exceeds(view, reading, reading->slope.best, *kept, (*kept)->slope.best))
        *kept = reading;
}

static struct sides find_sides(struct view *view, const struct expression *expression)
{
    struct sides sides = {.silent = true};

    FOR_EACH (reading, view->readings) {
        struct amount nominal =
            expression_value(expression, reading->kernel, EXPRESSION_ANY_CHOICE, NULL);

        if (!nominal.known || slope_may_have_wrapped(reading->series, view->width, 0))
            continue;
        if (nominal.low > 0) {
            reading->provoked = true;
            sides.silent &= slope_stays_below(reading->series, nominal.low * SILENT_SHARE) ||
                            (reading->slope.low == 0 && reading->slope.high == 0);
            sides.most = fmax(sides.most, reading->slope.high);
            keep_greater(view, &sides.mover, reading);
            sides.nominal = sides.mover == reading ? nominal : sides.nominal;
        } else if (nominal.high == 0) {
            keep_greater(view, &sides.quiet, reading);
            if (expression_wants(expression, reading->kernel))
                keep_greater(view, &sides.twin, reading);
        }
    }
    return sides;
}

static bool twin_keeps_up(const struct view *view, const struct sides *sides)
{
    const struct reading *twin = sides->twin;

    return twin && reading_moves(twin) && slope_is_calm(twin->series) &&
           slope_is_calm(sides->mover->series) && twin->slope.low - twin->handled >= sides->most &&
           !exceeds(view, sides->mover, sides->mover->slope.high, twin, twin->slope.low);
}

struct ruling view_follow(struct view *view, const struct clause *clause, struct finding *finding)
{
    struct sides sides = find_sides(view, &clause->expression);
    struct ruling ruling = {
        .applied = sides.mover, .provoked = sides.mover, .strength = STRENGTH_TREND};
    const char *excuse = view->expectation->may_be_silent;

    if (!sides.mover)
        return ruling;

    const char *mover = sides.mover->kernel->name;
    bool deaf = twin_keeps_up(view, &sides);
    if ((sides.silent || deaf) && excuse) {
        ruling.doubt = text_format("it did not respond, which may be healthy: %s", excuse);
    } else if (sides.silent) {
        view_note_break(view, sides.mover,
                        (struct amount){true, sides.nominal.low * SILENT_SHARE, INFINITY}, finding);
        ruling.summary =
            text_format("is silent, though it should follow %s", clause->expression.text);
    } else if (deaf) {
        view_note_break(view, sides.twin, (struct amount){true, 0, sides.most / CLEARLY}, finding);
        ruling.summary = text_format("does not follow %s: the control moves it as much as %s does",
                                     clause->expression.text, mover);
    } else if (!sides.quiet) {
        ruling.doubt = "no quiet kernel ran to compare it with";
    } else if (!reading_moves(sides.mover) ||
               !exceeds(view, sides.mover, sides.mover->slope.low, sides.quiet,
                        CLEARLY * sides.quiet->slope.best)) {
        ruling.doubt =
            text_format("%s does not move it clearly more than %s, which should be quiet", mover,
                        sides.quiet->kernel->name);
    }
    return ruling;
}
