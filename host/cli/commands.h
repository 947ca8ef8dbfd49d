/* The commands. Each returns an exit status, and with EXIT_MISUSE leaves a message. */
#pragma once

#include "host/cli/options.h"
#include "host/judge/results.h"

typedef enum exit_status command_function(const struct options *options, struct error *error);

command_function command_targets;
command_function command_faults;
command_function command_run;
command_function command_pack;
command_function command_check;
command_function command_pctr;
command_function command_events_list;
command_function command_events_encode;
command_function command_events_lint;
command_function command_events_diff;
