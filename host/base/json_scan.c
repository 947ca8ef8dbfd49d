#include "host/base/json_scan.h"

#include <string.h>

#include "host/base/text.h"
#include "host/base/typed.h"

struct scan {
    struct json_layout *layout;
    char *next;
    size_t line;
    char previous; /* the first character of the last token */
    char *comma;   /* the last token, if that is a comma after a value */
    size_t comma_line;
    size_t depth;
    size_t list_depth; /* inside the list of the file's items; else 0 */
    bool at_list_key;
    size_t values;
    size_t items[JSON_DEPTH_MAX + 1];
};

static void blank(struct scan *scan, char *first, const char *end, size_t line)
{
    for (; first < end; first++) {
        scan->line += *first == '\n';
        *first = *first == '\n' ? '\n' : ' ';
    }
    if (!scan->layout->loose_line)
        scan->layout->loose_line = line;
}

/* Where the comment at `text` ends, or NULL if there is no whole one. */
static char *comment_end(char *text)
{
    if (text[0] == '#' || (text[0] == '/' && text[1] == '/'))
        return strchrnul(text, '\n');

    char *close = text[0] == '/' && text[1] == '*' ? strstr(text + 2, "*/") : NULL;
    return close ? close + 2 : NULL;
}

static void skip_space(struct scan *scan)
{
    for (char *end;;) {
        for (; *scan->next && (unsigned char)*scan->next <= ' '; scan->next++)
            scan->line += *scan->next == '\n';
        if (!(end = comment_end(scan->next)))
            return;
        blank(scan, scan->next, end, scan->line);
        scan->next = end;
    }
}

static void take_string(struct scan *scan)
{
    char *first = ++scan->next;

    while (*(scan->next += strcspn(scan->next, "\"\\\n")) == '\\')
        scan->next += scan->next[1] && scan->next[1] != '\n' ? 2 : 1;
    if (scan->depth == 1 && scan->layout->list_key)
        scan->at_list_key =
            typed_same_word(text_copy(first, (size_t)(scan->next - first)), scan->layout->list_key);
    scan->next += *scan->next == '"';
}

/* These return NULL, or what is wrong. */
static const char *begin_item(struct scan *scan)
{
    if (++scan->items[scan->depth] > JSON_ITEMS_MAX)
        return text_format("more than the limit of %d items in one list or object", JSON_ITEMS_MAX);
    if (++scan->values > JSON_VALUES_MAX)
        return text_format("more than the limit of %d values in one file", JSON_VALUES_MAX);
    if (scan->depth && scan->depth == scan->list_depth)
        *LIST_ADD(scan->layout->item_lines) = scan->line;
    return NULL;
}

static const char *open_bracket(struct scan *scan, char bracket)
{
    if (scan->depth == JSON_DEPTH_MAX)
        return text_format("nested deeper than the limit of %d levels", JSON_DEPTH_MAX);
    scan->items[++scan->depth] = 0;
    if (bracket == '[' &&
        (scan->depth == 1 || (scan->depth == 2 && scan->previous == ':' && scan->at_list_key)))
        scan->list_depth = scan->depth;
    return NULL;
}

static void close_bracket(struct scan *scan)
{
    if (scan->comma)
        blank(scan, scan->comma, scan->comma + 1, scan->comma_line);
    if (scan->depth == scan->list_depth)
        scan->list_depth = 0;
    scan->depth -= scan->depth > 0;
}

static const char *take_token(struct scan *scan)
{
    char *token = scan->next;
    bool closes = *token == ']' || *token == '}';
    bool item_is_due = scan->previous == '[' || scan->previous == '{' || scan->previous == ',';
    const char *fault = item_is_due && !closes ? begin_item(scan) : NULL;

    if (*token == '"')
        take_string(scan);
    else
        scan->next++;
    if (closes)
        close_bracket(scan);
    else if (*token == '[' || *token == '{')
        fault = fault ?: open_bracket(scan, *token);
    else if (token[0] == '/' && token[1] == '*')
        fault = "a comment is not closed";

    scan->comma = *token == ',' && !item_is_due ? token : NULL;
    scan->comma_line = scan->line;
    scan->previous = *token;
    return fault;
}

bool json_scan(const char *path, char *text, struct json_layout *layout, struct error *error)
{
    struct scan scan = {.layout = layout, .next = text, .line = 1};

    skip_space(&scan);
    layout->first_line = scan.line;
    if (!*scan.next)
        return FAIL(error, "%s:1: the file is empty", path);
    for (; *scan.next; skip_space(&scan)) {
        const char *fault = take_token(&scan);

        if (fault)
            return FAIL(error, "%s:%zu: %s", path, scan.line, fault);
    }
    return true;
}
