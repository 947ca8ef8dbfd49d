/* Reads the options that become a plan's settings. */
#pragma once

#include "host/cli/options.h"
#include "host/run/target.h"
#include "wire/plan.h"

/* Where an option is not given, the target's file speaks. */
bool settings_read(const struct options *options, const struct target *target,
                   struct plan_settings *settings, struct error *error);

/* --cores, with its ranges spelt out. The list stays empty for all cores. */
bool settings_read_cores(const struct options *options, text_list *cores, struct error *error);
