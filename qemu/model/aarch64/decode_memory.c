/* Loads, stores and prefetches. */
#include "qemu/model/aarch64/decode.h"
#include "qemu/model/core/fault.h"
#include "qemu/model/core/variation.h"

#define LOAD_LATENCY 2

enum direction {
    PREFETCHES,
    READS,
    WRITES,
    UPDATES
};

struct form {
    const char *pattern;
    enum direction direction;
    uint8_t signals[2];
};

/* In each table the first match wins, and the last row matches all. */
static const struct form base_forms[] = {
    {"0x001100 x10xxxxx xx00", READS, {A64_STRUCTURE_LOAD}},
    {"0x001100 x00xxxxx xx00", WRITES, {A64_STRUCTURE_STORE}},
    {"0x001101 x1xxxxxx 11", READS, {A64_BROADCAST_LOAD}},
    {"0x001000 0x1", UPDATES, {0}}, /* CASP */
    {"xx001000 1x1", UPDATES, {0}}, /* CAS */
    {"xx001000 01", READS, {A64_EXCLUSIVE_LOAD}},
    {"xx001000 00", WRITES, {A64_EXCLUSIVE_STORE}},
    {"11011000", PREFETCHES, {0}},
    {"xx011x00", READS, {0}},                              /* literals */
    {"xx111000 101xxxxx 110000", READS, {0}},              /* LDAPR */
    {"xx111000 0x1xxxxx 0xxx00 xxxxx 11111", WRITES, {0}}, /* atomics that return nothing */
    {"xx111000 xx1xxxxx xxxx00", UPDATES, {0}},
    {"11111000 xx1xxxxx xxxxx1", READS, {0}}, /* LDRAA */
    {"1111100x 10", PREFETCHES, {0}},
    {"xxx1100x 1", READS, {0}}, /* with sign extension */
    {"xxxxxxxx x1", READS, {0}},
    {"", WRITES, {0}},
};

static const struct form sve_forms[] = {
    {"10000101 10xxxxxx 000", READS, {A64_SVE_FILL, A64_PREDICATE_FILL}},
    {"10000101 10xxxxxx 010", READS, {A64_SVE_FILL}},
    {"10000101 11xxxxxx 0", PREFETCHES, {A64_SVE_PREFETCH}},
    {"1000010x x00xxxxx 110", PREFETCHES, {A64_SVE_PREFETCH}},
    {"1x00010x x00xxxxx 111", PREFETCHES, {A64_GATHER_PREFETCH}},
    {"1x000100 0x1xxxxx 0", PREFETCHES, {A64_GATHER_PREFETCH}},
    {"11000100 011xxxxx 1", PREFETCHES, {A64_GATHER_PREFETCH}},
    {"1000010x x1xxxxxx 1", READS, {A64_BROADCAST_LOAD}},
    {"1x00010x xxxxxxxx xx1", READS, {A64_GATHER, A64_FIRST_FAULT}},
    {"1x00010", READS, {A64_GATHER}},
    {"1010010x xxxxxxxx 011", READS, {A64_FIRST_FAULT}},
    {"1010010x xxx1xxxx 101", READS, {A64_FIRST_FAULT}},
    {"1010010x x00xxxxx 11", READS, {A64_SVE_STREAM_LOAD}},
    {"1010010x xxxxxxxx 11", READS, {A64_STRUCTURE_LOAD}},
    {"1010010", READS, {0}},
    {"11100101 10xxxxxx 000", WRITES, {A64_SVE_SPILL, A64_PREDICATE_SPILL}},
    {"11100101 10xxxxxx 010", WRITES, {A64_SVE_SPILL}},
    {"1110010x x00xxxxx 011", WRITES, {A64_SVE_STREAM_STORE}},
    {"1110010x x001xxxx 111", WRITES, {A64_SVE_STREAM_STORE}},
    {"1110010x xxxxxxxx 011", WRITES, {A64_STRUCTURE_STORE}},
    {"1110010x xxx1xxxx 111", WRITES, {A64_STRUCTURE_STORE}},
    {"1110010x xxxxxxxx x1", WRITES, {0}},
    {"", WRITES, {A64_SCATTER}},
};

static const struct form *match(struct instruction *instruction, const struct form *form)
{
    while (!encoding_is((uint32_t)instruction->detail, form->pattern))
        form++;
    for (size_t index = 0; index < LENGTH_OF(form->signals) && form->signals[index]; index++)
        decode_raise(instruction, form->signals[index]);
    return form;
}

static void decode_prefetch(struct instruction *instruction)
{
    decode_raise(instruction, A64_PREFETCH);
    if (variation_choice("prefetches are loads", 2)) {
        decode_raise(instruction, A64_LOAD);
        decode_raise(instruction, A64_LOAD_OR_STORE);
        decode_raise(instruction, SIGNAL_L1D_READ);
    } else {
        decode_data_processing(instruction);
    }
}

/* A store-exclusive that fails makes no access, and is no store. */
static void after_exclusive_store(const struct instruction *instruction, uint64_t next)
{
    (void)instruction;
    (void)next;
    signal_raise(A64_STORE, pipeline_accesses.writes || fault_is("failed-exclusives-store"));
}

static void decode_access(struct instruction *instruction, const struct form *form, enum unit unit)
{
    uint32_t word = (uint32_t)instruction->detail;

    decode_raise(instruction, A64_LOAD_OR_STORE);
    instruction->addresses = GENERAL_REGISTER(encoding_field(word, 9, 5));
    if (form->direction & READS) {
        decode_raise(instruction, A64_GROUP(GROUP_LOAD, unit));
        if (form->direction != UPDATES || !fault_is("atomics-not-loads"))
            decode_raise(instruction, A64_LOAD);
    }
    if (form->direction & WRITES) {
        decode_raise(instruction, A64_GROUP(GROUP_STORE, unit));
        if (form->signals[0] == A64_EXCLUSIVE_STORE)
            instruction->after = after_exclusive_store;
        else
            decode_raise(instruction, A64_STORE);
    }
    if (form->direction == UPDATES && fault_is("keeps-rolled-back-work"))
        decode_raise(instruction, A64_EXTRA_RETIRED);
}

static void decode_indexing(struct instruction *instruction, uint32_t word)
{
    if (encoding_is(word, "xx101x01 1") || encoding_is(word, "xx111x00 xx0xxxxx xxxx11"))
        decode_raise(instruction, A64_PRE_INDEX);
    if (encoding_is(word, "xx101x00 1") || encoding_is(word, "xx111x00 xx0xxxxx xxxx01") ||
        encoding_is(word, "0x00110x 1"))
        decode_raise(instruction, A64_POST_INDEX);
}

static void decode_registers(struct instruction *instruction, uint32_t word, enum direction way)
{
    bool vector = encoding_bit(word, 26);

    if (way & READS && !vector) {
        instruction->writes = GENERAL_REGISTER(encoding_field(word, 4, 0));
        instruction->latency = LOAD_LATENCY;
    }
    if (way & READS)
        decode_raise(instruction, vector ? A64_FP_LOAD : A64_GENERAL_LOAD);
    if (way & WRITES)
        decode_raise(instruction, vector ? A64_FP_STORE : A64_GENERAL_STORE);
}

void decode_memory(struct instruction *instruction, uint32_t word)
{
    const struct form *form = match(instruction, base_forms);
    bool structures = encoding_is(word, "0x00110");

    if (form->direction == PREFETCHES) {
        decode_prefetch(instruction);
        return;
    }
    instruction->memory = true;
    decode_access(instruction, form, structures ? UNIT_ASE : UNIT_SCALAR);
    decode_indexing(instruction, word);
    if (!structures) {
        decode_registers(instruction, word, form->direction);
        return;
    }
    decode_raise(instruction, A64_GROUP(GROUP_INSTRUCTION, UNIT_ASE));
    decode_raise(instruction, A64_SIMD);
}

/* QEMU does not show the addresses of most of these, so each counts as one access that hits. */
void decode_sve_memory(struct instruction *instruction, uint32_t word)
{
    const struct form *form = match(instruction, sve_forms);
    bool whole = form->signals[0] == A64_SVE_FILL || form->signals[0] == A64_SVE_SPILL;

    (void)word;
    decode_raise(instruction, A64_GROUP(GROUP_INSTRUCTION, UNIT_SVE));
    if (!whole) {
        decode_raise(instruction, A64_SIMD);
        decode_raise(instruction, A64_SVE_PREDICATED);
    }
    if (form->direction == PREFETCHES) {
        decode_prefetch(instruction);
        return;
    }
    decode_access(instruction, form, UNIT_SVE);
    decode_raise(instruction, form->direction == READS ? SIGNAL_L1D_READ : SIGNAL_L1D_WRITE);
}
