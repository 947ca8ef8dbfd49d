#include "tests/target/kernels.h"

#include "tests/target/check.h"
#include "tests/target/mishap.h"
#include "tests/target/output.h"
#include "tests/target/session.h"
#include "wire/glob.h"

#define USUAL_PASSES_MAX 1024
#define USUAL_CACHE_MAX  (UINT32_C(4) << 20)
#define SPARE_SHARE      8

extern const struct kernel image_kernels[], image_kernels_end[];

const char kernels_hung[] = "a kernel hung";

static struct kernel_setup setup;
static uint32_t features;
static const struct kernel *readied;
static arch_routine *readied_code;
static const struct kernel *alu;
static uint32_t loaded_number;

static uintptr_t follow(const int32_t *offset)
{
    return (uintptr_t)offset + (uintptr_t)(intptr_t)*offset;
}

/* What the user gave beats the tree, and the tree beats the ID registers. */
static void find_geometry(struct kernel_geometry *geometry)
{
    uint32_t *const fields[PLAN_SIZE_COUNT] = {
        [PLAN_LINE] = &geometry->line, [PLAN_L1I] = &geometry->l1i,
        [PLAN_L1D] = &geometry->l1d,   [PLAN_L2] = &geometry->l2,
        [PLAN_L3] = &geometry->l3,     [PLAN_TLB_ENTRIES] = &geometry->tlb_entries,
    };
    const uint32_t *given = session.platform->plan->settings.geometry;

    *geometry = session.platform->geometry;
    for (uint32_t index = 0; index < PLAN_SIZE_COUNT; index++)
        if (given[index])
            *fields[index] = given[index];
    kernel_read_geometry(geometry);
    output_fact("geometry", "line=%u,l1i=%u,l1d=%u,l2=%u,l3=%u,tlb=%u", geometry->line,
                geometry->l1i, geometry->l1d, geometry->l2, geometry->l3, geometry->tlb_entries);
}

/* QEMU's time to discard translated code grows with its cores, so it pays to keep another's. */
static bool shares_emulated_memory(void)
{
    return session.platform->neighbour_count && (glob_matches("emulator", check_fact("evidence")) ||
                                                 glob_matches("model", check_fact("evidence")));
}

/* The rings' sizes are powers of two, so all that fitted before still do. */
static void set_spare_aside(void)
{
    size_t size = setup.memory_size / SPARE_SHARE / KERNEL_MEMORY_MIN * KERNEL_MEMORY_MIN;
    size_t kept = (setup.memory_size - size) / KERNEL_MEMORY_MIN * KERNEL_MEMORY_MIN;
    bool loses_top_bit = (kept ^ setup.memory_size) > kept;

    if (!size || loses_top_bit)
        return;
    setup.spare = setup.memory + kept;
    setup.spare_size = size;
    setup.memory_size = kept;
}

void kernels_open(uint8_t *memory, size_t size)
{
    /* Kernels load from it, and a simulated RAM may hold unknown values or bad check bits. */
    setup.memory = __builtin_memset(memory, 0, KERNEL_MEMORY_MIN);
    setup.memory_size = size;
    setup.may_hold_code = shares_emulated_memory();
#ifndef IMAGE_IS_SMALL
    setup.slow_memory = check_fact("slow-memory");
#endif
    if (session_is_steady())
        set_spare_aside();
    features = kernel_enable_features() | KERNEL_NEEDS_PRIVILEGE | KERNEL_NEEDS_LOWER_MODES |
               KERNEL_NEEDS_FIRMWARE | KERNEL_NEEDS_PLANNING |
               (session.platform->scratch_is_data_only ? 0 : KERNEL_NEEDS_CODE_IN_RAM);
    find_geometry(&setup.geometry);
    for (alu = image_kernels; alu + 1 < image_kernels_end; alu++)
        if (__builtin_memcmp(kernels_text(alu), "alu ", sizeof("alu")) == 0)
            break;
}

const struct kernel_setup *kernels_setup(void)
{
    return &setup;
}

uint32_t kernels_effort(void)
{
    const struct plan_settings *settings = &session.platform->plan->settings;

    return 1 + settings->lengths[settings->length_count - 1] / USUAL_PASSES_MAX +
           (setup.geometry.l3 ?: setup.geometry.l2) / USUAL_CACHE_MAX;
}

bool kernels_have(uint32_t needs)
{
    return !(needs & ~(features | (alarm.is_open ? KERNEL_NEEDS_TIMER : 0)));
}

uint32_t kernels_count(void)
{
    return (uint32_t)(image_kernels_end - image_kernels);
}

const struct kernel *kernels_at(uint32_t number)
{
    return &image_kernels[number];
}

uint32_t kernels_number(const struct kernel *kernel)
{
    return kernel == kernels_harness() ? loaded_number : (uint32_t)(kernel - image_kernels);
}

const struct kernel *kernels_harness(void)
{
    return image_kernels_end;
}

const struct kernel *kernels_load(uint32_t number, struct kernel_code code)
{
    loaded_number = number;
    setup.generated = code;
    readied = NULL;
    return kernels_harness();
}

uint32_t kernels_needs(const struct kernel *kernel)
{
    return kernel->needs | (kernel == kernels_harness() ? setup.generated.needs : 0);
}

const char *kernels_text(const struct kernel *kernel)
{
    return (const char *)follow(&kernel->text);
}

const struct kernel *kernels_alu(void)
{
    return alu;
}

/*
 * Most kernels store to the first page. While it holds code that has run, a store there may be far
 * slower, by 50 times in QEMU, and a kernel's cycles would depend on which kernel came before it.
 */
static void erase_code(void)
{
    if (setup.holds_code)
        __builtin_memset(setup.memory, 0, KERNEL_MEMORY_MIN);
    setup.holds_code = false;
}

__attribute__((noinline)) static const char *prepare(const struct kernel *kernel)
{
    setup.fresh = kernel != readied;
    if (setup.fresh) {
        erase_code();
        setup.argument = 0;
    }
    readied = NULL;
    setup.stays_ready = !kernel->prepare;

    const char *refusal =
        kernel->prepare ? ((kernel_prepare *)follow(&kernel->prepare))(&setup) : NULL;
    if (!refusal) {
        readied = kernel;
        readied_code = (arch_routine *)follow(&kernel->code);
    }
    return refusal;
}

const char *kernels_ready(const struct kernel *kernel, uint32_t passes)
{
    alarm_note_progress();
    setup.passes = passes;
    return kernel == readied && setup.stays_ready ? NULL : prepare(kernel);
}

void kernels_call(enum arch_mode mode)
{
    arch_run_in(mode, readied_code, setup.passes, (uintptr_t)setup.memory, setup.argument);
}

struct trial {
    const struct kernel *kernel;
    enum arch_mode mode;
    const char *refusal;
};

static void run_trial(void *context)
{
    struct trial *trial = context;

    trial->refusal = kernels_ready(trial->kernel, 1);
    if (!trial->refusal)
        kernels_call(trial->mode);
}

const char *kernels_try(const struct kernel *kernel, enum arch_mode mode)
{
    uint32_t needs = kernels_needs(kernel);

    if ((needs & KERNEL_NEEDS_PRIVILEGE) && (mode != arch_home_mode() || mode == ARCH_MODE_USER))
        return KERNEL_LACKS_PRIVILEGE;
    if (!kernels_have(needs))
        return "the core lacks a feature";
    if ((needs & KERNEL_NEEDS_LOWER_MODES) && session.platform->plan->settings.mode)
        return "it leaves the one mode that is counted";
    if (kernel->memory > setup.memory_size)
        return "too little RAM";

    struct trial trial = {kernel, mode, NULL};
    struct arch_trap trap = alarm_guard(run_trial, &trial);
    if (trap.cause == ALARM_CAUSE)
        return kernels_hung;
    return trap.count ? mishap_text(trap) : trial.refusal;
}

bool kernels_is_light(const struct kernel *kernel, enum arch_mode mode)
{
    struct kernel_geometry geometry = setup.geometry;

    if (kernel->needs & KERNEL_NEEDS_PLANNING)
        return false;

    /* The others refuse to run where they are not told the sizes. */
    setup.geometry = (struct kernel_geometry){.line = geometry.line};

    bool light = !kernels_try(kernel, mode);
    setup.geometry = geometry;
    return light;
}

void kernels_rehearse(void)
{
    const struct plan_settings *settings = &session.platform->plan->settings;

    for (const struct kernel *kernel = image_kernels; kernel < image_kernels_end; kernel++) {
        if (kernels_try(kernel, arch_home_mode()))
            continue;
        for (uint32_t index = 0; index < settings->length_count; index++) {
            uint32_t passes = settings->lengths[index];

            if ((!kernel->longest || passes <= kernel->longest) && !kernels_ready(kernel, passes))
                kernels_call(arch_home_mode());
        }
    }
}
