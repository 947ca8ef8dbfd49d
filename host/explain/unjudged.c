#include "host/explain/unjudged.h"

#include "host/base/text.h"
#include "host/explain/article.h"
#include "wire/glob.h"

/* Each one whose glob matches the result's reason is given. */
static const struct {
    const char *reason;
    bool only_for_events;
    const char *step;
} remedies[] = {
    {"*too noisy*", false,
     "Run it again on an idle machine, with the sibling thread off and a fixed clock rate."},
    {"*too noisy*", true,
     "Try other --lengths. Shorter loops meet fewer interrupts, so their least counts repeat more "
     "often. Longer ones narrow the doubt of a count that need not be exact."},
    {"*may have wrapped*", true, "Give shorter --lengths, so that the counts fit the counter."},
    {"*no expectation*", true, "Say what it should count, with Counts in a table of your own."},
    {"*no kernel*", true, "Add --full, which runs every kernel on it."},
    {"*either could be at fault*", true, "Get the other event judged first."},
    {"*should agree with was not measured*", true, "Run it with the event that it is compared to."},
    {"*" RESULT_BLAME_WORDS "*", true, "Mend that counter first."},
};

void unjudged_print_advice(FILE *out, const struct result *result)
{
    bool has_remedy = false;

    article_section(out, "How to get it judged");
    for (size_t index = 0; index < COUNT_OF(remedies); index++) {
        if (!glob_matches(remedies[index].reason, result->reason) ||
            (remedies[index].only_for_events && !result_is_event(result)))
            continue;
        article_paragraph(out, "- %s", remedies[index].step);
        has_remedy = true;
    }
    if (!has_remedy)
        article_paragraph(out, "- Remove what stood in its way: %s.", result->reason);
    article_paragraph(out,
                      "- Add --require %s to a run, which then exits with 4 unless it is judged.",
                      text_shell_word(result->name));
}
