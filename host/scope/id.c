#include "host/scope/id.h"

#include <ctype.h>
#include <string.h>

#include "host/base/text.h"

#define ID_FRAME_SIZE sizeof("event///cpu4294967295")

static char *format_id(struct result_id id)
{
    size_t size = strlen(id.name) + strlen(id.counter ?: "") + ID_FRAME_SIZE;

    return result_id_format(memory_allocate(size), size, id);
}

const char *result_id_text(struct result_id id)
{
    return format_id(id);
}

bool result_id_parse(const char *text, struct result_id *id)
{
    const char *event = scope_value(text, "event/");
    const char *metric = scope_value(text, RESULT_ID_METRIC "/");
    const char *name = event ?: metric ?: scope_value(text, "pmu/");
    const char *end = name ? strrchr(name, '/') : NULL;
    const char *core = end ? scope_value(end, "/cpu") : NULL;
    uint64_t number;

    if (!core || !text_to_number(core, &number) || number > UINT32_MAX)
        return false;

    char *copy = text_copy(name, (size_t)(end - name));
    *id = (struct result_id){copy, metric ? RESULT_ID_METRIC : NULL, (uint32_t)number};
    if (event || metric)
        return true;
    id->name = strsep(&copy, "/");
    id->counter = copy;
    return copy;
}

const char *result_id_step_glob(struct result_id id)
{
    return format_id((struct result_id){id.name, id.counter ? "*" : NULL, id.core});
}

bool result_id_is_check(struct result_id id, const char *name)
{
    return id.counter && !result_id_is_metric(id) && strcmp(id.name, name) == 0;
}

/* In the shape of an id, `*` is any text without a slash, and `#` is any digits. */
static bool is_open(char part)
{
    return part == '*' || part == '#';
}

static bool shape_takes(char part, char character)
{
    if (character == '?')
        return part;
    if (is_open(part))
        return part == '#' ? isdigit((unsigned char)character) : character != '/';
    return tolower((unsigned char)part) == tolower((unsigned char)character);
}

bool result_id_may_match(const char *glob, const char *check, const char *counter)
{
    const char *shape = text_format("pmu/%s/%s/cpu#", check, counter ?: "*");
    size_t length = strlen(shape);

    /* The places in the shape at which the glob so far may end. */
    bool *reached = memory_allocate((length + 1) * sizeof(*reached));

    for (reached[0] = true; *glob; glob++) {
        bool arrives = false;

        for (size_t place = 0; place <= length; place++) {
            bool takes = reached[place] && shape_takes(shape[place], *glob);

            if (*glob == '*') {
                arrives = reached[place] = arrives || reached[place];
            } else {
                reached[place] = arrives || (takes && is_open(shape[place]));
                arrives = takes;
            }
        }
    }

    bool matches = reached[length];
    memory_free(reached);
    return matches;
}

bool result_id_has_counter(struct result_id id)
{
    return id.counter && !result_id_is_metric(id) && strcmp(id.counter, RESULT_ID_ALL) != 0;
}

bool result_id_is_in(struct result_id id, struct scope scope)
{
    if (!scope.count)
        return true;

    char *text = format_id(id);
    bool inside = scope_has_id(scope, text, id.counter ? NULL : id.name);
    memory_free(text);
    return inside;
}

bool result_id_is_named(struct result_id id, struct scope scope)
{
    const char *kind = id.counter ? RESULT_ID_METRIC "/" : "event/";
    size_t length = strlen(id.name);

    if (id.counter && !result_id_is_metric(id))
        return false;
    for (const char *glob; (glob = scope_take_value(&scope, SCOPE_ONLY));) {
        bool whole = strncasecmp(glob, kind, strlen(kind)) == 0;
        const char *name = whole ? glob + strlen(kind) : glob;

        if ((whole || !id.counter) && strncasecmp(name, id.name, length) == 0 &&
            (!name[length] || name[length] == '/'))
            return true;
    }
    return false;
}
