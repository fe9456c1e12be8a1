#include "coverage/tracefile.h"

#include "base/path.h"

#include <jansson.h>

/* gcovr 5.2 lists lines that are not code, and 8.4 and later may list a line several times. */
static void add_lines(gt_arena *arena, const json_t *lines, const char *source,
                      gt_line_counts *counts)
{
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const json_t *line = json_array_get(lines, i);
        json_int_t number = json_integer_value(json_object_get(line, "line_number"));
        json_int_t hits = json_integer_value(json_object_get(line, "count"));
        if (number > 0 && number <= GT_LAST_LINE &&
            !json_is_true(json_object_get(line, "gcovr/noncode")) &&
            !json_is_true(json_object_get(line, "gcovr/excluded")))
            gt_line_counts_add(arena, counts, source, (uint32_t)number, hits > 0 ? hits : 0);
    }
}

bool gt_tracefile_read(gt_arena *arena, const char *path, const char *root, gt_line_counts *counts,
                       gt_error *err)
{
    json_t *trace = json_load_file(path, 0, NULL);
    const json_t *files = json_object_get(trace, "files");
    bool ok = json_is_array(files) || GT_FAIL(err, GT_NOWHERE, "gcovr wrote no usable report");
    for (size_t i = 0; i < json_array_size(files); i++) {
        const json_t *file = json_array_get(files, i);
        const char *name = json_string_value(json_object_get(file, "file"));
        if (name)
            add_lines(arena, json_object_get(file, "lines"),
                      gt_path_relative(arena, root, gt_path_join(arena, root, name)), counts);
    }
    json_decref(trace);
    return ok;
}
