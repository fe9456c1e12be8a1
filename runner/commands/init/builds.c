#include "init/builds.h"

#include "base/path.h"
#include "base/text.h"
#include "init/names.h"
#include "platform/system.h"

#include <stdio.h>
#include <string.h>

enum { MAX_BUILDS = 32 };

typedef struct {
    const char *dir;
    bool has_tests;
    bool is_broken; /* it does not configure, so it speaks for no makefile */
    bool works_on_cpu;
    bool lacks_cuda; /* none of its programs use CUDA, so it speaks for none that do */
} claim;

typedef struct {
    gt_draft *draft;
    gt_offers *offers;
    GT_LIST(claim) claims; /* the folders whose builds have offered something */
    uint32_t asked;
    gt_error *err;
} survey;

static bool has_sources(const gt_scan *scan, const char *dir)
{
    GT_EACH(const gt_source *const, source, scan->sources) {
        if (gt_scan_lies_in(dir, (*source)->path))
            return true;
    }
    return false;
}

/* One without project() is only a part of a project that starts further up. */
static bool starts_cmake_project(gt_arena *arena, const char *path)
{
    if (strcmp(gt_path_name(path), "CMakeLists.txt") != 0)
        return false;
    gt_strings words = gt_name_identifiers(arena, gt_scan_text(arena, path));
    GT_EACH(const char *, word, words) {
        if (gt_text_equal_nocase(*word, "project") ||
            gt_text_equal_nocase(*word, "cmake_minimum_required"))
            return true;
    }
    return !gt_path_has_dir(path);
}

/* A build speaks for all below it, except that tests may be a project of their own. */
static bool is_claimed(const survey *s, const char *file, bool is_cmake)
{
    const char *dir = gt_path_dir(s->draft->arena, file);
    GT_EACH(const claim, each, s->claims) {
        bool is_other = strcmp(each->dir, dir) != 0 || gt_name_sounds_like_cuda(gt_path_name(file));
        bool may_differ = is_other && each->lacks_cuda && gt_scan_has_cuda(s->draft->scan, dir);
        if (gt_scan_lies_in(each->dir, dir) && (is_cmake || !each->is_broken) && !may_differ &&
            (each->has_tests || strcmp(each->dir, dir) == 0 || !gt_name_is_test(gt_path_name(dir))))
            return true;
    }
    return false;
}

static bool open_tryout(const survey *s)
{
    gt_draft *d = s->draft;
    if (d->tryout)
        return true;
    puts(
        "init now runs this project's configure step or 'make -n', in a temporary copy. That runs\n"
        "the project's own code, which may download things. 'gputest init --no-configure' does "
        "not.");
    fflush(stdout);
    d->tryout = gt_tryout_open(d->arena, d->supervisor, s->err);
    return d->tryout != NULL;
}

static bool ask(survey *s, const char *file, bool is_cmake)
{
    gt_draft *d = s->draft;
    const char *dir = gt_path_dir(d->arena, file), *tool = is_cmake ? "cmake" : "make";
    const char *why = !d->supervisor ? "init was told not to run the project's build"
                      : !gt_system_find_program(d->arena, tool, NULL)
                          ? gt_format(d->arena, "%s is not installed", tool)
                          : NULL;
    if (!why && !open_tryout(s))
        return false;
    if (why && is_cmake)
        gt_offer_cmake_unasked(d, dir, why, s->offers);
    else if (why)
        gt_offer_make_unasked(d, file, why, s->offers);
    else if (is_cmake)
        gt_offer_cmake(d, dir, s->offers);
    else
        gt_offer_make(d, file, s->offers);
    return true;
}

/* The header that shows a folder to be a port for another accelerator, or NULL. An #if may guard
 * such a header, so the name of the folder must agree. */
static const char *foreign_header(const gt_scan *scan, const char *dir)
{
    static const char *const starts[] = {"CL/", "OpenCL/", "sycl/", "hip/", "Metal/", "vulkan/"};
    if (!gt_name_has_word(dir, "opencl ocl cl sycl hip rocm metal vulkan") ||
        gt_name_has_word(dir, "cuda"))
        return NULL;
    GT_EACH(const gt_source *const, source, scan->sources) {
        for (uint32_t i = 0; gt_scan_lies_in(dir, (*source)->path) && i < (*source)->includes.count;
             i++) {
            for (size_t k = 0; k < GT_COUNT(starts); k++) {
                if (gt_text_starts_with((*source)->includes.items[i], starts[k]))
                    return (*source)->includes.items[i];
            }
        }
    }
    return NULL;
}

static bool leave_out_if_foreign(survey *s, const char *dir)
{
    gt_draft *d = s->draft;
    const char *header = foreign_header(d->scan, dir);
    if (!header)
        return false;
    gt_strings_add(d->arena, &d->notes,
                   gt_format(d->arena,
                             "'%s' is left out. It includes %s, for something other than CUDA.",
                             dir, header));
    GT_PUSH(d->arena, &s->claims, (claim){dir, .has_tests = true});
    GT_EACH(const gt_source *const, source, d->scan->sources) {
        if (gt_scan_lies_in(dir, (*source)->path))
            gt_map_put(d->arena, &d->spoken_for, (*source)->path, *source);
    }
    return true;
}

/* Nothing is known of such a build. At the top, or in a folder of tests, it is still the best bet.
 */
static void rank_unchecked(const gt_draft *d, const char *dir, gt_offer *offer)
{
    if (gt_scan_is_python_package(d->arena, d->scan, dir)) {
        offer->rank = GT_OFFER_DOUBTFUL;
        offer->doubt = "Its build may work only as a part of the Python package's.";
    } else if (strcmp(dir, ".") != 0 && !gt_name_is_test(dir)) {
        offer->rank = GT_OFFER_PROGRAM;
    }
}

/* Below a build that has tests for the CPU, only what uses CUDA is new. And a folder that does not
 * configure by itself may well be a part of the build above it. */
static void drop_covered(const survey *s, const char *dir, uint32_t first)
{
    bool has_cpu = false, may_be_part = false;
    GT_EACH(const claim, each, s->claims) {
        has_cpu |= each->works_on_cpu && gt_scan_lies_in(each->dir, dir);
        may_be_part |=
            gt_scan_lies_in(each->dir, dir) && (each->has_tests || !gt_name_is_test(dir));
    }
    uint32_t kept = first;
    for (uint32_t i = first; i < s->offers->count; i++) {
        const gt_offer *offer = &s->offers->items[i];
        if ((!has_cpu || offer->uses_cuda) && !(may_be_part && offer->broken))
            s->offers->items[kept++] = *offer;
    }
    s->offers->count = kept;
}

static bool visit(survey *s, const char *file, bool is_cmake)
{
    gt_draft *d = s->draft;
    const char *dir = gt_path_dir(d->arena, file);
    /* CMake's tests may be scripts, but a makefile without sources is for documents or Python. */
    if (is_claimed(s, file, is_cmake) || gt_draft_is_interrupted(d) ||
        (!(is_cmake && !gt_path_has_dir(file)) && !has_sources(d->scan, dir)))
        return true;
    if (leave_out_if_foreign(s, dir))
        return true;
    if (s->asked++ == MAX_BUILDS)
        gt_strings_add(d->arena, &d->notes,
                       gt_format(d->arena,
                                 "Only the first %d builds were looked at. Add the others, from "
                                 "'%s' on, or run init in their folders.",
                                 MAX_BUILDS, dir));
    uint32_t before = s->offers->count;
    if (s->asked <= MAX_BUILDS && !ask(s, file, is_cmake))
        return false;
    drop_covered(s, dir, before);
    claim made = {.dir = dir, .lacks_cuda = d->tryout != NULL};
    for (uint32_t i = before; i < s->offers->count; i++) {
        gt_offer *offer = &s->offers->items[i];
        GT_EACH(const gt_source *, source, offer->sources)
            gt_map_put(d->arena, &d->spoken_for, (*source)->path, *source);
        if (offer->is_unchecked)
            rank_unchecked(d, dir, offer);
        made.has_tests |= offer->rank == GT_OFFER_TEST;
        made.lacks_cuda &= offer->devices == GT_DEVICE_BIT(GT_CPU) && !offer->is_unchecked;
        made.works_on_cpu |= offer->rank == GT_OFFER_TEST && !offer->is_unchecked &&
                             (offer->devices & ~offer->broken & GT_DEVICE_BIT(GT_CPU));
        made.is_broken |= offer->broken != 0;
    }
    if (s->offers->count > before && !gt_name_is_port_makefile(file))
        GT_PUSH(d->arena, &s->claims, made);
    return true;
}

static size_t depth_of(const char *path)
{
    size_t depth = 0;
    for (; *path; path++)
        depth += *path == '/';
    return depth;
}

bool gt_builds_survey(gt_draft *d, gt_offers *offers, gt_error *err)
{
    survey s = {d, offers, .err = err};
    gt_strings files = d->scan->files;
    if (gt_strings_contain(files, "configure.ac") && gt_strings_contain(files, "Makefile.am") &&
        !gt_strings_contain(files, "CMakeLists.txt")) {
        gt_offer_autotools(d, offers);
        return true;
    }
    /* Level by level, and CMake first: a makefile beside it often only calls it. */
    for (uint32_t first = 0, end = 0; first < files.count; first = end) {
        while (end < files.count && depth_of(files.items[end]) == depth_of(files.items[first]))
            end++;
        for (uint32_t i = first; i < end; i++) {
            if (starts_cmake_project(d->arena, files.items[i]) && !visit(&s, files.items[i], true))
                return false;
        }
        for (uint32_t i = first; i < end; i++) {
            if (gt_name_is_usual_makefile(files.items[i]) && !visit(&s, files.items[i], false))
                return false;
        }
        for (uint32_t i = first; d->supervisor && i < end; i++) {
            if (gt_name_is_port_makefile(files.items[i]) && !visit(&s, files.items[i], false))
                return false;
        }
    }
    return true;
}
