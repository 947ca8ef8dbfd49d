#include "host/plan/image.h"

#include <ctype.h>
#include <elf.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "host/base/text.h"
#include "host/plan/compress.h"
#include "wire/format.h"
#include "wire/glob.h"
#include "wire/image.h"
#include "wire/plan.h"

#define IMAGE_LIMIT (64 * MEBIBYTE)

static bool find_file(const char *name, const char **path, struct error *error)
{
    static const char *const suffixes[] = {".bin", ".elf"};
    const char *folder = file_shipped("images");
    text_list names = {0};
    struct utsname system;

    /* The program for this machine, even beside a folder of that name, such as Linux's source. */
    if (strcmp(name, "linux") == 0 && uname(&system) == 0)
        name = text_format("linux-%s", system.machine);
    *path = name;
    if (strchr(name, '/') || access(name, F_OK) == 0)
        return true;
    for (size_t index = 0; index < COUNT_OF(suffixes); index++) {
        text_list paths = file_list(folder, suffixes[index]);

        *path = text_format("%s/%s%s", folder, name, suffixes[index]);
        if (access(*path, F_OK) == 0)
            return true;
        FOR_EACH (built, paths)
            *LIST_ADD(names) = text_copy(basename(*built), strcspn(basename(*built), "."));
    }
    return FAIL(error,
                "%s is neither a file nor an image that has been built (%s); `make` builds those "
                "whose compilers are present, and `make run` installs the compilers",
                name, names.count ? text_join(names, ", ") : "none has");
}

static const struct image_kind *kind_of(const struct family *family, const char *name)
{
    FOR_EACH (kind, family->images)
        if (glob_matches(kind->names, name))
            return kind;
    return NULL;
}

/* As the linker's output has, and a container. A Linux program is flat, with an ELF header. */
static bool has_sections(struct bytes file)
{
    Elf64_Ehdr header;

    if (file.size < sizeof(header))
        return false;
    memcpy(&header, file.data, sizeof(header));
    return memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 &&
           (header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_shnum);
}

/* Takes the strings that follow the marker, up to an empty one or to `end`. */
static text_list read_catalogue(const char *marker, const char *end)
{
    text_list strings = {0};

    for (const char *next = marker; (next += strlen(next) + 1) < end && *next;)
        *LIST_ADD(strings) = next;
    return strings;
}

static bool read_flat(struct bytes file, struct image *image, text_list *strings)
{
    const char *text = (const char *)file.data;
    const char *end = memmem(text, file.size, IMAGE_END_MARKER, strlen(IMAGE_END_MARKER));
    const char *marker =
        memmem(text, file.size, IMAGE_CATALOGUE_MARKER, sizeof(IMAGE_CATALOGUE_MARKER));

    if (!end || !marker || marker > end)
        return false;
    image->body = (struct bytes){file.data, (size_t)(end - text) + strlen(IMAGE_END_MARKER)};
    *strings = read_catalogue(marker, end);
    return true;
}

static bool read_small(struct bytes file, struct image *image, text_list *strings)
{
    struct object *object = memory_allocate(sizeof(*object));

    if (!object_read(file, object))
        return false;

    struct bytes head =
        object->sections.items[object_section_named(object, IMAGE_SECTION_HEAD)].contents;
    const char *marker = (const char *)head.data;
    if (!marker || strcmp(marker, IMAGE_CATALOGUE_MARKER) != 0)
        return false;
    image->body = file;
    image->object = object;
    *strings = read_catalogue(marker, marker + head.size);
    FOR_EACH (section, object->sections)
        if (section->kind == SECTION_KERNEL)
            *LIST_ADD(*strings) = section->text;
    return true;
}

/* The image copies a signature into its log without looking for signs that need an escape. */
static bool check_plain(const char *path, text_list kernels, struct error *error)
{
    FOR_EACH (line, kernels)
        for (const char *next = *line; *next; next++)
            if (isgraph((unsigned char)*next) && !format_is_plain((uint8_t)*next))
                return FAIL(error, "%s: kernel %.*s: a signature may not hold the sign %c", path,
                            (int)strcspn(*line, " "), *line, *next);
    return true;
}

bool image_load(const char *name, struct image *image, struct error *error)
{
    const char *path;
    struct bytes file;
    text_list strings;

    *image = (struct image){0};
    if (!find_file(name, &path, error) || !file_read(path, IMAGE_LIMIT, &file, error))
        return false;
    if (!expand_image(&file, IMAGE_LIMIT))
        return FAIL(error, "%s is cut short or damaged: its data cannot be expanded", path);
    if (!(has_sections(file) ? read_small : read_flat)(file, image, &strings))
        return FAIL(error,
                    "%s is not a flat image of this version of pmuvet, nor a small one as it "
                    "was built",
                    path);

    const struct family *family = strings.count > 2 ? family_named(strings.items[1]) : NULL;
    const struct image_kind *kind = family ? kind_of(family, strings.items[0]) : NULL;
    if (!kind || kind->is_small == !image->object || strings.count - 2 > PLAN_KERNELS_MAX)
        return FAIL(error, "%s: the image must have a known name and family, and 1 to %d kernels",
                    path, PLAN_KERNELS_MAX);
    image->name = strings.items[0];
    image->family = family;
    image->kind = kind;
    image->kernels = (text_list){strings.items + 2, strings.count - 2};
    return check_plain(path, image->kernels, error);
}

bool image_write(const struct image *image, const char *path, struct bytes file,
                 struct error *error)
{
    struct stat status;

    if (!file_write(path, file, error))
        return false;

    /* Whoever may read it may run it. A file system without modes has them fixed already. */
    if (image->kind->is_program && file_is_regular(path) && stat(path, &status) == 0)
        chmod(path, status.st_mode | (status.st_mode & (S_IRUSR | S_IRGRP | S_IROTH)) >> 2);
    return true;
}

struct bytes image_with_plan(const struct image *image, struct bytes plan)
{
    struct bytes file = {.size = image->body.size + plan.size + image->kind->padding};

    file.data = memory_allocate(file.size + IMAGE_HEADER_MAX);
    memcpy(mempcpy(file.data, image->body.data, image->body.size), plan.data, plan.size);
    if (image->kind->record_size)
        image->kind->record_size(file);
    return file;
}
