/* The faults that a model target can have injected. faults.c gives the format. */
#pragma once

#include "host/run/target.h"

struct fault {
    const char *name;
    const char *class;
    const char *description;
    const char *inject; /* what the model is told */
    const char *unseen; /* why software cannot see it, or NULL */
};

typedef LIST(struct fault) fault_list;

/* None for a target that is not a model. */
bool faults_load(const struct target *target, fault_list *faults, struct error *error);

/* `text` is NAME, or NAME/cpuN for a fault of one core alone. */
bool faults_find(const struct target *target, const char *text, struct fault *fault,
                 struct error *error);

/* Checks a model's noise and seed, and leaves them in decimal. */
bool faults_settle_variation(struct target *target, struct error *error);
