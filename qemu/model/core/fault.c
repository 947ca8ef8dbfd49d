#include "qemu/model/core/fault.h"

#include <stdlib.h>
#include <string.h>

#include "qemu/model/core/part.h"

struct fault fault = {
    .core = FAULT_ANY, .counter = FAULT_ANY, .event = FAULT_ANY, .value = FAULT_ANY};

static const char *injected;

static void read_figure(char *word)
{
    const struct {
        const char *name;
        uint64_t *value;
    } figures[] = {{"counter", &fault.counter}, {"event", &fault.event},
                   {"other", &fault.other},     {"amount", &fault.amount},
                   {"address", &fault.address}, {"value", &fault.value},
                   {"core", &fault.core}};
    const char *name = strsep(&word, "=");

    for (size_t index = 0; word && index < LENGTH_OF(figures); index++) {
        if (strcmp(name, figures[index].name) == 0) {
            *figures[index].value = strtoull(word, NULL, 0);
            return;
        }
    }
    model_abort("a fault has no figure \"%s\"", name);
}

void fault_open(const char *text)
{
    static char *words;

    if (!*text)
        return;
    words = strdup(text);
    injected = strsep(&words, " ");
    while (words)
        read_figure(strsep(&words, " "));
    if (fault.core != FAULT_ANY && fault.core != emulator_core)
        injected = NULL;
}

bool fault_is(const char *kind)
{
    return injected && strcmp(injected, kind) == 0;
}

bool fault_on(const char *kind, uint32_t counter)
{
    return (fault.counter == FAULT_ANY || fault.counter == counter) && fault_is(kind);
}
