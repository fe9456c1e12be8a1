#include "redact/sources.h"

#include "base/path.h"
#include "base/text.h"
#include "config/config.h"
#include "machine/git_files.h"
#include "platform/fs.h"

#include <string.h>

enum { LARGEST_SOURCE = 16 << 20 };

typedef struct {
    gt_arena *arena, *scratch;
    gt_source_scope scope;
    gt_git_files *git;
    gt_map compiled, seen;
    gt_map *texts;
} gatherer;

static void note_compiled(gatherer *g, const char *path)
{
    if (path)
        gt_map_put(g->scratch, &g->compiled, path, path);
}

/* A git-ignored file may be anyone's. It counts as the project's only if the build compiles it. */
static bool is_generated_source(const gatherer *g, const char *path, const char *inside)
{
    return gt_map_get(&g->compiled, path) ||
           (gt_path_inside(gt_path_join(g->scratch, g->scope.build_dir, "cmake"), inside) &&
            (gt_config_language(inside) != GT_NOT_SOURCE || gt_path_is_header(inside)));
}

static gt_git_file classify(const gatherer *g, const char *inside)
{
    const char *parts = gt_format(g->scratch, "/%s/", inside);
    if (strstr(parts, "/.git/") || strstr(parts, "/.gputest/"))
        return GT_GIT_IGNORED;
    return gt_git_files_classify(g->git, gt_path_join(g->scratch, g->scope.home, inside));
}

/* A gputest.yaml in tests/ may have its sources in ../src, of the same repository. */
static bool is_tracked_sibling(const gatherer *g, const char *path, const char *real)
{
    return gt_map_get(&g->compiled, path) &&
           gt_path_equal(real, gt_path_join(g->scratch, g->scope.root, path)) &&
           gt_git_files_classify(g->git, gt_path_join(g->scratch, g->scope.home, path)) ==
               GT_GIT_TRACKED;
}

static const char *read_if_shown(const gatherer *g, const char *path)
{
    const char *real = gt_fs_real_path(g->scratch, gt_path_join(g->scratch, g->scope.root, path));
    gt_fs_info info = real ? gt_fs_stat(real) : (gt_fs_info){0};
    if (info.kind != GT_FS_FILE || info.size > LARGEST_SOURCE)
        return NULL;
    const char *inside = gt_path_inside(g->scope.root, real);
    if (!inside)
        return is_tracked_sibling(g, path, real) ? gt_fs_read_text(g->arena, real) : NULL;
    gt_git_file kind = classify(g, inside);
    if (kind == GT_GIT_TRACKED || kind == GT_GIT_UNTRACKED)
        return gt_fs_read_text(g->arena, real);
    return is_generated_source(g, path, inside)
               ? gt_secrets_mask(g->arena, g->scope.secrets, gt_fs_read_text(g->arena, real))
               : NULL;
}

static void add_file(gatherer *g, const char *path)
{
    if (gt_map_get(&g->seen, path))
        return;
    gt_map_put(g->scratch, &g->seen, path, path);
    const char *text = read_if_shown(g, path);
    if (text)
        gt_map_put(g->arena, g->texts, path, text);
}

static void add_place(gatherer *g, const gt_cause *cause)
{
    if (cause->file && cause->line > 0)
        add_file(g, cause->file);
}

const gt_map *gt_sources_gather(gt_arena *arena, gt_source_scope scope, const gt_results *results)
{
    gatherer g = {arena, gt_arena_open(), scope, .texts = gt_arena_alloc(arena, sizeof *g.texts)};
    g.git = gt_git_files_open(scope.home);
    GT_EACH(const gt_unit *, unit, scope.units) {
        const gt_inputs *inputs = (*unit)->inputs;
        if (!inputs)
            continue;
        note_compiled(&g, inputs->suite_source);
        note_compiled(&g, inputs->reference_source);
        GT_EACH(const gt_word, source, inputs->sources)
            note_compiled(&g, source->text);
    }
    GT_EACH(gt_file_counts *const, file, results->coverage.merged.files) {
        note_compiled(&g, (*file)->path);
        add_file(&g, (*file)->path);
    }
    GT_EACH(gt_case *const, each, results->cases) {
        add_place(&g, &(*each)->cause);
        GT_EACH(const gt_finding, finding, (*each)->findings)
            add_place(&g, &finding->cause);
    }
    gt_git_files_close(g.git);
    gt_arena_close(g.scratch);
    return g.texts;
}
