/* Why counters are silent, as far as the log shows it. docs/silent.md lists the gates. */
#pragma once

#include "host/judge/results.h"

/* Names the gate that is closed, and what opens it. NULL if there is nothing to say. */
const char *gates_explain(const struct log *log);

/* Where the platform prohibits counting, no failure says anything of the PMU: withdraws them. */
void gates_apply(struct report *report);

/* Between the files that explain. */

/* Whether the log has that state record. */
bool gates_state(const struct log *log, const char *name, uint64_t *value);

/* The counter whose controls the image read back, or NULL. */
const struct log_counter *gates_counter(const struct log *log);

const char *gates_of_arm(const struct log *log);
const char *gates_of_cortex_m(const struct log *log);
const char *gates_of_hpm(const struct log *log);
const char *gates_of_sbi(const struct log *log);
const char *gates_of_qemu_riscv(const struct log *log);

/* Whether something beyond the image's reach was shown to prohibit event counting. */
bool gates_arm_prohibits(const struct log *log);
