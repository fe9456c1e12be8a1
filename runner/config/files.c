/* Makes a project out of source files named on the command line. */
#include "base/path.h"
#include "base/text.h"
#include "config/config.h"
#include "config/sections.h"
#include "platform/fs.h"

#include <string.h>

gt_language gt_config_language(const char *path)
{
    static const struct {
        const char *extension;
        gt_language language;
    } known[] = {
        {".c", GT_C},     {".cu", GT_CUDA_CXX}, {".cc", GT_CXX}, {".cpp", GT_CXX},
        {".cxx", GT_CXX}, {".c++", GT_CXX},     {".C", GT_CXX},
    };
    for (size_t i = 0; i < GT_COUNT(known); i++) {
        if (strcmp(gt_path_extension(path), known[i].extension) == 0)
            return known[i].language;
    }
    return GT_NOT_SOURCE;
}

static bool stop_at_check_header(void *found, char *line, size_t length)
{
    (void)length;
    line += strspn(line, " \t");
    *(bool *)found = *line == '#' && strstr(line, "include") && strstr(line, "<check.h>");
    return !*(bool *)found;
}

/* The file's stem, or its whole path where the stem would be ambiguous. */
static const char *target_name(gt_arena *arena, gt_strings files, const char *file)
{
    const char *stem = gt_path_stem(arena, file);
    GT_EACH(const char *, other, files) {
        if (strcmp(*other, file) != 0 && strcmp(gt_path_stem(arena, *other), stem) == 0)
            return file;
    }
    return strcmp(stem, "checks") == 0 ? file : stem;
}

const gt_config *gt_config_from_files(gt_arena *arena, gt_strings files, const gt_settings *shared,
                                      gt_error *err)
{
    gt_config *config = gt_arena_alloc(arena, sizeof *config);
    GT_EACH(const char *, file, files) {
        bool uses_check = false;
        if (!gt_fs_each_line(*file, stop_at_check_header, &uses_check)) {
            gt_fs_fail(err, "read", *file);
            return NULL;
        }
        gt_target *target = gt_arena_alloc(arena, sizeof *target);
        target->name.text = target_name(arena, files, *file);
        target->settings = *shared;
        target->settings.framework = uses_check ? "check" : NULL;
        GT_PUSH(arena, &target->settings.sources, (gt_word){.text = *file});
        GT_PUSH(arena, &config->targets, target);
    }
    gt_config_default_checks(arena, config);
    return config;
}

bool gt_config_is_header(const char *path)
{
    static const char *const endings[] = {".h", ".hh", ".hpp", ".hxx", ".cuh", ".inl", ".inc"};
    for (size_t i = 0; i < GT_COUNT(endings); i++) {
        if (gt_text_ends_with(path, endings[i]))
            return true;
    }
    return false;
}
