#include "host/run/shell.h"

#include <string.h>

#include "host/base/text.h"
#include "host/run/target.h"

/* The length of what stands inside one kind of quote, or outside any if `quote` is NUL. */
static size_t stretch_length(const char *script, char quote)
{
    const char *next = script;

    while (*next && (quote ? *next != quote : *next != '\'' && *next != '"'))
        next += *next == '\\' && quote != '\'' && next[1] ? 2 : 1;
    return (size_t)(next - script);
}

static bool needs_quotes(const struct fact *value)
{
    return text_shell_word(value->value) != value->value;
}

/* Such a value goes by a variable, which the shell expands but does not parse, wherever it stands.
 */
static fact_list references(fact_list values, char quote)
{
    const char *around = quote == '"' ? "" : "\"";
    const char *outside = quote == '\'' ? "'" : "";
    fact_list list = {0};

    FOR_EACH (value, values)
        *LIST_ADD(list) = (struct fact){
            value->name, needs_quotes(value)
                             ? text_format("%s%s${PMUVET_VALUE_%td}%s%s", outside, around,
                                           value - values.items, around, outside)
                             : value->value};
    return list;
}

text_list shell_command(const char *script, fact_list values)
{
    text_list command = text_split("/usr/bin/env", " ");
    text_list pieces = {0};

    for (char quote = '\0'; *script;) {
        size_t length = stretch_length(script, quote);
        char next = script[length];

        length += next != '\0';
        *LIST_ADD(pieces) = target_expand(text_copy(script, length), references(values, quote));
        script += length;
        quote = (char)(quote ? '\0' : next);
    }
    FOR_EACH (value, values)
        if (needs_quotes(value))
            *LIST_ADD(command) =
                text_format("PMUVET_VALUE_%td=%s", value - values.items, value->value);
    *LIST_ADD(command) = "/bin/sh";
    *LIST_ADD(command) = "-c";
    *LIST_ADD(command) = text_join(pieces, "");
    return command;
}
