/* Reads the `cmake` key of a target. */
#include "base/path.h"
#include "base/text.h"
#include "config/glob.h"
#include "config/sections.h"
#include "config/setting.h"

#include <string.h>

static bool read_arguments(gt_reader *reader, const gt_node *node, void *field)
{
    if (!gt_read_words(reader, node, field))
        return false;
    GT_EACH(const gt_word, word, *(gt_words *)field) {
        const char *text = word->text;
        if (gt_text_starts_with(text, "-S") || gt_text_starts_with(text, "-B")) {
            gt_error_set(reader->err, word->at, "gputest gives CMake its folders, so '%s' cannot",
                         text);
            return GT_HINT(reader->err, "name the project's folder with 'source'");
        }
        if (gt_text_starts_with(text + (gt_text_starts_with(text, "-D") ? 2 : 0),
                                "CMAKE_PROJECT_INCLUDE")) {
            gt_error_set(reader->err, word->at, "gputest sets CMAKE_PROJECT_INCLUDE itself");
            return GT_HINT(reader->err,
                           "use CMAKE_PROJECT_<name>_INCLUDE, with the project's name");
        }
    }
    return true;
}

static bool read_names(gt_reader *reader, const gt_node *node, void *field)
{
    if (!gt_read_words(reader, node, field))
        return false;
    GT_EACH(const gt_word, word, *(gt_words *)field) {
        if (!*word->text || *word->text == '-' || strpbrk(word->text, "\r\n"))
            return GT_FAIL(reader->err, word->at, "'%s' cannot name a CMake target", word->text);
    }
    return true;
}

#define SETTING(name, read) GT_SETTING(gt_cmake, #name, name, read, GT_REPLACES)

const gt_setting gt_cmake_settings[] = {
    SETTING(source, gt_read_word), SETTING(args, read_arguments),
    SETTING(cpu, read_arguments),  SETTING(cuda, read_arguments),
    SETTING(sim, read_arguments),  SETTING(programs, read_names),
    SETTING(targets, read_names),  SETTING(serial, gt_read_flag),
    SETTING(dir, gt_read_word),    {.size = 0},
};

bool gt_read_cmake(gt_reader *reader, const gt_node *node, void *field)
{
    gt_cmake *cmake = field;
    cmake->at = node->at;
    if (node->kind == GT_NODE_TEXT)
        return gt_read_word(reader, node, &cmake->source);
    return gt_read_tables(reader, node,
                          (gt_key_table[]){gt_settings_table(gt_cmake_settings, cmake), {0}});
}

const char *gt_cmake_source(gt_arena *arena, const gt_cmake *cmake)
{
    return gt_glob_from_root(arena, cmake->source.text ? cmake->source : (gt_word){".", cmake->at});
}

const char *gt_cmake_dir(gt_arena *arena, const gt_cmake *cmake, const char *root, const char *tree)
{
    static const char *const in_tree[] = {"$GPUTEST_BUILD", "${GPUTEST_BUILD}"};
    const char *dir = cmake->dir.text;
    for (size_t i = 0; dir && i < GT_COUNT(in_tree); i++) {
        if (gt_text_starts_with(dir, in_tree[i]))
            return gt_path_join(arena, tree, gt_format(arena, ".%s", dir + strlen(in_tree[i])));
    }
    return dir ? gt_path_join(arena, root, gt_glob_from_root(arena, cmake->dir)) : NULL;
}
