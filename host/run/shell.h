/* A user's shell command, with values filled in. */
#pragma once

#include "host/base/facts.h"

/* The program and arguments that run `script`. No {NAME}'s value is ever read as shell code. */
text_list shell_command(const char *script, fact_list values);
