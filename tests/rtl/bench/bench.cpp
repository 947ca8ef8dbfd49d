/* The simulator around any of the cores: RAM, a console, an exit word and a cycle limit. */
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <err.h>
#include <fstream>
#include <string>
#include <vector>

#include "Vbench.h"
#include "Vbench__Dpi.h"

namespace
{
/* The same map as in trees/bench.dts. */
constexpr uint64_t RAM_BASE = 0x80000000;
constexpr uint64_t RAM_SIZE = 16 << 20;
constexpr uint64_t CONSOLE = 0x10000000;
constexpr uint64_t FINISHER = 0x100000;
constexpr uint16_t FINISHER_PASS = 0x5555;

constexpr int RESET_CYCLES = 8;
constexpr int EXIT_USAGE = 2;

std::vector<uint8_t> ram(RAM_SIZE);
bool finished;
uint64_t cycles;

/* Each line opens with the cycle of its first byte, which shows where a run's time goes. */
void print(uint8_t byte)
{
    static bool line_is_open;

    if (!line_is_open)
        printf("[%" PRIu64 "] ", cycles);
    putchar(byte);
    line_is_open = byte != '\n';
}

/* The aligned eight bytes around the address, or nullptr outside the RAM. */
uint8_t *ram_word(uint64_t address)
{
    uint64_t offset = address - address % sizeof(uint64_t) - RAM_BASE;

    return offset < RAM_SIZE ? &ram[offset] : nullptr;
}

uint64_t parse_number(const char *name, const char *text, uint64_t largest)
{
    char *end;
    uint64_t value = strtoull(text, &end, 10);

    if (!isdigit(*text) || *end || value > largest)
        errx(EXIT_USAGE, "%s is '%s', not a number from 0 to %" PRIu64, name, text, largest);
    return value;
}

void load_image(const char *path)
{
    std::ifstream file(path, std::ios::binary);

    if (!file)
        err(EXIT_USAGE, "%s", path);
    file.read(reinterpret_cast<char *>(ram.data()), RAM_SIZE);
    if (file.gcount() == 0 || !file.eof())
        errx(EXIT_USAGE, "%s: empty, or too large for the RAM", path);
}

void tick(Vbench &bench)
{
    bench.clock = 0;
    bench.eval();
    bench.clock = 1;
    bench.eval();
}

/* The cores reset asynchronously, and Verilator sees that only on a falling edge. */
void reset(Vbench &bench)
{
    bench.reset_n = 1;
    bench.eval();
    bench.reset_n = 0;
    for (int i = 0; i < RESET_CYCLES; i++)
        tick(bench);
    bench.reset_n = 1;
}
} // namespace

/* Cores fetch ahead, so a read outside the RAM is no error. */
unsigned long long bench_read(unsigned long long address)
{
    uint64_t data = 0;

    if (const uint8_t *word = ram_word(address))
        memcpy(&data, word, sizeof data);
    return data;
}

void bench_write(unsigned long long address, unsigned long long data, unsigned char strobes)
{
    if (uint8_t *word = ram_word(address)) {
        for (; strobes; strobes >>= 1, data >>= 8, word++)
            if (strobes & 1)
                *word = static_cast<uint8_t>(data);
    } else if (address == CONSOLE) {
        for (; strobes & 1; strobes >>= 1, data >>= 8)
            print(static_cast<uint8_t>(data));
    } else if (address == FINISHER && static_cast<uint16_t>(data) == FINISHER_PASS) {
        finished = true;
    } else {
        errx(EXIT_FAILURE, "the core wrote 0x%llx to 0x%llx, where nothing takes it", data,
             address);
    }
}

int main(int argc, char **argv)
{
    if (argc != 4)
        errx(EXIT_USAGE, "usage: %s IMAGE.bin LATENCY CYCLE-LIMIT", argv[0]);

    Vbench bench;
    uint64_t limit = parse_number("the cycle limit", argv[3], INT64_MAX);

    bench.latency = static_cast<uint8_t>(parse_number("the latency", argv[2], UINT8_MAX));
    load_image(argv[1]);
    setlinebuf(stdout);

    reset(bench);
    for (; !finished && cycles < limit; cycles++)
        tick(bench);
    bench.final();

    fflush(stdout);
    fprintf(stderr, "%" PRIu64 " cycles simulated%s\n", cycles,
            finished ? "" : ": stopped at the limit");
    return finished ? EXIT_SUCCESS : EXIT_FAILURE;
}
