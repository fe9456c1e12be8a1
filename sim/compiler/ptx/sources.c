#include "sources.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    bool is_system, is_library, is_read;
    gt_strings lines;
} source_file;

/* Leaves out a folder that the file being compiled is in, too. */
static bool is_in_any(const gt_sources *sources, gt_strings dirs, const char *path)
{
    GT_EACH(const char *, dir, dirs) {
        if (gt_path_inside(*dir, path) && !gt_path_inside(*dir, sources->main_path))
            return true;
    }
    return false;
}

static source_file *file_at(gt_sources *sources, const char *path)
{
    source_file *file = gt_map_get(&sources->files, path);
    if (file)
        return file;
    file = gt_arena_alloc(sources->arena, sizeof *file);
    file->is_system = is_in_any(sources, sources->system_dirs, path);
    file->is_library = file->is_system || is_in_any(sources, sources->library_dirs, path);
    gt_map_put(sources->arena, &sources->files, path, file);
    return file;
}

bool gt_sources_is_library(gt_sources *sources, const char *path)
{
    return !path || file_at(sources, path)->is_library;
}

bool gt_sources_is_system(gt_sources *sources, const char *path)
{
    return !path || file_at(sources, path)->is_system;
}

static void read_lines(gt_sources *sources, source_file *file, const char *path)
{
    file->is_read = true;
    for (char *at = gt_fs_read_text(sources->arena, path); at && *at;) {
        gt_strings_add(sources->arena, &file->lines, at);
        at += strcspn(at, "\r\n");
        size_t ending = at[0] == '\r' && at[1] == '\n' ? 2 : *at != '\0';
        *at = '\0';
        at += ending;
    }
}

static bool is_in_word(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

bool gt_sources_has_token(gt_sources *sources, gt_ir_place place, const char *token)
{
    if (!place.path || !place.line || !place.column)
        return false;
    source_file *file = file_at(sources, place.path);
    if (!file->is_read)
        read_lines(sources, file, place.path);
    if (place.line > file->lines.count)
        return false;
    const char *line = file->lines.items[place.line - 1];
    if (memchr(line, '\0', place.column))
        return false;
    const char *at = line + place.column - 1;
    return gt_text_starts_with(at, token) && !(is_in_word(*at) && is_in_word(at[strlen(token)]));
}
