#include "host/report/page.h"

#include <string.h>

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

void page_markup(FILE *out, const char *text)
{
    char *printable = text_printable(text);

    for (const char *next = printable; *next; next++) {
        if (strchr("<>&\"", *next))
            fprintf(out, "&%s;",
                    *next == '<'   ? "lt"
                    : *next == '>' ? "gt"
                    : *next == '&' ? "amp"
                                   : "quot");
        else
            fputc(*next, out);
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
