#include "qemu/model/core/pipeline.h"

#include "qemu/model/core/counters.h"
#include "qemu/model/core/memory.h"
#include "qemu/model/core/part.h"
#include "qemu/model/core/predictor.h"
#include "qemu/model/core/variation.h"

#define FLUSH_CYCLES   10
#define ADDRESS_CYCLES 2

struct accesses pipeline_accesses;

static const struct instruction *running;
static bool hidden; /* noise loses what the running instruction would add to its own events */

void pipeline_flush(void)
{
    signal_stall(SIGNAL_STALL_FLUSH, FLUSH_CYCLES);
    variation_speculate();
}

static void conditional(const struct instruction *branch, bool taken)
{
    signal_raise(SIGNAL_CONDITIONAL, 1);
    signal_raise(SIGNAL_CONDITIONAL_TAKEN, taken);
    if (predictor_direction(branch->address, taken))
        return;
    signal_raise(SIGNAL_WRONG_DIRECTION, 1);
    signal_raise(SIGNAL_WRONG_DIRECTION_TAKEN, taken);
    pipeline_flush();
}

static void indirect(const struct instruction *branch, bool returns, uint64_t target)
{
    signal_raise(SIGNAL_INDIRECT, 1);
    signal_raise(SIGNAL_RETURN, returns);
    if (returns ? predictor_return(target) : predictor_target(branch->address, target))
        return;
    signal_raise(SIGNAL_WRONG_TARGET, 1);
    signal_raise(SIGNAL_WRONG_RETURN, returns);
    pipeline_flush();
}

void pipeline_branch(const struct instruction *branch, enum flow flow, bool taken, uint64_t target)
{
    if (flow == FLOW_CONDITIONAL)
        conditional(branch, taken);
    else if (flow == FLOW_JUMP || flow == FLOW_CALL)
        signal_raise(SIGNAL_DIRECT, 1);
    else
        indirect(branch, flow == FLOW_RETURN, target);
    if (flow == FLOW_CALL || flow == FLOW_INDIRECT_CALL) {
        signal_raise(SIGNAL_CALL, 1);
        predictor_call(branch->address + branch->size + part->isa->delay_slot);
    }
}

static bool was_taken(const struct instruction *branch, uint64_t next)
{
    return branch->decides ? branch->decides(branch) : next != branch->address + branch->size;
}

__attribute__((always_inline)) static inline void retire(const struct instruction *instruction,
                                                         uint64_t next)
{
    signal_raise(SIGNAL_INSTRUCTION, 1);
    signal_raise(SIGNAL_CYCLE, 1);
    if (!hidden) {
        if (pipeline_accesses.reads | pipeline_accesses.writes) {
            signal_raise(SIGNAL_READER, pipeline_accesses.reads > 0);
            signal_raise(SIGNAL_WRITER, pipeline_accesses.writes > 0);
        }
        sum_raise(&instruction->signals, false);
    }
    if (instruction->busy)
        signal_stall(SIGNAL_STALL_BUSY, instruction->busy);
    if (instruction->flow != FLOW_STRAIGHT && instruction->flow != FLOW_OTHER)
        pipeline_branch(instruction, instruction->flow, was_taken(instruction, next), next);
    if (instruction->after)
        instruction->after(instruction, next);
}

void pipeline_retire(const struct instruction *instruction, uint64_t next)
{
    retire(instruction, next);
}

static inline bool leads_to(const struct instruction *instruction, uint64_t next)
{
    if (instruction->flow <= FLOW_CONDITIONAL && next == instruction->address + instruction->size)
        return true;
    return instruction->flow >= FLOW_CONDITIONAL && instruction->flow <= FLOW_CALL &&
           next == instruction->target;
}

/* What an instruction does counts in the mode that it ran in; an exception, in the mode it left. */
static void arrive(const struct instruction *previous, uint64_t address)
{
    struct arrival arrival = {.next = address, .retired = true, .mode = counters_mode()};

    part->isa->arrive(previous, &arrival);
    if (arrival.retired)
        retire(previous, arrival.next);
    if (arrival.exception || arrival.interrupt) {
        signal_raise(arrival.interrupt ? SIGNAL_INTERRUPT : SIGNAL_EXCEPTION, 1);
        pipeline_flush();
    }
    counters_enter_mode(arrival.mode);
}

static inline void wait_for(const struct instruction *producer)
{
    signal_stall(SIGNAL_STALL_INTERLOCK, producer->latency);
    if (producer->interlock)
        signal_raise(producer->interlock, producer->latency);
}

void pipeline_start(const struct instruction *instruction)
{
    const struct instruction *previous = running;

    running = instruction;
    if (!previous) {
        part->reset();
    } else if (leads_to(previous, instruction->address)) {
        retire(previous, instruction->address);
        if (previous->writes & instruction->reads)
            wait_for(previous);
        if (previous->writes & instruction->addresses)
            signal_stall(SIGNAL_STALL_ADDRESS, ADDRESS_CYCLES);
    } else if (previous->flow != FLOW_STRAIGHT || previous->address != instruction->address) {
        /* Otherwise QEMU has started the same one again, as it does for each step of a string. */
        arrive(previous, instruction->address);
    }
    pipeline_accesses = (struct accesses){0};
    hidden = signal_totals[SIGNAL_CYCLE] >= noise_next_cycle && variation_disturb();
    if (counters_watched)
        counters_step();
    memory_fetch(instruction->address);
    if (instruction->before)
        instruction->before(instruction);
}

void pipeline_skim(const struct instruction *instruction)
{
    if (!running)
        part->reset();
    running = instruction;
    instruction->before(instruction);
}

void pipeline_access(uint64_t address, uint32_t size, bool write)
{
    uint32_t *count = write ? &pipeline_accesses.writes : &pipeline_accesses.reads;

    memory_access(address, size, write, (*count)++ > 0);
}
