/* The cores after the first, each of which has a whole model of its own. */
#pragma once

#include "qemu/model/core/pipeline.h"

/* One core's model, as another copy of the plugin calls it. */
struct core_model {
    void (*open)(uint32_t core, int count, char **arguments);
    void (*decode)(struct instruction *instruction);
    void (*start)(const struct instruction *instruction, uintptr_t position);
    void (*access)(uint64_t address, uint32_t size, bool write);
};

/* The name under which a copy exports it. */
#define CORE_MODEL_SYMBOL "pmuvet_core_model"

/* Takes the plugin's arguments, which each core's model gets too. */
void cores_open(uint32_t core_count, int count, char **arguments);

/* `first` is the instruction as the first core's model has decoded it. */
void cores_start(uint32_t core, struct instruction *first, uintptr_t position);
void cores_access(uint32_t core, uint64_t address, uint32_t size, bool write);
