#include "record/wanted.h"

#include "record/os.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct {
    bool loaded;
    char *text;
    const char **names, **sorted;
    size_t count;
} list;

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void give_up(const char *path)
{
    fprintf(stderr, "gputest: cannot read the list of cases in '%s'\n", path);
    exit(EXIT_FAILURE);
}

static void load(const char *path)
{
    FILE *file = gt_os_fopen(path, "rb");
    long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (size < 0)
        give_up(path);
    rewind(file);
    /* Each name takes at least two bytes. */
    size_t most = (size_t)size / 2 + 1;
    list.text = calloc((size_t)size + 1, 1);
    list.names = calloc(most, sizeof *list.names);
    list.sorted = calloc(most, sizeof *list.sorted);
    if (!list.text || !list.names || !list.sorted ||
        fread(list.text, 1, (size_t)size, file) != (size_t)size)
        give_up(path);
    fclose(file);

    for (char *line = list.text, *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        if (*line)
            list.names[list.count++] = line;
    }
    memcpy(list.sorted, list.names, list.count * sizeof *list.names);
    qsort(list.sorted, list.count, sizeof *list.sorted, compare_names);
}

const char *const *gt_wanted_names(size_t *count)
{
    const char *path = list.loaded ? NULL : gt_os_getenv(GT_WANTED_VARIABLE);
    list.loaded = true;
    if (path)
        load(path);
    *count = list.count;
    return list.names;
}

bool gt_wanted(const char *name)
{
    size_t count;
    return !gt_wanted_names(&count) ||
           bsearch(&name, list.sorted, count, sizeof *list.sorted, compare_names);
}
