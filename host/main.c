/* Finds the command, reads its options, and prints its help or its error. */
#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <string.h>

#include "host/base/text.h"
#include "host/cli/commands.h"
#include "host/family/examples.h"

#define OPTIONS_OF_REPORT                                                                          \
    (OPTIONS_OF_GLOBS | OPTIONS_OF_JUDGE | OPTION_BIT(OPTION_REPORT_FORMAT) |                      \
     OPTION_BIT(OPTION_CORES) | OPTION_BIT(OPTION_REQUIRE) | OPTION_BIT(OPTION_REPORT) |           \
     OPTION_BIT(OPTION_VERBOSE))
#define OPTIONS_OF_RUNNING                                                                         \
    (OPTION_BIT(OPTION_EXEC) | OPTION_BIT(OPTION_QEMU) | OPTION_BIT(OPTION_SET) |                  \
     OPTION_BIT(OPTION_FAULT) | OPTION_BIT(OPTION_IMAGE) | OPTION_BIT(OPTION_TIMEOUT) |            \
     OPTION_BIT(OPTION_LOG) | OPTION_BIT(OPTION_SERIAL) | OPTION_BIT(OPTION_BAUD) |                \
     OPTIONS_OF_FILES)
#define OPTIONS_OF_TABLES                                                                          \
    (OPTION_BIT(OPTION_EVENTS) | OPTION_BIT(OPTION_CPU) | OPTION_BIT(OPTION_IMAGE) |               \
     OPTION_BIT(OPTION_ATTRIBUTE) | OPTIONS_OF_GLOBS | OPTIONS_OF_OUTPUT)

static const struct command commands[] = {
    {"targets", "", 0, 0, OPTION_BIT(OPTION_VERBOSE), command_targets, "List the built-in targets",
     "pmuvet targets --verbose"},
    {"faults", "[TARGET...]", 0, SIZE_MAX, 0, command_faults,
     "List the faults that --fault can inject into each model", "pmuvet faults model-a53"},
    {"run", "[TARGET...]", 0, SIZE_MAX,
     (OPTIONS_OF_PLAN & ~OPTION_BIT(OPTION_CORES)) | OPTIONS_OF_REPORT | OPTIONS_OF_RUNNING |
         OPTION_BIT(OPTION_RESUME) | OPTION_BIT(OPTION_HUNG) | OPTION_BIT(OPTION_BASELINE) |
         OPTION_BIT(OPTION_SHARD) | OPTION_BIT(OPTION_JOBS) | OPTION_BIT(OPTION_LABEL),
     command_run, "Pack an image, start it, capture its console and judge it",
     "pmuvet run " EXAMPLE_TARGET " --cpu fujitsu/monaka --log monaka.log\n"
     "  pmuvet run model-a53 --set noise=2 --set seed=7 -o report.html\n"
     "  pmuvet run 'qemu-a*' --qemu qemu/build -o junit.xml\n"
     "  pmuvet run --serial /dev/ttyUSB0 --log board.log\n"
     "  pmuvet run --image " EXAMPLE_RTL_IMAGE
     " --dtb core.dtb --evidence rtl --exec './simulator {image}'"},
    {"stat", "[TARGET] CODE... | LOG...", 0, SIZE_MAX,
     (OPTIONS_OF_PLAN & ~(OPTION_BIT(OPTION_MODE) | OPTIONS_OF_GENERATING)) | OPTIONS_OF_RUNNING |
         OPTIONS_OF_JUDGE | OPTIONS_OF_WORK | OPTION_BIT(OPTION_STAT_FORMAT) |
         OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_RUN),
     command_stat, "Count events in a function of your own, and say if each can be trusted",
     "pmuvet stat " EXAMPLE_MODEL " work.c --function work -e INST_RETIRED,L1D_CACHE_REFILL\n"
     "  pmuvet pack " EXAMPLE_IMAGE " work.c -o Image; pmuvet stat --serial /dev/ttyUSB0"},
    {"pack", "IMAGE [CODE...] -o FILE", 1, SIZE_MAX,
     OPTIONS_OF_WORK | OPTIONS_OF_PLAN | OPTIONS_OF_GLOBS | OPTION_BIT(OPTION_OUTPUT) |
         OPTIONS_OF_FILES | OPTION_BIT(OPTION_RESUME) | OPTION_BIT(OPTION_HUNG) |
         OPTION_BIT(OPTION_SHARD) | OPTION_BIT(OPTION_DISCOVER) | OPTION_BIT(OPTION_CODES) |
         OPTION_BIT(OPTION_LABEL),
     command_pack, "Copy an image with a wholly new plan: flat, or as FILE.elf or FILE.hex",
     "pmuvet pack " EXAMPLE_IMAGE
     " --events linux/tools/perf/pmu-events --only 'event/*' -o Image"},
    {"check", "LOG...", 1, SIZE_MAX,
     OPTIONS_OF_REPORT | OPTION_BIT(OPTION_SHARD) | OPTION_BIT(OPTION_RUN) |
         OPTION_BIT(OPTION_BASELINE) | OPTION_BIT(OPTION_LABEL),
     command_check, "Judge a saved log, or merge several of one plan; - is standard input",
     "pmuvet check console.log -o report.json -o report.html"},
    {"log", "LOG", 1, 1, OPTION_BIT(OPTION_RECORDS) | OPTION_BIT(OPTION_OUTPUT), command_log,
     "Print a log's records in their plain form, or in the compact one",
     "pmuvet log console.log | grep pmu/wrap/"},
    {"diff", "OLD NEW", 2, 2, OPTIONS_OF_REPORT, command_diff,
     "Show what changed between two logs or JSON reports", "pmuvet diff a0.log b0.log"},
    {"explain", "NAME... [LOG...]", 1, SIZE_MAX,
     OPTIONS_OF_JUDGE | OPTION_BIT(OPTION_EVENTS) | OPTION_BIT(OPTION_CPU) |
         OPTION_BIT(OPTION_IMAGE) | OPTION_BIT(OPTION_RUN) | OPTION_BIT(OPTION_VERBOSE),
     command_explain, "Describe a result, check, event, kernel or erratum, with a log's numbers",
     "pmuvet explain overflow-flag\n  pmuvet explain event/INST_RETIRED/cpu0 console.log"},
    {"discover", "[TARGET | LOG]", 0, 1,
     (OPTIONS_OF_PLAN & ~(OPTION_BIT(OPTION_RAW) | OPTION_BIT(OPTION_ATTRIBUTE) |
                          OPTION_BIT(OPTION_SHORT) | OPTION_BIT(OPTION_SEQUENCE))) |
         OPTIONS_OF_RUNNING | OPTION_BIT(OPTION_CODES) | OPTION_BIT(OPTION_FORMAT) |
         OPTION_BIT(OPTION_TABLE_OUTPUT) | OPTION_BIT(OPTION_RUN),
     command_discover, "Find out what raw codes count, and write a table of them",
     "pmuvet discover " EXAMPLE_TARGET " -o found.json\n"
     "  pmuvet discover " EXAMPLE_MODEL " --codes 0x0..0xff --cpu " EXAMPLE_MODEL_TABLE "\n"
     "  pmuvet pack " EXAMPLE_BOARD_IMAGE
     " --discover -o Image; pmuvet discover --serial /dev/ttyUSB0"},
    {"board check", "TREE", 1, 1,
     OPTION_BIT(OPTION_IMAGE) | OPTION_BIT(OPTION_EVENTS) | OPTION_BIT(OPTION_CPU) |
         OPTION_BIT(OPTION_COUNTER) | OPTION_BIT(OPTION_CONSOLE) | OPTION_BIT(OPTION_RAM) |
         OPTIONS_OF_OUTPUT,
     command_board_check, "Show what an image would find in a device tree, and the tree's mistakes",
     "pmuvet board check board.dtb"},
    {"events list", "[GLOB...]", 0, SIZE_MAX,
     OPTIONS_OF_TABLES | OPTION_BIT(OPTION_QUANTITIES) | OPTION_BIT(OPTION_VERBOSE),
     command_events_list, "List a table's events, and how strongly each can be judged",
     "pmuvet events list --cpu fujitsu/monaka '*_RETIRED'"},
    {"events encode", "[GLOB...]", 0, SIZE_MAX, OPTIONS_OF_TABLES, command_events_encode,
     "Show the selector and the counters that an event is programmed with",
     "pmuvet events encode --cpu sifive/bullet-07 INTEGER_LOAD_RETIRED"},
    {"events lint", "[PATH...]", 0, SIZE_MAX,
     (OPTIONS_OF_TABLES & ~OPTIONS_OF_GLOBS) | OPTION_BIT(OPTION_VERBOSE), command_events_lint,
     "Find the mistakes that tables reveal by themselves",
     "pmuvet events lint linux/tools/perf/pmu-events"},
    {"events diff", "OLD NEW", 2, 2,
     (OPTIONS_OF_TABLES & ~OPTIONS_OF_GLOBS) | OPTION_BIT(OPTION_VERBOSE), command_events_diff,
     "Compare two tables, given as paths or names, by name and by code",
     "pmuvet events diff fujitsu/monaka draft.csv"},
    {"events node", "[GLOB...]", 0, SIZE_MAX,
     OPTION_BIT(OPTION_EVENTS) | OPTION_BIT(OPTION_CPU) | OPTION_BIT(OPTION_COUNTER) |
         OPTIONS_OF_GLOBS | OPTION_BIT(OPTION_OUTPUT),
     command_events_node, "Print " EXAMPLE_NODE " offers a table's events",
     "pmuvet events node --cpu sifive/bullet-07 --counter 3-4"},
    {"pctr", "--cpu " EXAMPLE_PCTR_CPUS " [TARGET]", 0, 1,
     OPTIONS_OF_PCTR | OPTIONS_OF_PCTR_RUN | OPTION_BIT(OPTION_CPU), command_pctr,
     "List events, or show and run one setting, with OpenBSD pctr's options",
     "pmuvet pctr --cpu p6 -l\n  pmuvet pctr --cpu p6 -s 0 -f c4 -u model-p6"},
};

static void print_overview(FILE *out)
{
    fputs(
        "pmuvet checks that a PMU counts what its event table says, and behaves as specified.\n\n",
        out);
    for (size_t index = 0; index < COUNT_OF(commands); index++)
        fprintf(out, "  pmuvet %-14s %s\n", commands[index].name, commands[index].summary);
    fputs("\nEach command has --help. To begin:\n  pmuvet run " EXAMPLE_TARGET "\n\n"
          "Exit status: 0 passed, 1 a check failed, 2 wrong use or unreadable input,\n"
          "3 the log is damaged or unfinished, 4 not all that was asked for was tested.\n",
          out);
}

static void print_help(const struct command *command)
{
    printf("Usage: pmuvet %s [OPTION...] %s\n%s.\n\n", command->name, command->operands,
           command->summary);
    options_print_help(stdout, command->options | OPTION_BIT(OPTION_HELP));
    printf("\nExample:\n  %s\n", command->example);
}

/* `arguments[0]` is the last word of the command's name. */
static enum exit_status perform(const struct command *command, const char *program, int count,
                                char **arguments, struct error *error)
{
    struct options options = {.program = program};

    if (!options_parse(count, arguments, command->options | OPTION_BIT(OPTION_HELP), &options,
                       error)) {
        error_format(error, "%s; see `pmuvet %s --help`", error->message, command->name);
        return EXIT_MISUSE;
    }
    if (option_value(&options, OPTION_HELP)) {
        print_help(command);
        return EXIT_PASSED;
    }
    if (options.operands.count > command->operands_max) {
        error_format(error, "\"%s\" is one argument too many%s",
                     options.operands.items[command->operands_max],
                     *options_words(&options, OPTIONS_OF_GLOBS) ? "; a glob needs quotes" : "");
        return EXIT_MISUSE;
    }
    if (options.operands.count < command->operands_min) {
        error_format(error, "usage: pmuvet %s %s", command->name, command->operands);
        return EXIT_MISUSE;
    }
    return command->function(&options, error);
}

/* Answers the options that stand in place of a command. The last two serve `make install`. */
static bool describe(const char *option, int count, char **words)
{
    command_list all = {commands, COUNT_OF(commands)};
    text_list typed = {0};

    for (int index = 2; index < count; index++)
        *LIST_ADD(typed) = words[index];
    if (strcmp(option, "--version") == 0)
        puts("pmuvet " PMUVET_VERSION);
    else if (strcmp(option, "--manual") == 0)
        manual_print(stdout, all);
    else if (strcmp(option, "--complete") == 0)
        completion_print(stdout, all, typed);
    else
        return false;
    return true;
}

/* The command that the first one or two words name, or NULL. */
static const struct command *find_command(const char *first, const char *second)
{
    const char *both = text_format("%s %s", first, second);

    for (size_t index = 0; index < COUNT_OF(commands); index++)
        if (strcmp(commands[index].name, strchr(commands[index].name, ' ') ? both : first) == 0)
            return &commands[index];
    return NULL;
}

/* Whether the word is only the first of a command's two, as "events" is. */
static bool is_group(const char *word)
{
    const char *start = text_format("%s ", word);

    for (size_t index = 0; index < COUNT_OF(commands); index++)
        if (strncmp(commands[index].name, start, strlen(start)) == 0)
            return true;
    return false;
}

static void refuse_command(const char *first, const char *second, struct error *error)
{
    const struct command *meant = find_command("events", first);

    error_format(error, "there is no command \"%s\"; see `pmuvet %s`",
                 is_group(first) ? text_format("%s %s", first, second) : first,
                 meant ? text_format("%s --help", meant->name) : "--help");
}

static enum exit_status dispatch(int count, char **arguments, struct error *error)
{
    const char *first = count > 1 ? arguments[1] : "";
    const char *second = count > 2 ? arguments[2] : "";
    const struct command *command = find_command(first, second);

    if (command) {
        int words = strchr(command->name, ' ') ? 2 : 1;

        return perform(command, arguments[0], count - words, arguments + words, error);
    }
    if (describe(first, count, arguments))
        return EXIT_PASSED;

    const char *last = is_group(first) ? second : first;
    if (strcmp(last, "--help") == 0 || strcmp(last, "-h") == 0 || strcmp(last, "help") == 0) {
        command = find_command(second, count > 3 ? arguments[3] : "");
        if (command)
            print_help(command);
        else
            print_overview(stdout);
        return EXIT_PASSED;
    }
    if (*last)
        refuse_command(first, second, error);
    else
        print_overview(stderr);
    return EXIT_MISUSE;
}

int main(int count, char **arguments)
{
    struct error error = {0};

    /* Only for telling which characters a terminal can show. */
    setlocale(LC_CTYPE, "C.UTF-8");

    /* A closed pipe, or a file past its size limit, is a failed write. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    enum exit_status status = dispatch(count, arguments, &error);
    if (status != EXIT_MISUSE && (fflush(stdout) != 0 || ferror(stdout))) {
        error_format(&error, "standard output: %s", strerror(errno));
        status = EXIT_MISUSE;
    }
    if (status == EXIT_MISUSE && error.message)
        fprintf(stderr, "pmuvet: %s\n", text_printable(error.message));
    if (status == EXIT_MISUSE && error.untestable)
        status = EXIT_NOT_TESTED;
    return (int)status;
}
