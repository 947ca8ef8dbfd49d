/* Runs the checks, and turns what they state into records. */
#include "tests/target/check.h"

#include "tests/target/output.h"
#include "tests/target/select.h"
#include "wire/format.h"
#include "wire/glob.h"

#define CAPABILITY_BITS 16
#define CAPABILITIES    WIDTH_MASK(CAPABILITY_BITS)
#define FAILURES_MAX    16
#define DECIMAL_UP_TO   UINT16_MAX

extern const struct check_definition image_checks[], image_checks_end[];

struct statement {
    const char *what;
    uint64_t low;
    uint64_t high;
    uint64_t seen;
};

/* The result in the making. */
static struct {
    const char *name;
    const char *counter;
    char note[96];
    struct statement last;
    uint32_t failures;
    const char *skipped;
    const char *doubt;
} result;

/* Masks of counters. */
static uint64_t testable;
static uint64_t capable[CAPABILITY_BITS];

static void output_value(char before, uint64_t value)
{
    if (value <= DECIMAL_UP_TO)
        output_number(before, value);
    else
        output_part("%c0x%llx", before, (unsigned long long)value);
}

static void begin_record(const char *verdict, const char *text)
{
    output_begin();
    output_part("check " SELECT_CHECK_ID " %s %s", result.name, result.counter,
                session.platform->core, verdict, text);
}

static void output_reason(const char *verdict, const char *reason)
{
    begin_record(verdict, reason);
    output_end();
}

static void output_statement(const char *verdict, const struct statement *statement)
{
    begin_record(verdict, statement->what);
    output_value(' ', statement->low);
    if (statement->high != statement->low) {
        output_part(".");
        output_value('.', statement->high);
    }
    output_value(' ', statement->seen);
    if (*result.note)
        output_part(" %s", result.note);
    output_end();
}

bool expect_range(const char *what, uint64_t low, uint64_t high, uint64_t seen)
{
    result.last = (struct statement){what, low, high, seen};
    if (seen >= low && seen <= high)
        return true;
    if (result.failures++ < FAILURES_MAX)
        output_statement("fail", &result.last);
    return false;
}

bool expect_equal(const char *what, uint64_t wanted, uint64_t seen)
{
    return expect_range(what, wanted, wanted, seen);
}

void check_note(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    format_text_list(result.note, sizeof(result.note), format, arguments);
    va_end(arguments);
}

void check_skip(const char *reason)
{
    result.skipped = reason;
}

void check_unchecked(const char *reason)
{
    result.doubt = reason;
}

const char *check_fact(const char *name)
{
    for (struct plan_list facts = session.platform->plan->facts; facts.count;) {
        const char *key = plan_take_text(&facts);
        const char *value = plan_take_text(&facts);

        if (glob_matches(name, key))
            return value;
    }
    return "";
}

static void conclude(bool counts)
{
    /* What was not shown must not hide behind an erratum for what was. */
    if (result.failures > FAILURES_MAX)
        output_statement(
            "fail", &(struct statement){"more-failures", 0, 0, result.failures - FAILURES_MAX});
    if (result.failures)
        return;
    if (result.doubt)
        output_reason("unchecked", result.doubt);
    else if (result.skipped)
        output_reason("skip", result.skipped);
    else if (!result.last.what)
        output_reason("skip", "nothing in it applies to this PMU");
    else if (!counts)
        output_reason("unchecked", "the counter was not seen to count");
    else
        output_statement("pass", &result.last);
}

struct call {
    const struct check_definition *definition;
    struct check check;
    bool announced;
};

static void call_check(void *context)
{
    const struct call *call = context;

    session.driver->reset();
    call->definition->run(&call->check);
}

/* Starts a result if it is selected. A check is announced only once it has one. */
static bool begin(struct call *call, const char *counter)
{
    const struct check_definition *definition = call->definition;

    if (!select_check(definition->name, counter))
        return false;
    if (!call->announced)
        output("step pmu/%s %s", definition->name,
               definition->clause ? definition->clause
                                  : session.driver->clauses[definition->topic]);
    call->announced = true;
    result.name = definition->name;
    result.counter = counter;
    result.note[0] = '\0';
    result.last.what = result.skipped = result.doubt = NULL;
    result.failures = 0;
    return true;
}

static void finish(struct call *call, bool counts)
{
    struct arch_trap trap = arch_guard(call_check, call);

    if (trap.count) {
        check_unchecked(output_trap_text(trap));
        if (!session.platform->no_interrupt)
            arch_overflow_interrupt(NULL);
    }
    conclude(counts);
}

/* Looks at each counter once, for all the checks. */
static void sort_counters(void)
{
    FOR_EACH_BIT (number, session.counters) {
        const struct pmu_counter *counter = &session.inventory.counters[number];

        if (check_stimulus(number) && counter->width >= PMU_ROOMY_WIDTH)
            testable |= BIT(number);
        FOR_EACH_BIT (capability, counter->capabilities)
            capable[capability] |= BIT(number);
    }
}

static uint64_t capable_counters(uint32_t scope)
{
    uint64_t counters = scope & CHECK_IDLE_TOO ? session.counters : testable;

    FOR_EACH_BIT (capability, scope & CAPABILITIES)
        counters &= capable[capability];
    return counters;
}

/* A counter that the image must leave alone would otherwise be missing from the results. */
static void report_withheld(struct call *call)
{
    FOR_EACH_BIT (counter, session.inventory.withheld)
        if (begin(call, session.inventory.counters[counter].name))
            output_reason("unchecked", "firmware was using it, so it was not tested");
}

static void run_definition(const struct check_definition *definition)
{
    struct call call = {
        .definition = definition,
        .check = {session.platform, session.driver, &session.inventory, stimulus_live(), 0, NULL},
    };
    bool once = definition->scope & CHECK_ONCE;
    bool demanding = !once || (definition->scope & CAPABILITIES);
    uint64_t counters = capable_counters(definition->scope);

    if (demanding && !counters) {
        call.announced = true; /* nothing runs, so nothing can hang */
        if (begin(&call, "all"))
            output_reason("skip", "no counter has what it needs");
    } else if (once) {
        if (begin(&call, "all"))
            finish(&call, call.check.live);
    } else {
        FOR_EACH_BIT (counter, counters) {
            call.check.counter = counter;
            call.check.stimulus = check_stimulus(counter);
            if (begin(&call, session.inventory.counters[counter].name))
                finish(&call, call.check.live & BIT(counter));
        }
        if (definition->scope & CHECK_IDLE_TOO)
            report_withheld(&call);
    }
}

/* Reads the digits at `*text`, and steps over what follows them. 1 if there are none. */
static uint32_t take_number(const char **text)
{
    uint32_t number = 0;

    for (; **text >= '0' && **text <= '9'; ++*text)
        number = 10 * number + (uint32_t)(**text - '0');
    *text += **text != '\0';
    return number ? number : 1;
}

/* Shard K/N takes every Nth check. */
void checks_run(void)
{
    const char *shard = check_fact("shard");
    size_t first = take_number(&shard) - 1;
    size_t stride = take_number(&shard);

    sort_counters();
    for (size_t index = first; index < (size_t)(image_checks_end - image_checks); index += stride)
        if (session.platform->neighbour_count || !(image_checks[index].scope & CHECK_AMONG_CORES))
            run_definition(&image_checks[index]);
}
