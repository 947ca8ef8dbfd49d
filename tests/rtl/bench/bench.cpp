/* The simulator around any of the cores: memories, a console, an exit word and a cycle limit. */
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <getopt.h>
#include <tuple>

#include "Vbench.h"
#include "Vbench__Dpi.h"
#include "memory.h"
#include "profile.h"

namespace
{
constexpr const char *USAGE = R"(usage: %s IMAGE LATENCY CYCLE-LIMIT [OPTION...]
IMAGE is a flat file or a 32-bit ELF file. Setting an ELF file's tohost ends the run.
  --ram SIZE@ADDRESS        in place of 16 MiB at 0x80000000
  --rom SIZE@ADDRESS        a ROM, which takes the image
  --fetch-only              only Ibex's instruction port reaches the ROM, and it nothing else
  --data FILE               the contents of the RAM
  --boot ADDRESS            the core's boot address, in place of the start of the image's memory
  --finisher VALUE@ADDRESS  in place of 0x5555 at 0x100000
  --profile FILE            write there each instruction's address and the cycles spent on it
  --strict                  fail on a load, or on a fetch by Ibex, of what nothing has written)";

constexpr int RESET_CYCLES = 8;

/* Unless options change it, the map is that of trees/bench.dts. */
constexpr uint64_t RAM_BASE = 0x80000000;
constexpr uint64_t RAM_SIZE = 16 << 20;
constexpr uint64_t CONSOLE = 0x10000000;
constexpr uint64_t TIMER_COMPARE = 0x2004000;
constexpr uint64_t TIMER_NOW = 0x200bff8;
uint64_t finisher = 0x100000;
uint64_t finisher_value = 0x5555;
uint64_t tohost;
uint64_t boot_address;

Memory ram, rom;
bool fetch_only;
bool strict;
bool finished;
uint64_t cycles; /* also the timer, so that the cycle counter has a clock to agree with */
Memory timer_compare;
Profile profile;

/* Each line opens with the cycle of its first byte, which shows where a run's time goes. */
void print(uint8_t byte)
{
    static bool line_is_open;

    if (!line_is_open)
        printf("[%" PRIu64 "] ", cycles);
    putchar(byte);
    line_is_open = byte != '\n';
}

uint64_t parse_number(const char *name, const char *text, uint64_t largest)
{
    char *end;
    uint64_t value = strtoull(text, &end, strncmp(text, "0x", 2) ? 10 : 16);

    if (!isdigit(*text) || *end || value > largest)
        errx(EXIT_USAGE, "%s is '%s', not a number from 0 to %" PRIu64, name, text, largest);
    return value;
}

/* NUMBER@ADDRESS */
std::pair<uint64_t, uint64_t> parse_pair(const std::string &text)
{
    size_t at = text.find('@');

    return {parse_number("a size or a value", text.substr(0, at).c_str(), UINT32_MAX),
            parse_number("an address", at == text.npos ? "" : &text[at + 1], UINT32_MAX)};
}

void place(Memory &memory, const char *text)
{
    auto pair = parse_pair(text);

    if ((pair.first | pair.second) % sizeof(uint64_t))
        errx(EXIT_USAGE, "%s: a memory's size and address are multiples of 8", text);
    memory.place(pair.second, pair.first);
}

void load_image(const char *path, const char *data, const char *boot)
{
    Memory &code = rom.bytes.empty() ? ram : rom;
    std::string file = read_file(path);

    if (file.compare(0, SELFMAG, ELFMAG) == 0)
        tohost = load_elf(file, code, ram);
    else
        code.load(code.base, file);
    if (data)
        ram.load(ram.base, read_file(data));
    boot_address = boot ? parse_number("the boot address", boot, UINT32_MAX) : code.base;
}

/* Leaves the three operands from optind on. */
void set_up(int argc, char **argv)
{
    static const option options[] = {
        {"ram", 1, nullptr, 'a'},    {"rom", 1, nullptr, 'o'},      {"fetch-only", 0, nullptr, 'x'},
        {"data", 1, nullptr, 'd'},   {"finisher", 1, nullptr, 'f'}, {"boot", 1, nullptr, 'b'},
        {"strict", 0, nullptr, 's'}, {"profile", 1, nullptr, 'p'},  {}};
    const char *data = nullptr;
    const char *boot = nullptr;

    ram.place(RAM_BASE, RAM_SIZE);
    timer_compare.place(TIMER_COMPARE, sizeof(uint64_t));
    timer_compare.write(TIMER_COMPARE, UINT64_MAX, UINT8_MAX);
    for (int letter; (letter = getopt_long(argc, argv, "", options, nullptr)) != -1;) {
        if (letter == '?')
            errx(EXIT_USAGE, USAGE, argv[0]);
        if (letter == 'a' || letter == 'o')
            place(letter == 'a' ? ram : rom, optarg);
        if (letter == 'f')
            std::tie(finisher_value, finisher) = parse_pair(optarg);
        if (letter == 'p')
            profile.open(optarg);
        data = letter == 'd' ? optarg : data;
        boot = letter == 'b' ? optarg : boot;
        fetch_only |= letter == 'x';
        strict |= letter == 's';
    }
    if (argc - optind != 3)
        errx(EXIT_USAGE, USAGE, argv[0]);
    load_image(argv[optind], data, boot);
}

bool is_timer(uint64_t address)
{
    return address - TIMER_NOW < sizeof(cycles);
}

const Memory &memory_at(uint64_t address)
{
    return !fetch_only && rom.holds(address) ? rom : ram;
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

unsigned int bench_boot_address()
{
    return static_cast<unsigned int>(boot_address);
}

svBit bench_timer_is_due()
{
    return cycles >= timer_compare.read(TIMER_COMPARE);
}

/* Cores fetch ahead, so a read outside the memories is no error. */
unsigned long long bench_read(unsigned long long address)
{
    return is_timer(address) ? cycles : memory_at(address).read(address);
}

unsigned long long bench_fetch(unsigned long long address)
{
    if (strict && !fetch_only && ram.holds(address) && !rom.holds(address))
        return bench_load(address, address % 8 ? 0xf0 : 0x0f);
    return (fetch_only ? rom : memory_at(address)).read(address);
}

unsigned long long bench_load(unsigned long long address, unsigned char strobes)
{
    if (strict && strobes && !is_timer(address) &&
        !memory_at(address).was_written(address, strobes))
        errx(EXIT_FAILURE, "cycle %" PRIu64 ": the core read 0x%llx, which nothing has written",
             cycles, address);
    return bench_read(address);
}

void bench_write(unsigned long long address, unsigned long long data, unsigned char strobes)
{
    if (tohost && address == tohost && static_cast<uint32_t>(data)) {
        fprintf(stderr, "tohost is %" PRIu32 "\n", static_cast<uint32_t>(data));
        finished = true;
    } else if (ram.holds(address)) {
        ram.write(address, data, strobes);
    } else if (timer_compare.holds(address)) {
        timer_compare.write(address, data, strobes);
    } else if (address == CONSOLE) {
        for (; strobes & 1; strobes >>= 1, data >>= 8)
            print(static_cast<uint8_t>(data));
    } else if (address == finisher && static_cast<uint32_t>(data) == finisher_value) {
        finished = true;
    } else {
        errx(EXIT_FAILURE, "the core wrote 0x%llx to 0x%llx, where nothing takes it", data,
             address);
    }
}

int main(int argc, char **argv)
{
    set_up(argc, argv);

    Vbench bench;
    uint64_t limit = parse_number("the cycle limit", argv[optind + 2], INT64_MAX);

    bench.latency = static_cast<uint8_t>(parse_number("the latency", argv[optind + 1], UINT8_MAX));
    setlinebuf(stdout);

    reset(bench);
    for (; !finished && cycles < limit; cycles++) {
        tick(bench);
        profile.charge(bench.pc);
    }
    bench.final();
    profile.write();

    fflush(stdout);
    fprintf(stderr, "%" PRIu64 " cycles simulated%s\n", cycles,
            finished ? "" : ": stopped at the limit");
    return finished ? EXIT_SUCCESS : EXIT_FAILURE;
}
