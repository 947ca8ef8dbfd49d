#include "host/lint/linter.h"

#include <stdlib.h>
#include <string.h>

#include "host/base/text.h"

void linter_add(struct linter *linter, enum lint_severity severity, const char *kind,
                const struct entry *place, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    *LIST_ADD(linter->report->findings) = (struct lint_finding){
        .severity = severity,
        .kind = kind,
        .table = linter->source->name,
        .file = place->file,
        .line = place->line,
        .message = text_format_list(format, arguments),
    };
    va_end(arguments);
}

void linter_add_refusal(struct linter *linter, const char *kind, const struct entry *place,
                        const struct error *refusal)
{
    struct entry found = {.file = place->file, .line = place->line};
    const char *message = refusal->message;
    size_t length = strlen(place->file);

    if (strncmp(message, place->file, length) == 0 && message[length] == ':') {
        char *rest;

        found.line = strtoul(message + length + 1, &rest, 10);
        message = rest + strspn(rest, ": ");
    }
    linter->incomplete = true;
    linter_add(linter, LINT_ERROR, kind, &found, "%s", message);
}
