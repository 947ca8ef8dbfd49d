/* Result ids as text. */
#pragma once

#include "wire/scope.h"

/* The results that the host adds where something is wrong, and that a sound run lacks. */
#define CHECK_AGREEMENT   "event-agreement"
#define CHECK_CORE_STARTS "core-starts"

/* The result of a register write that traps before the checks begin. */
#define CHECK_SET_UP "set-up"

const char *result_id_text(struct result_id id);

/* Fails if the text has none of the forms. An event's name may hold slashes. */
bool result_id_parse(const char *text, struct result_id *id);

/* A glob for every result of the id's event, or of its check, on its core. */
const char *result_id_step_glob(struct result_id id);

bool result_id_is_check(struct result_id id, const char *name);

/* Whether the glob matches an id of that check on some core. A NULL `counter` stands for any. */
bool result_id_may_match(const char *glob, const char *check, const char *counter);

/* Whether the id is that of a check of one counter. */
bool result_id_has_counter(struct result_id id);

/* Whether the scope's globs leave the result in. */
bool result_id_is_in(struct result_id id, struct scope scope);

/* Whether an --only spells out the name of the id's event or metric, rather than finding it by a
 * wildcard. */
bool result_id_is_named(struct result_id id, struct scope scope);
