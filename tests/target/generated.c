#include "tests/target/generated.h"

#include "tests/target/roster.h"
#include "wire/glob.h"

/* They get at most one part in so many of the scratch memory. `pack` sizes a small image's. */
#ifdef IMAGE_IS_SMALL
#define SCRATCH_SHARE 1
#else
#define SCRATCH_SHARE 2
#endif

#define LACKS_ROOM "too little RAM"

/* Each kernel's code is copied once, since an emulator is slow to run code that has changed. */
struct placed_code {
    uint32_t offset;
    uint32_t needs;
    uint32_t size : 31; /* 0 if the kernel is unfit */
    bool is_last : 1;   /* of its versions */
};

static struct {
    uint8_t *start; /* the places of the kernels, and then their code */
    size_t size;
    size_t used;
    uint32_t introduced;
    const char *mishap;
} room;

static size_t aligned(size_t size)
{
    return (size + PLAN_CODE_ALIGNMENT - 1) / PLAN_CODE_ALIGNMENT * PLAN_CODE_ALIGNMENT;
}

static size_t places_size(void)
{
    return aligned(session.platform->plan->generated.count * sizeof(struct placed_code));
}

size_t generated_room(size_t scratch_size)
{
    size_t code_size = session.platform->plan->settings.generated_size;
    size_t wanted = PLAN_CODE_ALIGNMENT + places_size() + code_size;

    return code_size && wanted <= scratch_size / SCRATCH_SHARE ? wanted : 0;
}

void generated_open(uint8_t *start, size_t size)
{
    /* A core fetches past the end of a kernel, and must not find unknown values there. */
    __builtin_memset(start, 0, size);
    room.start = (uint8_t *)aligned((uintptr_t)start);
    room.size = size;
    room.used = places_size();
    room.introduced = 0;
}

const char *generated_misfit(void)
{
    if (!session.platform->plan->settings.generated_asked)
        return NULL;
    if (!room.size)
        return "the generated kernels do not fit in the RAM: ask for fewer with --random";
    if (!kernels_have(kernels_harness()->needs))
        return "generated kernels need a core that can run code which it has written to RAM";
    return NULL;
}

struct generated_cursor generated_first(void)
{
    return (struct generated_cursor){session.platform->plan->generated, 0};
}

static const struct kernel *load(uint32_t number, const struct placed_code *placed)
{
    return kernels_load(
        number, (struct kernel_code){room.start + placed->offset, placed->size, placed->needs});
}

static const char *try_version(uint32_t number, const struct plan_code *version,
                               enum arch_mode mode, struct placed_code *placed)
{
    if (!room.size || !version->bytes.count)
        return LACKS_ROOM;
    *placed =
        (struct placed_code){(uint32_t)room.used, version->needs, version->bytes.count & INT32_MAX};
    if (kernels_have(version->needs))
        __builtin_memcpy(room.start + room.used, version->bytes.next, placed->size);
    return kernels_try(load(number, placed), mode);
}

/* A core may lack an instruction that no probe tries, so a trap is excused unless the user asked.
 */
static void note_mishap(const char *refusal)
{
    if (refusal == kernels_hung)
        room.mishap = kernels_hung;
    else if (refusal && session.platform->plan->settings.generated_asked &&
             glob_matches("trapped *", refusal))
        room.mishap = "a generated kernel trapped";
}

const char *generated_mishap(void)
{
    return room.mishap;
}

static struct placed_code introduce(uint32_t number, struct plan_list versions, enum arch_mode mode)
{
    struct placed_code placed = {0};
    struct plan_code version;
    const char *refusal;

    do {
        plan_take_version(&versions, &version);
        refusal = try_version(number, &version, mode, &placed);
        note_mishap(refusal);
    } while (refusal && versions.count);
    roster_output(number, version.text, refusal);
    if (refusal)
        placed.size = 0;
    placed.is_last = !versions.count;
    room.used += aligned(placed.size);
    return placed;
}

const struct kernel *generated_next(struct generated_cursor *cursor, enum arch_mode mode)
{
    struct placed_code *places = (struct placed_code *)room.start;

    while (cursor->rest.count) {
        struct plan_list versions = plan_take_list(&cursor->rest);
        uint32_t index = cursor->taken++;
        uint32_t number = kernels_count() + index;

        if (index == room.introduced) {
            struct placed_code placed = introduce(number, versions, mode);

            room.introduced++;
            if (room.size)
                places[index] = placed;
        }
        if (room.size && places[index].size) {
            cursor->is_last_version = places[index].is_last;
            return load(number, &places[index]);
        }
    }
    return NULL;
}
