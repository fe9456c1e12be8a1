/* Reads the `cmake` key of a target. */
#include "base/text.h"
#include "config/glob.h"
#include "config/sections.h"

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

bool gt_read_cmake(gt_reader *reader, const gt_node *node, void *field)
{
    static const gt_key keys[] = {
        {"source", gt_read_word, offsetof(gt_cmake, source)},
        {"args", read_arguments, offsetof(gt_cmake, args)},
        {"cpu", read_arguments, offsetof(gt_cmake, cpu)},
        {"cuda", read_arguments, offsetof(gt_cmake, cuda)},
        {"sim", read_arguments, offsetof(gt_cmake, sim)},
        {"programs", read_names, offsetof(gt_cmake, programs)},
        {"targets", read_names, offsetof(gt_cmake, targets)},
        {"serial", gt_read_flag, offsetof(gt_cmake, serial)},
        {0},
    };
    gt_cmake *cmake = field;
    cmake->at = node->at;
    if (node->kind == GT_NODE_TEXT)
        return gt_read_word(reader, node, &cmake->source);
    return gt_read_keys(reader, node, keys, cmake);
}

const char *gt_cmake_source(gt_arena *arena, const gt_cmake *cmake)
{
    return gt_glob_from_root(arena, cmake->source.text ? cmake->source : (gt_word){".", cmake->at});
}
