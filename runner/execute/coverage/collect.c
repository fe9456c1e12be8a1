#include "coverage/collect.h"

#include "base/path.h"
#include "base/text.h"
#include "coverage/line_file.h"
#include "coverage/listing.h"
#include "coverage/nvcc_stubs.h"
#include "coverage/partial.h"
#include "coverage/tracefile.h"
#include "coverage/unmeasured.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "protocol/jit.h"

#include <string.h>

enum { TOOL_SECONDS = 600 };

/* One column's share of the work. */
typedef struct {
    const char *device, *dir;
    gt_strings notes, line_files;
    gt_map linked; /* the stems of its objects */
    size_t listings;
    gt_device_kind kind;
} column;

typedef struct {
    gt_arena *arena; /* for the results */
    gt_arena *scratch;
    gt_supervisor *supervisor;
    const gt_plan *plan;
    gt_collect_options options;
    const char *support_dir;
    gt_strings copies;  /* of the project, in which builds ran */
    gt_strings outside; /* the folders of sources that lie outside the root */
    gt_map notes;       /* the notes files of each object, by its stem */
    GT_LIST(column) columns;
    bool has_notes;        /* some column needs gcov */
    const column *reading; /* whose sources are being filtered */
    gt_listed listed;
    gt_error error;
} collector;

static const char *filter_source(void *context, const char *source)
{
    collector *c = context;
    const char *path = gt_path_join(c->scratch, c->options.root, source);
    GT_EACH(const char *const, copy, c->copies) {
        const char *original = gt_path_inside(*copy, path);
        path = original ? gt_path_join(c->scratch, c->options.root, original) : path;
    }
    const char *inside = gt_path_inside(c->options.root, path);
    bool is_ours = inside && !gt_text_starts_with(inside, ".gputest/");
    GT_EACH(const char *const, dir, c->outside)
        is_ours |= !inside && gt_path_inside(*dir, path);
    if (!is_ours || gt_path_inside(c->support_dir, path) || !gt_fs_is_file(path))
        return NULL;
    const char *relative = gt_path_relative(c->scratch, c->options.root, path);
    gt_map_put(c->scratch, &c->listed.anywhere, relative, relative);
    if (c->reading->kind == GT_SIM)
        gt_map_put(c->scratch, &c->listed.on_sim, relative, relative);
    return gt_coverage_excludes(c->scratch, &c->plan->config->coverage, relative) ? NULL : path;
}

static void note_outside_sources(collector *c, const gt_unit *unit)
{
    gt_strings sources = gt_coverage_sources(c->scratch, unit);
    GT_EACH(const char *, source, sources) {
        const char *path = gt_path_join(c->scratch, c->options.root, *source);
        if (!gt_path_inside(c->options.root, path))
            gt_strings_add_new(c->scratch, &c->outside, gt_path_dir(c->scratch, path));
    }
}

/* An object's notes are STEM.gcno, and STEM.PART.gcno where it was compiled in several parts. */
static void index_notes(collector *c, const char *dir)
{
    gt_strings names = gt_fs_list(c->scratch, dir);
    GT_EACH(const char *, name, names) {
        const char *dash = strrchr(*name, '-');
        if (!dash || !gt_text_ends_with(*name, ".gcno"))
            continue;
        const char *stem =
            gt_format(c->scratch, "%s/%.*s", dir, (int)(strchr(dash, '.') - *name), *name);
        gt_strings *notes = gt_map_get(&c->notes, stem);
        if (!notes) {
            notes = gt_arena_alloc(c->scratch, sizeof *notes);
            gt_map_put(c->scratch, &c->notes, stem, notes);
        }
        gt_strings_add(c->scratch, notes,
                       gt_format(c->scratch, "%s/%s/%s", c->options.root, dir, *name));
    }
}

/* Notes name sources by their paths at the build, and gcov must be able to read those. */
static bool place_notes(collector *c, const char *path, const char *place)
{
    gt_move move = c->plan->move;
    if (!move.from)
        return gt_fs_link(path, place, &c->error);
    const char *way = gt_path_relative(c->scratch, c->options.root, move.to);
    gt_buffer bytes = {0};
    bool ok = gt_fs_read(path, INT32_MAX, &bytes, &c->error);
    gt_move_bytes(move, *way ? way : ".", &bytes);
    ok = ok && gt_fs_write(place, gt_buffer_text(&bytes), bytes.length, &c->error);
    gt_buffer_close(&bytes);
    return ok;
}

/* Notes go beside the counts. An object that wrote no counts has them too, and so shows as not
 * covered instead of being left out. */
static bool link_notes(collector *c, column *col, const char *stem)
{
    if (gt_map_get(&col->linked, stem))
        return true;
    gt_map_put(c->scratch, &col->linked, stem, stem);
    if (!c->notes.count)
        index_notes(c, gt_path_dir(c->scratch, stem));
    const gt_strings *notes = gt_map_get(&c->notes, stem);
    if (!notes)
        return GT_FAIL(&c->error, GT_NOWHERE, "the compiler wrote no coverage notes for %s.o",
                       stem);
    GT_EACH(const char *const, path, *notes) {
        const char *link = gt_format(c->scratch, "%s/%s", col->dir, gt_path_name(*path));
        if (!gt_fs_make_dirs(col->dir, &c->error) || !place_notes(c, *path, link))
            return false;
        gt_strings_add(c->scratch, &col->notes,
                       gt_path_relative(c->scratch, c->options.root, link));
    }
    return true;
}

/* The counts of a project's own build keep the whole path that it had, but for a drive, below the
 * column's folder. */
static bool link_notes_below(collector *c, column *col, const char *dir)
{
    gt_strings names = gt_fs_list(c->scratch, dir);
    const char *beside = gt_path_join(
        c->scratch, col->dir, gt_path_past_root(gt_move_undo(c->scratch, c->plan->move, dir)));
    GT_EACH(const char *, name, names) {
        const char *path = gt_path_join(c->scratch, dir, *name);
        if (gt_text_ends_with(*name, ".gcno") && gt_fs_stat(path).size) {
            const char *link = gt_path_join(c->scratch, beside, *name);
            if (!gt_fs_make_dirs(beside, &c->error) || !place_notes(c, path, link))
                return false;
            gt_strings_add(c->scratch, &col->notes,
                           gt_path_relative(c->scratch, c->options.root, link));
        } else if (strcmp(*name, "_deps") != 0 /* what CMake's FetchContent has fetched */ &&
                   gt_fs_is_dir(path) && !gt_fs_is_link(path) && !link_notes_below(c, col, path)) {
            return false;
        }
    }
    return true;
}

static bool link_tree_notes(collector *c, column *col, const gt_job *job)
{
    const char *tree = job->program->tree;
    if (!job->program->is_counted || gt_map_get(&col->linked, tree))
        return true;
    gt_map_put(c->scratch, &col->linked, tree, tree);
    if (gt_unit_is_cmake(job->unit))
        gt_strings_add_new(c->scratch, &c->outside,
                           gt_path_join(c->scratch, c->options.root,
                                        gt_cmake_source(c->scratch, &job->unit->settings->cmake)));
    else
        gt_strings_add_new(c->scratch, &c->copies, tree);
    return link_notes_below(c, col, tree);
}

/* Of what was compiled as the tests ran. NVRTC's notes are in the folder, and PyTorch's are linked
 * there from its cache. Their counts lie where those of the program do: with their whole path, or
 * with none. */
static bool link_jit_notes(collector *c, column *col)
{
    const char *dir = gt_path_join(c->scratch, col->dir, GT_JIT_NOTES_DIR);
    gt_strings names = gt_fs_list(c->scratch, dir);
    GT_EACH(const char *, name, names) {
        const char *path = gt_path_join(c->scratch, dir, *name);
        path = gt_fs_is_link(path) ? gt_fs_real_path(c->scratch, path) : path;
        if (!path || !gt_text_ends_with(path, ".gcno"))
            continue;
        const char *counts = gt_text_replace(c->scratch, *name, ".gcno", ".gcda");
        const char *beside = gt_fs_is_file(gt_path_join(c->scratch, col->dir, counts))
                                 ? col->dir
                                 : gt_path_join(c->scratch, col->dir,
                                                gt_path_past_root(gt_path_dir(c->scratch, path)));
        const char *link = gt_path_join(c->scratch, beside, gt_path_name(path));
        if (!gt_fs_make_dirs(beside, &c->error) || !gt_fs_link(path, link, &c->error))
            return false;
        gt_strings_add(c->scratch, &col->notes,
                       gt_path_relative(c->scratch, c->options.root, link));
    }
    return true;
}

/* gputest-nvcc's device link may compile a file again, with STEM.source.gcno for notes. The two
 * compilers differ on which lines are code, so one that did not run must not add its own. */
static void drop_replaced_notes(collector *c, column *col)
{
    gt_strings kept = {0};
    GT_EACH(const char *, notes, col->notes) {
        const char *own = gt_text_replace(c->scratch, *notes, ".gcno", ".gcda");
        const char *other = gt_text_ends_with(own, ".source.gcda")
                                ? gt_text_replace(c->scratch, own, ".source.gcda", ".gcda")
                                : gt_text_replace(c->scratch, own, ".gcda", ".source.gcda");
        if (gt_fs_is_file(gt_path_join(c->scratch, c->options.root, own)) ||
            !gt_fs_is_file(gt_path_join(c->scratch, c->options.root, other)))
            gt_strings_add(c->scratch, &kept, *notes);
    }
    col->notes = kept;
}

static void find_line_files(collector *c, column *col)
{
    gt_strings names = gt_fs_list(c->scratch, col->dir);
    GT_EACH(const char *, name, names) {
        if (gt_text_ends_with(*name, GT_JIT_LINES_ENDING))
            gt_strings_add(c->scratch, &col->line_files, gt_path_join(c->scratch, col->dir, *name));
    }
}

static bool gather_notes(collector *c)
{
    GT_EACH(const gt_device, device, c->plan->devices) {
        column col = {.device = device->id,
                      .dir = gt_format(c->scratch, "%s/%s", c->options.counts_dir,
                                       gt_device_folder(c->scratch, device->id))};
        GT_EACH(const gt_job, job, c->plan->jobs) {
            if (!job->has_started || strcmp(job->device, device->id) != 0)
                continue;
            col.kind = job->unit->kind;
            if (!job->program)
                continue;
            if (!job->program->tree)
                note_outside_sources(c, job->unit);
            else if (!link_tree_notes(c, &col, job))
                return false;
            GT_EACH(const char *const, stem, job->program->notes) {
                if (!link_notes(c, &col, *stem))
                    return false;
            }
        }
        if (!link_jit_notes(c, &col))
            return false;
        drop_replaced_notes(c, &col);
        find_line_files(c, &col);
        c->has_notes |= col.notes.count > 0;
        if (col.notes.count || col.line_files.count)
            GT_PUSH(c->scratch, &c->columns, col);
    }
    return true;
}

static bool run_batch(collector *c, gt_execs batch, const char *tool)
{
    gt_exec_all(c->scratch, c->supervisor, batch);
    GT_EACH(gt_exec *, exec, batch) {
        gt_strings said = gt_strings_split(c->scratch, (*exec)->output, "\n");
        /* gcov goes on, and exits with 0, after it has found that it cannot read the counts. */
        const char *refusal = strstr((*exec)->output, "prefer version");
        if (!(*exec)->ok || refusal)
            return GT_FAIL(&c->error, GT_NOWHERE, "%s %s%s%s", tool,
                           refusal ? "is a different version from the compiler" : (*exec)->failure,
                           said.count ? ": " : "", said.count ? said.items[said.count - 1] : "");
    }
    return true;
}

static const char *file_in(const collector *c, const column *col, const char *name)
{
    return gt_format(c->scratch, "%s/%s", col->dir, name);
}

static bool is_from_nvcc(const column *col)
{
    return col->kind == GT_CUDA || col->kind == GT_HIDDEN;
}

static bool strip_nvcc_stubs(collector *c, const char *path)
{
    gt_buffer whole = {0}, stripped = {0};
    bool ok = gt_fs_read(path, INT32_MAX, &whole, &c->error);
    /* A source may hold any byte. */
    for (size_t i = 0; i < whole.length; i++) {
        if (!whole.data[i])
            whole.data[i] = ' ';
    }
    gt_nvcc_stubs_strip(gt_buffer_text(&whole), &stripped);
    ok = ok && gt_fs_write(path, gt_buffer_text(&stripped), stripped.length, &c->error);
    gt_buffer_close(&whole);
    gt_buffer_close(&stripped);
    return ok;
}

static bool run_gcov(collector *c)
{
    const gt_machine *machine = c->plan->machine;
    const char *name;
    gt_strings gcov =
        gt_machine_gcov(c->scratch, machine->cc->problem.id ? machine->cxx : machine->cc, &name);
    if (!gcov.count)
        return GT_FAIL(&c->error, GT_NOWHERE, "%s is not on PATH", name);
    gt_execs batch = {0};
    GT_EACH(const column, col, c->columns) {
        if (!col->notes.count)
            continue;
        gt_strings argv = {0};
        gt_strings_add_all(c->scratch, &argv, gcov);
        gt_strings_add(c->scratch, &argv, "--stdout");
        if (is_from_nvcc(col))
            gt_strings_add(c->scratch, &argv, "-b"); /* which names the functions too */
        gt_strings_add_all(c->scratch, &argv, col->notes);
        gt_exec_add(c->scratch, &batch, argv, TOOL_SECONDS)->options.output_path =
            file_in(c, col, "all");
    }
    if (!run_batch(c, batch, name))
        return false;
    GT_EACH(column, col, c->columns) {
        if (!col->notes.count)
            continue;
        const char *dir = file_in(c, col, "listings");
        c->reading = col;
        if (!gt_fs_make_dirs(dir, &c->error) ||
            (is_from_nvcc(col) && !strip_nvcc_stubs(c, file_in(c, col, "all"))) ||
            !gt_listing_split(file_in(c, col, "all"), dir, filter_source, c, &col->listings,
                              &c->error))
            return false;
    }
    return true;
}

static bool run_gcovr(collector *c)
{
    /* An empty one, in place of the project's own gcovr.cfg, which may filter and set limits. */
    const char *config = gt_format(c->scratch, "%s/gcovr.cfg", c->options.counts_dir);
    if (!gt_system_find_program(c->scratch, "gcovr", NULL))
        return GT_FAIL(&c->error, GT_NOWHERE, "gcovr is not on PATH");
    if (!gt_fs_update(config, "", &c->error))
        return false;
    gt_execs batch = {0};
    GT_EACH(const column, col, c->columns) {
        gt_strings argv = {0};
        GT_STRINGS_ADD(c->scratch, &argv, "gcovr", "--config", config, "--root", c->options.root,
                       "--filter", ".*", "--use-gcov-files", "--gcov-ignore-parse-errors",
                       "--source-encoding", "utf-8", "--json", file_in(c, col, "trace.json"),
                       file_in(c, col, "listings"));
        if (col->listings)
            gt_exec_add(c->scratch, &batch, argv, TOOL_SECONDS);
    }
    return run_batch(c, batch, "gcovr");
}

static bool read_line_files(collector *c, const column *col, gt_line_counts *counts)
{
    c->reading = col;
    GT_EACH(const char *const, path, col->line_files) {
        gt_counted_places places = {0};
        if (!gt_line_file_read(c->scratch, *path, &places, &c->error))
            return false;
        GT_EACH(const gt_counted_place, place, places) {
            const char *source = filter_source(c, place->path);
            if (source)
                gt_line_counts_add(c->arena, counts,
                                   gt_path_relative(c->arena, c->options.root, source), place->line,
                                   place->hits);
        }
    }
    return true;
}

static bool read_traces(collector *c, gt_coverage *coverage)
{
    GT_EACH(const column, col, c->columns) {
        gt_line_counts *counts = gt_arena_alloc(c->arena, sizeof *counts);
        counts->device = col->device;
        if (col->listings && !gt_tracefile_read(c->arena, file_in(c, col, "trace.json"),
                                                c->options.root, counts, &c->error))
            return false;
        if (!read_line_files(c, col, counts))
            return false;
        GT_PUSH(c->arena, &coverage->devices, counts);
    }
    gt_coverage_merge(c->arena, coverage);
    return true;
}

void gt_coverage_collect(gt_arena *arena, gt_supervisor *supervisor, const gt_plan *plan,
                         gt_collect_options options, gt_coverage *coverage)
{
    collector c = {arena, gt_arena_open(), supervisor,
                   plan,  options,         .support_dir = gt_system_support_dir(arena)};
    coverage->root = options.root;
    bool ok = gather_notes(&c);
    if (ok && c.columns.count)
        ok = (!c.has_notes || (run_gcov(&c) && run_gcovr(&c))) && read_traces(&c, coverage);
    const gt_coverage_rule *rule = &plan->config->coverage;
    if (ok && (c.columns.count || options.is_shard || rule->has_min || rule->has_changed_min))
        gt_unmeasured_find(arena, plan, options, &c.listed, coverage);
    GT_EACH(const gt_job, job, plan->jobs) {
        if (ok && !c.columns.count && job->has_started && job->program && job->program->uncounted)
            ok = GT_FAIL(&c.error, GT_NOWHERE, "%s", job->program->uncounted);
    }
    if (!ok) {
        coverage->problem = gt_arena_strdup(arena, c.error.message);
        coverage->devices.count = 0;
    }
    gt_partial_coverage_describe(arena, plan, coverage);
    gt_error_clear(&c.error);
    gt_arena_close(c.scratch);
}
