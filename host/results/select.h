/* Narrowing a result set. */
#pragma once

#include "host/results/set.h"

/* Whether a result stays; and what stays of it, where it holds the miscounts of several events. */
bool select_keeps(const struct result_set *set, struct scope scope, const struct result *result);
struct result select_part(const struct result_set *set, struct scope scope, struct result result);

/*
 * Keeps what `scope` asks for. A result that was not judged is missed if the user named its event
 * exactly, or if one of the globs in `required` matches it. The new set takes over the list of
 * results, so `set` must not be used again.
 */
struct result_set select_results(const struct result_set *set, struct scope scope,
                                 text_list required);

/* Fails if `scope` names a core that is not there, or if the globs leave nothing of a whole run. */
bool select_makes_sense(const struct result_set *selected, struct scope scope, struct error *error);
