#include "host/run/process.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <regex.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "host/base/text.h"

#define VERSION_SECONDS 10
#define GRACE_SECONDS   1

/* POSIX gives these statuses to sh, env and nohup. */
#define STATUS_NOT_EXECUTABLE 126
#define STATUS_NOT_FOUND      127

static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static volatile sig_atomic_t interrupted;

static void note_signal(int number)
{
    interrupted = number;
}

void process_catch_signals(void)
{
    for (size_t index = 0; index < COUNT_OF(endings); index++)
        sigaction(endings[index], &(struct sigaction){.sa_handler = note_signal}, NULL);
}

void process_release_signals(void)
{
    for (size_t index = 0; !interrupted && index < COUNT_OF(endings); index++)
        signal(endings[index], SIG_DFL);
}

double process_now(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static _Noreturn void become(text_list command, int input, int output, int report)
{
    char **arguments = memory_allocate((command.count + 1) * sizeof(*arguments));

    for (size_t index = 0; index < command.count; index++)
        arguments[index] = text_format("%s", command.items[index]);

    /* The last call covers the one ending that we cannot catch. */
    setpgid(0, 0);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGTTOU, SIG_IGN);
    dup2(input < 0 ? open("/dev/null", O_RDONLY | O_CLOEXEC) : input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    execvp(arguments[0], arguments);
    _exit(write(report, &errno, sizeof(errno)) < 0);
}

bool process_start(text_list command, bool with_input, struct process *process, struct error *error)
{
    int input[2] = {-1, -1};
    int output[2];
    int report[2];
    int cause = 0;

    if ((with_input && pipe2(input, O_CLOEXEC) != 0) || pipe2(output, O_CLOEXEC) != 0 ||
        pipe2(report, O_CLOEXEC) != 0 || (process->id = fork()) < 0)
        return FAIL(error, "cannot start %s: %s", command.items[0], strerror(errno));
    if (process->id == 0)
        become(command, input[0], output[1], report[1]);
    if (with_input)
        close(input[0]);
    close(output[1]);
    close(report[1]);
    process->input = input[1];
    process->output = output[0];

    bool started = read(report[0], &cause, sizeof(cause)) <= 0;
    close(report[0]);
    if (started)
        return true;
    process_finish(process, GRACE_SECONDS);
    return FAIL(error, "cannot start %s: %s", command.items[0], strerror(cause));
}

enum process_event process_read(int file, double deadline, char *buffer, size_t *size)
{
    /* A signal that comes just before the poll is seen at the next tick. */
    for (double left; !interrupted && (left = deadline - process_now()) > 0;) {
        struct pollfd wanted = {.fd = file, .events = POLLIN};

        if (poll(&wanted, 1, (int)ceil(1000 * fmin(left, 0.1))) <= 0)
            continue;

        ssize_t count = read(file, buffer, *size);
        if (count < 0 && errno == EAGAIN)
            continue;
        *size = count > 0 ? (size_t)count : 0;
        return count > 0 ? PROCESS_DATA : PROCESS_CLOSED;
    }
    return interrupted ? PROCESS_INTERRUPTED : PROCESS_TIMED_OUT;
}

/* Leaves the child unreaped, so that its group's number cannot pass to another process. */
static bool has_exited(const struct process *process, double patience, siginfo_t *status)
{
    for (double deadline = process_now() + patience;; usleep(1000)) {
        *status = (siginfo_t){0};
        waitid(P_PID, (id_t)process->id, status, WEXITED | WNOHANG | WNOWAIT);
        if (status->si_pid || process_now() >= deadline)
            return status->si_pid;
    }
}

const char *process_finish(struct process *process, double patience)
{
    siginfo_t status;
    bool exited = has_exited(process, patience, &status);

    if (!exited) {
        kill(-process->id, SIGTERM);
        has_exited(process, GRACE_SECONDS, &status);
    }
    kill(-process->id, SIGKILL);
    waitpid(process->id, NULL, 0);
    close(process->output);
    if (process->input >= 0)
        close(process->input);
    process->status = exited && status.si_code == CLD_EXITED ? status.si_status : 0;
    if (!exited)
        return NULL;
    if (status.si_code == CLD_EXITED)
        return text_format("exited with status %d", status.si_status);
    return text_format("was ended by a signal: %s", strsignal(status.si_status));
}

bool process_could_not_run(const struct process *process)
{
    return process->status == STATUS_NOT_EXECUTABLE || process->status == STATUS_NOT_FOUND;
}

bool process_version(const char *program, const char **version, struct error *error)
{
    const char *arguments[] = {program, "--version"};
    double deadline = process_now() + VERSION_SECONDS;
    struct process process;
    char text[BUFSIZ] = "";
    regex_t dotted;
    regmatch_t match;

    if (!process_start((text_list){arguments, COUNT_OF(arguments)}, false, &process, error))
        return false;
    for (size_t used = 0, size; (size = sizeof(text) - 1 - used) > 0; used += size)
        if (process_read(process.output, deadline, text + used, &size) != PROCESS_DATA)
            break;
    process_finish(&process, GRACE_SECONDS);

    regcomp(&dotted, "[0-9]+(\\.[0-9]+)+", REG_EXTENDED);
    *version = regexec(&dotted, text, 1, &match, 0) == 0
                   ? text_copy(text + match.rm_so, (size_t)(match.rm_eo - match.rm_so))
                   : NULL;
    regfree(&dotted);
    return true;
}
