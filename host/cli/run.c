#include "host/cli/run.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/base/text.h"
#include "host/cli/judging.h"
#include "host/cli/packing.h"
#include "host/log/load.h"
#include "host/run/files.h"
#include "host/run/launch.h"
#include "host/run/process.h"
#include "host/run/qemu.h"
#include "host/run/remote.h"
#include "host/run/serial.h"
#include "wire/glob.h"

#define DEFAULT_TIMEOUT "600"
#define DEFAULT_BAUD    "115200"

#define OPTIONS_TO_REPEAT                                                                          \
    (OPTIONS_OF_PLAN | OPTION_BIT(OPTION_EXEC) | OPTION_BIT(OPTION_QEMU) |                         \
     OPTION_BIT(OPTION_SET) | OPTION_BIT(OPTION_FAULT) | OPTION_BIT(OPTION_IMAGE) |                \
     OPTIONS_OF_FILES | OPTION_BIT(OPTION_TIMEOUT))

#define OPTIONS_OF_STARTING                                                                        \
    ((OPTIONS_TO_REPEAT & ~OPTION_BIT(OPTION_TIMEOUT) & ~OPTION_BIT(OPTION_CORES)) |               \
     OPTION_BIT(OPTION_HUNG) | OPTION_BIT(OPTION_CODES) | OPTION_BIT(OPTION_SHARD) |               \
     OPTIONS_OF_WORK)

static bool choose_target(const struct options *options, struct launch *launch, struct error *error)
{
    const char *qemu = option_value(options, OPTION_QEMU);

    if (!options->operands.count && !launch->exec)
        return FAIL(
            error, "name a target, or give --exec or --serial; `pmuvet targets` lists the targets");
    if (options->operands.count && !target_load(options->operands.items[0], &launch->target, error))
        return log_is_in(options->operands.items[0]) &&
               FAIL(error, "%s is a log, not a target: judge it with `pmuvet check`",
                    options->operands.items[0]);
    if (option_value(options, OPTION_IMAGE))
        launch->target.image = option_value(options, OPTION_IMAGE);
    if (!launch->target.image)
        return FAIL(error, "--exec needs --image, or a target, to know which image to pack");
    if (qemu && !qemu_choose(launch->exec ? &(struct target){0} : &launch->target, qemu, error))
        return false;
    launch->target.evidence = option_value(options, OPTION_EVIDENCE) ?: launch->target.evidence;
    return launch_configure(launch, options->values[OPTION_SET],
                            option_value(options, OPTION_FAULT), error);
}

static bool read_timeout(const struct options *options, const char *usual, double *timeout,
                         struct error *error)
{
    const char *text = option_value(options, OPTION_TIMEOUT) ?: usual ?: DEFAULT_TIMEOUT;
    char *end;

    *timeout = strtod(text, &end);
    return (!*end && *timeout > 0) ||
           FAIL(error, "the timeout is a number of seconds above 0, not \"%s\"", text);
}

static bool make_plan(const struct options *options, const char *arch, struct launch *launch,
                      const struct console *console, struct error *error)
{
    const struct target *target = &launch->target;

    facts_set(&launch->plan.facts, "run",
              text_format("run%s%s", options_operand_words(options),
                          options_words(options, OPTIONS_TO_REPEAT & ~OPTIONS_OF_GENERATING)));
    launch->plan.settings.bare_newlines = true;
    if (target->semihosting && !launch->exec && !option_value(options, OPTION_CONSOLE))
        launch->plan.board.console = PLAN_CONSOLE_SEMIHOSTING;
    if (target->tree && !option_value(options, OPTION_DTB) && access(target->tree, R_OK) != 0) {
        error_format(error, "%s: %s", target->tree, strerror(errno));
        return launch_lacks_program(launch, error);
    }
    if (!launch_load_image(launch, error))
        return false;
    if (arch && strcmp(launch->image.family->arch, arch) != 0)
        return FAIL(error, "the image %s is for %s, and one for %s is needed", target->image,
                    launch->image.family->arch, arch);
    return packing_plan(options, target, &launch->image, console, &launch->plan, error);
}

/* Call it last before the capture, when all the command's inputs have been read. */
static bool spare_inputs(destination_list destinations, const struct console *console,
                         struct error *error)
{
    if (!reports_may_replace(destinations, error) ||
        !(console->in_file || file_may_replace(console->path, error)))
        return false;
    process_catch_signals();
    return true;
}

/* `judging` is NULL for a command that takes the one run as it is. */
static bool prepare_launch(const struct options *options, const char *arch,
                           const struct judging *judging, const struct console *console,
                           struct launch *launch, struct error *error)
{
    launch->exec = option_value(options, OPTION_EXEC);
    launch->restarts = judging;
    return choose_target(options, launch, error) &&
           read_timeout(options, launch->target.timeout, &launch->timeout, error) &&
           make_plan(options, arch, launch, console, error) &&
           spare_inputs(judging ? judging->destinations : (destination_list){0}, console, error);
}

/*
 * With `may_split`, a plan that is too large for the target's memory runs as shards. They stop at
 * the first that goes wrong. Finding QEMU behind a command changes the plan, so it is dealt anew.
 */
static bool start_target(const struct options *options, const char *arch,
                         const struct judging *judging, bool may_split, struct console *console,
                         struct error *error)
{
    struct qemu qemu = {.version = console_resumed_fact(console, QEMU_FACT),
                        .icount = console_resumed_fact(console, QEMU_ICOUNT_FACT)};
    struct shard shard = {0};

    if (option_value(options, OPTION_BAUD))
        return FAIL(error, "--baud needs --serial");
    for (bool found = false;;) {
        struct options own = *options;
        struct launch launch = {.qemu = qemu};

        if (shard.count)
            options_set(&own, OPTION_SHARD, shard_text(shard));
        if (!prepare_launch(&own, arch, judging, console, &launch, error))
            return false;
        if (may_split && launch.plan.shards_needed) {
            shard = (struct shard){.number = 1, .count = launch.plan.shards_needed};
            continue;
        }
        if (!launch_run(&launch, console, error))
            return false;
        if (!qemu_was_seen(launch.found_qemu)) {
            if (shard.number++ == shard.count || console->trouble)
                return true;
            continue;
        }
        if (found)
            return FAIL(error, "the command started QEMU %s, and then %s", qemu.version,
                        launch.found_qemu.version ?: "one with KVM");
        found = true;
        qemu = launch.found_qemu;
        shard = shard.number > 1 ? shard : (struct shard){0};
    }
}

static bool watch_port(const struct options *options, const struct judging *judging,
                       struct console *console, struct error *error)
{
    const char *rate = option_value(options, OPTION_BAUD) ?: DEFAULT_BAUD;
    const char *misplaced = text_format("%s%s", options_operand_words(options),
                                        options_words(options, OPTIONS_OF_STARTING));
    struct capture_request request = console_request(console, 0);
    struct capture capture;
    uint64_t baud;

    if (*misplaced)
        return FAIL(error,
                    "--serial only listens, and has no use for%s: make the board's image with "
                    "`pmuvet pack`",
                    misplaced);
    if (option_value(options, OPTION_BAUD) &&
        !remote_takes_rate(option_value(options, OPTION_SERIAL)))
        return FAIL(error,
                    "--baud cannot be set over tcp://: set it in the server, or use rfc2217://");
    if (!text_to_number(rate, &baud) || !baud || baud > UINT32_MAX)
        return FAIL(error, "--baud is a number, such as " DEFAULT_BAUD ", not \"%s\"", rate);
    if (!read_timeout(options, NULL, &request.timeout, error) ||
        !spare_inputs(judging ? judging->destinations : (destination_list){0}, console, error) ||
        !serial_capture(option_value(options, OPTION_SERIAL), (uint32_t)baud, &request, &capture,
                        error))
        return false;
    console_add(console, &capture);
    return true;
}

static bool take_console(const struct options *options, const char *arch,
                         const struct judging *judging, struct console *console,
                         struct error *error)
{
    *console = (struct console){.path = option_value(options, OPTION_LOG)};
    if (!console_resume(console, options->values[OPTION_RESUME], error))
        return false;

    bool taken = option_value(options, OPTION_SERIAL)
                     ? watch_port(options, judging, console, error)
                     : start_target(options, arch, judging, judging, console, error);
    process_release_signals();
    if (taken && console->path)
        file_keep(console->path);
    return taken;
}

static const char *silence_text(const struct options *options)
{
    const char *exec = option_value(options, OPTION_EXEC);

    if (exec && !files_are_named_in(exec))
        return "the command of --exec has no {image}, which stands for the packed image's path";
    if (option_value(options, OPTION_CONSOLE))
        return "nothing came from the console that --console names: does the target have it?";
    return "an image that takes a device tree prints nothing unless that, the loader's or --dtb's, "
           "gives it a console, or --console names one";
}

/* A run that is not whole leaves its log behind, whether or not one was asked for. */
static void note_trouble(const struct options *options, struct console *console, bool any_record,
                         text_list *damage)
{
    text_list lines = {0};

    if (console->trouble)
        *LIST_ADD(lines) = console->trouble;
    if (!any_record && !console->explained && !option_value(options, OPTION_SERIAL))
        *LIST_ADD(lines) = silence_text(options);
    if (console_keep(console))
        *LIST_ADD(lines) = text_format("the log so far is in %s", console->path);
    else if (console->path && !console->resumed && log_is_in(console->path))
        *LIST_ADD(lines) = text_format("%s still holds an earlier run", console->path);
    FOR_EACH (line, *damage)
        *LIST_ADD(lines) = *line;
    *damage = lines;
}

bool run_to_log(const struct options *options, const char *arch, struct console *console,
                struct log_run *run, struct error *error)
{
    run_list runs;

    *console = (struct console){0};
    if (!file_may_replace(option_value(options, OPTION_OUTPUT), error) ||
        !take_console(options, arch, NULL, console, error) || !console_runs(console, &runs, error))
        return false;
    *run = *log_last_whole(runs);
    if (run->damage.count)
        note_trouble(options, console, run->number, &run->damage);
    return true;
}

bool run_capture(const struct options *options, const struct judging *judging,
                 struct console *console, struct error *error)
{
    return take_console(options, NULL, judging, console, error);
}

bool run_once_more(const struct options *options, struct console *console)
{
    size_t resumed = console->resumed;

    console->resumed = 0;

    bool started = start_target(options, NULL, NULL, true, console, &(struct error){0});
    process_release_signals();
    console->resumed = resumed;
    return started;
}

bool run_to_group(const struct options *options, struct console *console, struct run_group *group,
                  struct error *error)
{
    run_list runs;
    bool alone = option_value(options, OPTION_SHARD) || option_value(options, OPTION_SERIAL);

    if (!console_runs(console, &runs, error) || !runs_group(runs, alone, group, error))
        return false;
    if (console->resumed && group->lacks_start && group->left_out.count)
        return FAIL(error, "--resume: %s", group->left_out.items[0]);
    if (group->damage.count)
        note_trouble(options, console, group->model->number, &group->damage);
    FOR_EACH (run, runs)
        run->path = console->path;
    return true;
}

bool run_judge(const struct options *options, const struct judging *judging,
               struct console *console, const struct document **document, struct error *error)
{
    struct run_group group;

    return run_to_group(options, console, &group, error) &&
           judging_judge(judging, &group, document, error);
}

bool run_names_a_log(const struct options *options)
{
    const char *name = options->operands.count ? options->operands.items[0] : NULL;

    if (!name || glob_matches("*.json", name) ||
        target_load(name, &(struct target){0}, &(struct error){0}))
        return false;
    return strcmp(name, "-") == 0 || strpbrk(name, "./") || access(name, F_OK) == 0;
}
