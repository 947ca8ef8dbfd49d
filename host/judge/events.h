/* Gathers the evidence on each event of a core, and finds those that cannot be judged at all. */
#pragma once

#include "host/judge/evidence.h"

/* Leaves out the partners, which were measured only for the sake of other events. Where the core
 * has metrics, `unrelated` gets every event and partner, judged without its relations. `latest`
 * is the kernel table of the core before, or NULL, and becomes this one's. */
event_evidence_list events_gather(const struct core_evidence *shared,
                                  const struct knowledge *knowledge,
                                  const struct kernel_table **latest,
                                  event_evidence_list *unrelated);

struct event_obstacle {
    enum verdict verdict; /* skip or unchecked */
    enum shortfall shortfall;
    const char *reason; /* NULL if there is no obstacle */
};

/* What keeps an event's counts from being compared with an expectation. */
struct event_obstacle event_obstacle(const struct event_evidence *evidence);

/* The name of the counter, if just one measured the event. */
const char *event_only_counter(const struct event_evidence *evidence);
