#include "host/report/page.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/base/text.h"

#define PAGE_WIDTH 100

void page_line(FILE *out, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    char *line = text_format_list(format, arguments);
    va_end(arguments);

    char *printable = text_printable(line);
    fprintf(out, "%s\n", printable);
    memory_free(printable);
    memory_free(line);
}

static bool takes_colour(FILE *out)
{
    return !*(getenv("NO_COLOR") ?: "") && strcmp(getenv("TERM") ?: "dumb", "dumb") != 0 &&
           isatty(fileno(out));
}

void page_marked(FILE *out, enum tone tone, const char *mark, const char *rest)
{
    /* ECMA-48's bold, and bold in green, yellow and red. */
    static const char *const renditions[] = {
        [TONE_TITLE] = "1", [TONE_GOOD] = "1;32", [TONE_DOUBTFUL] = "1;33", [TONE_BAD] = "1;31"};

    if (*mark && takes_colour(out))
        fprintf(out, "\033[%sm%s\033[0m", renditions[tone], text_printable(mark));
    else
        fputs(text_printable(mark), out);
    page_line(out, "%s", rest);
}

void page_markup(FILE *out, const char *text)
{
    char *printable = text_printable(text);

    for (const char *next = printable; *next; next += *next != '\0') {
        size_t plain = strcspn(next, "<>&\"");

        fwrite(next, 1, plain, out);
        next += plain;
        if (*next)
            fprintf(out, "&%s;",
                    *next == '<'   ? "lt"
                    : *next == '>' ? "gt"
                    : *next == '&' ? "amp"
                                   : "quot");
    }
    memory_free(printable);
}

void page_words(FILE *out, int indent, text_list words, size_t limit)
{
    const char *line = "";

    for (size_t index = 0; index < words.count && index <= limit; index++) {
        bool last = index + 1 == words.count;
        const char *word = index < limit || last
                               ? text_format("%s%s", words.items[index], last ? "" : ",")
                               : text_format("and %zu more", words.count - limit);

        if (*line && (size_t)indent + strlen(line) + 1 + strlen(word) > PAGE_WIDTH) {
            page_line(out, "%*s%s", indent, "", line);
            line = "";
        }
        line = text_format("%s%s%s", line, *line ? " " : "", word);
    }
    if (*line)
        page_line(out, "%*s%s", indent, "", line);
}

const char *page_count(size_t count, const char *noun)
{
    return text_format("%zu %s%s", count, noun, count == 1 ? "" : "s");
}
