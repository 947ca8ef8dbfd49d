#include "host/plan/parts.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

#include "host/base/text.h"
#include "host/plan/part.h"
#include "host/scope/terms.h"
#include "wire/crc.h"
#include "wire/glob.h"

/* Bytes for what differs between the packings of one plan: the shard, and a resumed run's notes. */
#define LEEWAY 384

typedef LIST(struct part) part_list;

struct dealer {
    struct host_plan plan; /* the same for every shard */
    const struct image *image;
    struct part all;
    part_list parts;
    struct demand largest; /* of what cannot be split */
};

static bool meets(const struct bench *bench, struct demand demand)
{
    return demand.rom <= bench->rom.size && demand.ram <= bench->ram.size;
}

static bool fits(const struct dealer *dealer, const struct part *part)
{
    return meets(&dealer->plan.bench, part_demand(&dealer->plan, dealer->image, part));
}

/* Only the image knows the counters, so this errs towards yes. */
static bool may_be_in_scope(struct scope scope, const char *check)
{
    const char *start = text_format("pmu/%s/", check);
    text_list only = scope_values(scope, SCOPE_ONLY);
    text_list skip = scope_values(scope, SCOPE_SKIP);
    bool is_named = !only.count;

    FOR_EACH (glob, skip)
        if (!strchr(*glob, '?') && glob_matches(*glob, text_format("%s\1/cpu\1", start)))
            return false;
    FOR_EACH (glob, only) {
        size_t literal = strcspn(*glob, "*?");

        is_named |=
            strncasecmp(*glob, start, literal < strlen(start) ? literal : strlen(start)) == 0;
    }
    return is_named;
}

static void add_once(unit_list *units, size_t unit)
{
    FOR_EACH (listed, *units)
        if (*listed == unit)
            return;
    *LIST_ADD(*units) = unit;
}

/* A sweep of raw codes needs every kernel, and is read as one run, so it has no lean form. */
static struct part everything_asked(const struct host_plan *plan, const struct object *object)
{
    struct part all = {.is_lean = true, .searches = true, .generated = plan->generated.count};

    FOR_EACH (section, object->sections)
        if (section->kind == SECTION_CHECK && may_be_in_scope(plan->scope, section->text))
            *LIST_ADD(all.checks) = (size_t)(section - object->sections.items);
    FOR_EACH (table, plan->tables) {
        FOR_EACH (event, table->events) {
            all.is_lean &= !(event->flags & PLAN_EVENT_UNKNOWN);
            if (!(event->flags & PLAN_EVENT_ELSEWHERE))
                add_once(&all.events, event->place);
        }
    }
    return all;
}

static struct dealer make_dealer(const struct host_plan *plan, const struct image *image)
{
    struct dealer dealer = {*plan, image, everything_asked(plan, image->object)};

    dealer.plan.facts = (fact_list){0};
    FOR_EACH (fact, plan->facts)
        facts_set(&dealer.plan.facts, fact->name, fact->value);
    facts_set(&dealer.plan.facts, "selection", scope_glob_words(plan->scope));
    facts_set(&dealer.plan.facts, "leeway", text_format("%*s", LEEWAY, ""));
    return dealer;
}

static unit_list *units_of(struct part *part, bool events)
{
    return events ? &part->events : &part->checks;
}

static void note_indivisible(struct dealer *dealer, const struct part *part)
{
    struct demand least = part_demand(&dealer->plan, dealer->image, part);

    dealer->largest.rom = MAX(least.rom, dealer->largest.rom);
    dealer->largest.ram = MAX(least.ram, dealer->largest.ram);
}

/* In order, since neighbours share code. Checks and events share little, and never meet. */
static void deal_units(struct dealer *dealer, bool events)
{
    unit_list units = *units_of(&dealer->all, events);

    for (size_t first = 0; first < units.count;) {
        struct part part = dealer->all;
        unit_list *taken = units_of(&part, events);

        *units_of(&part, !events) = (unit_list){0};
        *taken = (unit_list){units.items + first, 1};
        note_indivisible(dealer, &part);
        do
            taken->count++;
        while (first + taken->count <= units.count && fits(dealer, &part));
        first += --taken->count;
        *LIST_ADD(dealer->parts) = part;
    }
}

static unit_list take_half(unit_list *units)
{
    size_t half = units->count / 2;

    units->count -= half;
    return (unit_list){half ? units->items + units->count : NULL, half};
}

static unit_list takers_of_generated(const struct host_plan *plan)
{
    unit_list takers = {0};

    FOR_EACH (table, plan->tables)
        FOR_EACH (event, table->events)
            if ((event->flags & (PLAN_EVENT_GENERATED | PLAN_EVENT_QUIET)) &&
                !(event->flags & PLAN_EVENT_ELSEWHERE))
                add_once(&takers, event->place);
    return takers;
}

/* Gives the part as many generated kernels as fit, from its first on. That may be none. */
static void fill(const struct dealer *dealer, struct part *part)
{
    size_t too_many = dealer->plan.generated.count - part->first_generated + 1;
    size_t enough = 0;

    while (too_many - enough > 1) {
        part->generated = MIN(2 * enough + 1, (enough + too_many) / 2);
        if (fits(dealer, part))
            enough = part->generated;
        else
            too_many = part->generated;
    }
    part->generated = enough;
}

/* Adds parts in which the events meet the generated kernels, a stretch of those in each. */
static void deal_generated(struct dealer *dealer)
{
    struct part start = dealer->all;
    part_list waiting = {0};

    start.checks = (unit_list){0};
    start.events = takers_of_generated(&dealer->plan);
    if (start.events.count)
        *LIST_ADD(waiting) = start;
    while (waiting.count && dealer->parts.count <= SHARDS_MAX) {
        struct part part = waiting.items[--waiting.count];

        fill(dealer, &part);
        if (part.generated) {
            *LIST_ADD(dealer->parts) = part;
            part.first_generated += part.generated;
        } else if (part.events.count > 1) {
            struct part half = part;

            half.events = take_half(&part.events);
            *LIST_ADD(waiting) = half;
        } else {
            part.generated = 1;
            note_indivisible(dealer, &part);
            part.first_generated++;
        }
        if (part.first_generated < dealer->plan.generated.count)
            *LIST_ADD(waiting) = part;
    }
}

static bool deal(struct dealer *dealer)
{
    dealer->parts = (part_list){0};
    dealer->largest = (struct demand){0};
    if (fits(dealer, &dealer->all)) {
        *LIST_ADD(dealer->parts) = dealer->all;
    } else {
        deal_units(dealer, false);
        deal_units(dealer, true);
    }
    if (dealer->all.generated_are_dealt)
        deal_generated(dealer);
    return dealer->parts.count && dealer->parts.count <= SHARDS_MAX &&
           meets(&dealer->plan.bench, dealer->largest);
}

/* Where more shards are wanted than are needed, the fullest is halved. */
static void split(part_list *parts)
{
    struct part *fullest = parts->items;

    FOR_EACH (part, *parts)
        if (part->checks.count + part->events.count > fullest->checks.count + fullest->events.count)
            fullest = part;

    struct part half = *fullest;
    half.checks = take_half(&fullest->checks);
    half.events = take_half(&fullest->events);
    *LIST_ADD(*parts) = half;
}

/* Shards that were dealt differently could leave a gap between them, so they must not merge. */
static void extend_digest(struct host_plan *plan, part_list parts)
{
    const char *text = "";

    FOR_EACH (part, parts)
        text = text_format("%s%zu,%zu,%d,%zu;", text, part->checks.count, part->events.count,
                           part->searches, part->generated);
    facts_set(&plan->facts, "plan",
              text_format("%s%08x", facts_get(plan->facts, "plan"), crc_of(text, strlen(text))));
}

static const char *sizes_text(const struct bench *bench, struct demand sizes)
{
    const char *ram = text_format("%" PRIu64 " bytes of RAM", sizes.ram);

    if (!bench->rom.size)
        return ram;
    return text_format("%" PRIu64 " bytes of %s and %s", sizes.rom,
                       bench->rom_is_execute_only ? "instruction memory" : "ROM", ram);
}

static const char *shortage_text(const struct host_plan *plan, const struct image *image,
                                 struct demand demand)
{
    const struct bench *bench = &plan->bench;

    return text_format("with this plan the image %s needs %s, and there are %s%" PRIu64,
                       image->name, sizes_text(bench, demand),
                       bench->rom.size ? text_format("%" PRIu64 " and ", bench->rom.size) : "",
                       bench->ram.size);
}

static const char *whole_shortage_text(const struct host_plan *plan, const struct image *image)
{
    struct dealer dealer = make_dealer(plan, image);

    return shortage_text(plan, image, part_demand(&dealer.plan, image, &dealer.all));
}

static bool deal_with(struct dealer *dealer, size_t generated)
{
    dealer->all.generated = generated;
    dealer->all.generated_are_dealt = !generated && dealer->plan.settings.generated_asked;
    return deal(dealer);
}

/*
 * Keeps as many generated kernels as fit. The base ISA's come first, and so are the last to go. If
 * the user asked for them, none may go, and they get parts of their own instead.
 */
static bool deal_with_most(struct dealer *dealer)
{
    bool asked = dealer->plan.settings.generated_asked;
    size_t most =
        asked || !dealer->plan.bench.rom_is_execute_only ? dealer->plan.generated.count : 0;
    size_t enough = 0;

    if (dealer->plan.settings.generated_size <= dealer->plan.bench.ram.size &&
        deal_with(dealer, most))
        return true;
    if (!deal_with(dealer, 0))
        return false;
    if (asked)
        return true;
    for (size_t too_many = most; too_many - enough > 1;) {
        size_t middle = (enough + too_many) / 2;

        if (deal_with(dealer, middle))
            enough = middle;
        else
            too_many = middle;
    }
    return deal_with(dealer, enough);
}

static bool deal_somehow(const struct host_plan *plan, struct dealer *dealer, struct error *error)
{
    /* The search is the last to go, since without it a whole counter may be missed. */
    for (int searches = 1; dealer->all.is_lean && searches >= 0; searches--) {
        dealer->all.searches = searches;
        if (deal_with_most(dealer))
            return true;
        if (dealer->all.generated_are_dealt && dealer->parts.count > SHARDS_MAX)
            return FAIL(error,
                        "%s. It would take more than %d parts: give --random fewer "
                        "kernels, and run it with several seeds",
                        whole_shortage_text(plan, dealer->image), SHARDS_MAX);
    }
    if (!dealer->largest.ram)
        return FAIL(error, "%s", whole_shortage_text(plan, dealer->image));
    return FAIL(error, "%s. Even in parts it needs %s%s", whole_shortage_text(plan, dealer->image),
                sizes_text(&plan->bench, dealer->largest),
                plan->matches.count    ? ". The plan is smaller if --cpu names its one table"
                : plan->settings.brief ? ""
                                       : ". The plan is smaller with --short");
}

bool parts_choose(struct host_plan *plan, const struct image *image, struct shard shard,
                  struct error *error)
{
    struct dealer dealer = make_dealer(plan, image);

    plan->part = (struct part){0};
    if (fits(&dealer, &plan->part))
        return true;
    if (!deal_somehow(plan, &dealer, error))
        return false;

    size_t needed = dealer.parts.count;
    if (shard.count && shard.count < needed)
        return FAIL(error, "%s. It fits as %zu shards, but not as %" PRIu32,
                    whole_shortage_text(plan, image), needed, shard.count);
    while (dealer.parts.count < shard.count)
        split(&dealer.parts);
    plan->part = dealer.parts.items[shard.count ? shard.number - 1 : 0];
    plan->shards_needed = shard.count || needed == 1 ? 0 : (uint32_t)needed;
    if (!plan->shards_needed)
        extend_digest(plan, dealer.parts);
    return true;
}

bool parts_check_fit(const struct host_plan *plan, const struct image *image, struct error *error)
{
    struct demand demand = part_demand(plan, image, &plan->part);
    uint32_t count = plan->shards_needed;

    if (count)
        return FAIL(error,
                    "%s. It fits in %" PRIu32 " parts: pack each, with --shard 1/%" PRIu32
                    " to --shard %" PRIu32 "/%" PRIu32 ", and give `check` all their logs. "
                    "`pmuvet run` does that by itself",
                    whole_shortage_text(plan, image), count, count, count, count);
    return meets(&plan->bench, demand) || FAIL(error, "%s", shortage_text(plan, image, demand));
}
