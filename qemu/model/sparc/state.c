#include "qemu/model/sparc/state.h"

#include <string.h>

#include "qemu/model/core/part.h"

/* VMStateField and VMStateDescription, with the members that matter here. */
struct migrated_field {
    const char *name, *hint;
    size_t offset;
    uintptr_t rest[10];
};

extern EMULATOR_EXPORT const struct {
    uintptr_t before[9];
    const struct migrated_field *fields;
} vmstate_sparc_cpu;

static void *field_named(const char *name)
{
    for (const struct migrated_field *field = vmstate_sparc_cpu.fields; field->name; field++)
        if (strcmp(field->name, name) == 0)
            return (uint8_t *)emulator_cpu() + field->offset;
    model_abort("this QEMU's processor has no %s", name);
}

const struct state *state_find(void)
{
    static struct state state;

    if (!state.flow)
        state = (struct state){
            .flow = field_named("env.pc"),
            .traps = field_named("env.ts"),
            .itlb = field_named("env.itlb"),
            .dtlb = field_named("env.dtlb"),
            .interrupts = field_named("env.hstick"),
            .tba = field_named("env.tbr"),
            .floats = field_named("env.fpr"),
            .version = (uint64_t *)field_named("env.nwindows") - 1,
            .tl = field_named("env.tl"),
            .pstate = field_named("env.pstate"),
        };
    return &state;
}
