/*
 * Each rule of the grammar takes the set of places in the text where it may start, and gives the
 * set where it may then end. So nothing backtracks, and only nested groups use the stack.
 */
#include "wire/pattern.h"

#include <stdint.h>

#define DEPTH_MAX 8

/* Each level of repeats within repeats can multiply the time by the text's length. */
#define REPEATS_MAX 3

typedef uint64_t places; /* bit n: just before the text's character n */

struct matcher {
    const char *next; /* the rest of the pattern */
    const char *text;
    places end;
    places open; /* where the text is not known, so that any character may follow */
    uint32_t depth;
    uint32_t repeats; /* the most levels of them in what has been read of this group */
    const char *fault;
};

static places alternatives(struct matcher *matcher, places from);

/* Dropping the rest of the pattern ends every loop. */
static places refuse(struct matcher *matcher, const char *fault)
{
    if (!matcher->fault)
        matcher->fault = fault;
    matcher->next = "";
    return 0;
}

static bool accept(struct matcher *matcher, const char *word)
{
    const char *next = matcher->next;

    while (*word)
        if (*next++ != *word++)
            return false;
    matcher->next = next;
    return true;
}

static bool is_one_of(char character, const char *set)
{
    while (*set && *set != character)
        set++;
    return *set != '\0';
}

/* The places that are followed by a character from `low` to `high`. */
static places before(const struct matcher *matcher, uint8_t low, uint8_t high)
{
    places found = matcher->open;
    places place = 1;

    for (const char *text = matcher->text; *text; text++, place <<= 1)
        if ((uint8_t)*text >= low && (uint8_t)*text <= high)
            found |= place;
    return found;
}

static places bracket_item(struct matcher *matcher)
{
    if (accept(matcher, "[:digit:]"))
        return before(matcher, '0', '9');
    if (accept(matcher, "[:xdigit:]"))
        return before(matcher, '0', '9') | before(matcher, 'a', 'f') | before(matcher, 'A', 'F');

    const char *item = matcher->next;
    if (!item[0])
        return refuse(matcher, "a [ is not closed");
    if (item[0] == '[' && is_one_of(item[1], ":.="))
        return refuse(matcher, "the only classes are [:digit:] and [:xdigit:]");

    bool range = item[1] == '-' && item[2] && item[2] != ']';
    uint8_t high = (uint8_t)item[range ? 2 : 0];
    if (high < (uint8_t)item[0])
        return refuse(matcher, "a range runs backwards");
    matcher->next += range ? 3 : 1;
    return before(matcher, (uint8_t)item[0], high);
}

static places bracket(struct matcher *matcher)
{
    bool negated = accept(matcher, "^");
    places found = 0;

    do
        found |= bracket_item(matcher);
    while (!matcher->fault && !accept(matcher, "]"));
    return negated ? (~found & (matcher->end - 1)) | matcher->open : found;
}

/* The places that are followed by what one literal, dot or bracket stands for. */
static places single(struct matcher *matcher)
{
    if (accept(matcher, "."))
        return (matcher->end - 1) | matcher->open;
    if (accept(matcher, "["))
        return bracket(matcher);
    if (accept(matcher, "{"))
        return refuse(matcher, "counted repeats are not supported");
    if (is_one_of(*matcher->next, "*+?"))
        return refuse(matcher, "a *, + or ? has nothing to repeat");
    if (accept(matcher, "\\") && !is_one_of(*matcher->next, "\\.[](){}*+?|^$-"))
        return refuse(matcher, "a backslash must come before a special character");

    uint8_t literal = (uint8_t)*matcher->next++;
    return before(matcher, literal, literal);
}

static places atom(struct matcher *matcher, places from)
{
    if (!accept(matcher, "("))
        return (from & single(matcher)) << 1;
    if (matcher->depth == DEPTH_MAX)
        return refuse(matcher, "groups are nested too deeply");

    matcher->depth++;
    places to = alternatives(matcher, from);
    matcher->depth--;
    return accept(matcher, ")") ? to : refuse(matcher, "a ( is not closed");
}

/* An atom, with any repeat after it. */
static places repeated(struct matcher *matcher, places from)
{
    const char *start = matcher->next;
    places to = atom(matcher, from);
    uint32_t repeats = matcher->repeats;
    char repeat = *matcher->next;

    if (!is_one_of(repeat, "*+?"))
        return to;
    if (repeat != '?' && repeats++ == REPEATS_MAX)
        return refuse(matcher, "repeats are nested too deeply");

    for (places fresh = repeat == '?' ? 0 : to & ~from; fresh; to |= fresh) {
        matcher->next = start;
        fresh = atom(matcher, fresh) & ~to;
    }
    matcher->next++;
    matcher->repeats = repeats;
    return repeat == '+' ? to : to | from;
}

static places piece(struct matcher *matcher, places from)
{
    if (accept(matcher, "^"))
        return from & 1;
    if (accept(matcher, "$"))
        return from & (matcher->end | matcher->open);

    uint32_t beside = matcher->repeats;
    matcher->repeats = 0;

    places to = repeated(matcher, from);
    if (beside > matcher->repeats)
        matcher->repeats = beside;
    return to;
}

static places alternatives(struct matcher *matcher, places from)
{
    places to = 0;

    do {
        places reached = from;
        while (*matcher->next && !is_one_of(*matcher->next, "|)"))
            reached = piece(matcher, reached);
        to |= reached;
    } while (accept(matcher, "|"));
    return to;
}

static bool match(struct matcher *matcher, bool whole)
{
    matcher->end = 1;
    for (const char *text = matcher->text; *text; text++)
        matcher->end <<= 1;
    matcher->open = whole ? 0 : ~(matcher->end - 1);

    places to = alternatives(matcher, 1);
    if (*matcher->next)
        refuse(matcher, "a ) closes nothing");
    return !matcher->fault && (to & (matcher->end | matcher->open));
}

bool pattern_matches(const char *pattern, const char *text)
{
    return match(&(struct matcher){.next = pattern, .text = text}, true);
}

bool pattern_may_match(const char *pattern, const char *start)
{
    return match(&(struct matcher){.next = pattern, .text = start}, false);
}

const char *pattern_check(const char *pattern)
{
    struct matcher matcher = {.next = pattern, .text = ""};

    match(&matcher, true);
    return matcher.fault;
}
