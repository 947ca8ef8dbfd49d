/* Reads a console's text, and tells its runs apart. */
#pragma once

#include "host/log/log.h"
#include "host/log/restore.h"

/* Takes the text piece by piece, so that a plain log is never in memory as a whole. */
struct log_loader;

struct log_loader *log_loader_open(void);

/* Has `listen` called with each intact record, before the loader reads it. */
void log_loader_listen(struct log_loader *loader, void (*listen)(void *context, struct line *line),
                       void *context);

/* Fails past a limit. */
bool log_loader_feed(struct log_loader *loader, struct bytes piece, struct error *error);

/*
 * Adds the runs to `runs`; a text without records gives one, whose number is 0. `damage` is that of
 * the file itself, or NULL. Fails on a later format, and past a limit.
 */
bool log_loader_close(struct log_loader *loader, const char *path, const char *damage,
                      run_list *runs, struct error *error);

/* All three at once: for a text in memory, and for a file that may be compressed. */
bool log_read(struct bytes text, const char *path, run_list *runs, struct error *error);
bool log_load(const char *path, run_list *runs, struct error *error);

/* In place of a run's number. */
#define LOG_EVERY_RUN 0
#define LOG_LAST_RUN  SIZE_MAX

/* Keeps the run with that number of each file. */
bool log_pick(run_list *runs, size_t number, struct error *error);

/* For a command that takes one run: the last that is whole, or else the last. Rounds rank below. */
const struct log_run *log_last_whole(run_list runs);

/* Adds a file's text, less its compression, to `text`, and ends it with a newline. */
bool log_append_text(const char *path, struct bytes *text, struct error *error);
void log_append(struct bytes *text, struct bytes more);

/* Whether `path` is a regular file that holds an intact record. */
bool log_is_in(const char *path);
