/*
 * A model keeps its state in static variables, which is fastest. So each further core gets its own
 * copy of the plugin, loaded when the core starts. It has its own PMU, caches, predictor, noise and
 * fault, and shares nothing with the others: not even the last level of cache.
 */
#include "qemu/model/core/cores.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "qemu/model/core/part.h"

/* An instruction as a further core has decoded it, with that core's functions and fault. */
struct twin {
    uint32_t core;
    struct twin *next;
    struct instruction instruction;
};

static const struct core_model **models;
static char **kept_arguments;
static int argument_count;

void cores_open(uint32_t core_count, int count, char **arguments)
{
    models = model_allocate(core_count * sizeof(const struct core_model *));
    kept_arguments = model_allocate((size_t)count * sizeof(*kept_arguments));
    for (argument_count = 0; argument_count < count; argument_count++)
        kept_arguments[argument_count] = strdup(arguments[argument_count]);
}

/* The loader takes a file only once, and knows it by its name too. So the copy stays open. */
static int copy_of_plugin(void)
{
    Dl_info own;
    int original = dladdr(&argument_count, &own) ? open(own.dli_fname, O_RDONLY | O_CLOEXEC) : -1;
    int copy = memfd_create("model.so", MFD_CLOEXEC);
    ssize_t copied;

    while ((copied = sendfile(copy, original, NULL, INT32_MAX)) > 0)
        continue;
    if (copied < 0)
        model_abort("cannot copy the plugin for a further core: %s", strerror(errno));
    close(original);
    return copy;
}

static const struct core_model *load(uint32_t core)
{
    char path[32];

    snprintf(path, sizeof(path), "/proc/self/fd/%d", copy_of_plugin());

    void *plugin = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    const struct core_model *model = plugin ? dlsym(plugin, CORE_MODEL_SYMBOL) : NULL;
    if (!model)
        model_abort("cannot load the model of core %u: %s", core, dlerror());
    model->open(core, argument_count, kept_arguments);
    return model;
}

/* The newest comes first, since cores take turns. QEMU may run each in a thread of its own. */
__attribute__((noinline)) static struct twin *add_twin(uint32_t core, struct instruction *first)
{
    struct twin *twin = model_allocate(sizeof(*twin));

    if (!models[core])
        models[core] = load(core);
    twin->core = core;
    twin->instruction.address = first->address;
    twin->instruction.size = first->size;
    memcpy(twin->instruction.bytes, first->bytes, sizeof(first->bytes));
    models[core]->decode(&twin->instruction);
    while (!__atomic_compare_exchange_n(&first->twins, &twin->next, twin, false, __ATOMIC_RELEASE,
                                        __ATOMIC_RELAXED))
        continue;
    return twin;
}

__attribute__((noinline)) void cores_start(uint32_t core, struct instruction *first,
                                           uintptr_t position)
{
    struct twin *twin = __atomic_load_n(&first->twins, __ATOMIC_ACQUIRE);

    while (twin && twin->core != core)
        twin = twin->next;
    if (!twin)
        twin = add_twin(core, first);
    models[core]->start(&twin->instruction, position);
}

void cores_access(uint32_t core, uint64_t address, uint32_t size, bool write)
{
    models[core]->access(address, size, write);
}
