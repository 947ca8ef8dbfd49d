/* The cycles that each instruction took, for tests/bench/simulated.py. */
#pragma once

#include <cinttypes>
#include <cstdio>
#include <unordered_map>

#include "memory.h"

struct Profile {
    FILE *file = nullptr;
    std::unordered_map<uint32_t, uint64_t> cycles;
    uint64_t uncharged = 0;

    void open(const char *path)
    {
        file = fopen(path, "w");
        if (!file)
            err(EXIT_USAGE, "%s", path);
    }

    /* One cycle. An address of 0 leaves it to the next instruction. */
    void charge(uint32_t address)
    {
        uncharged++;
        if (file && address) {
            cycles[address] += uncharged;
            uncharged = 0;
        }
    }

    void write()
    {
        for (const auto &each : cycles)
            fprintf(file, "%" PRIx32 " %" PRIu64 "\n", each.first, each.second);
        if (file && fclose(file))
            err(EXIT_FAILURE, "the profile");
    }
};
