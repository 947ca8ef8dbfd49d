/* What the harnesses share. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "host/base/file.h"

/* Each harness defines this. `input` is a copy that it may change. */
void fuzz(struct bytes input);

/* Counts the times that memory has been released, which is only every few inputs. */
extern size_t fuzz_releases;

/* Writes a file in the current folder, which is a scratch one. Returns `path`. */
const char *fuzz_write(const char *path, struct bytes bytes);

/* Ends the program, and so keeps the input, unless `fault` is NULL. */
void fuzz_refute(const char *fault);

#define FUZZ_ASSERT(condition) fuzz_refute((condition) ? NULL : #condition)
