/* Targets for sources that no build system describes: gputest compiles them itself. */
#include "base/path.h"
#include "base/text.h"
#include "init/draft.h"
#include "init/linkage.h"
#include "init/names.h"

#include <string.h>

/* A file whose name YAML would take for a glob or an exclusion stays that file. */
static const char *as_path(gt_arena *arena, const char *path)
{
    return *path == '!' ? gt_format(arena, "./%s", path) : path;
}

/* The paths of those in `sources` that are, or are not, in `others`. */
static gt_strings paths_of(gt_arena *arena, gt_source_list sources, gt_source_list others,
                           bool shared)
{
    gt_strings paths = {0};
    GT_EACH(const gt_source *, source, sources) {
        if (gt_source_list_contains(others, *source) == shared)
            gt_strings_add(arena, &paths, as_path(arena, (*source)->path));
    }
    return paths;
}

static gt_strings libraries_for(gt_arena *arena, gt_strings headers)
{
    static const struct {
        const char *header, *library;
    } known[] = {
        {"cublas_v2.h", "cublas"}, {"cublasLt.h", "cublasLt"}, {"curand.h", "curand"},
        {"cufft.h", "cufft"},      {"cusparse.h", "cusparse"}, {"cusolverDn.h", "cusolver"},
        {"nccl.h", "nccl"},        {"nvml.h", "nvidia-ml"},    {"nvrtc.h", "nvrtc"},
        {"zlib.h", "z"},
    };
    gt_strings libraries = {0};
    for (size_t i = 0; i < GT_COUNT(known); i++) {
        if (gt_strings_contain(headers, known[i].header))
            gt_strings_add(arena, &libraries, known[i].library);
    }
    return libraries;
}

static void write_block(gt_draft *d, const char *device, gt_strings sources, const char *define,
                        gt_strings libraries)
{
    gt_arena *arena = d->arena;
    gt_strings keys = {0};
    if (sources.count)
        gt_strings_add(arena, &keys,
                       gt_format(arena, "sources: %s", gt_draft_list(arena, sources)));
    if (define)
        gt_strings_add(arena, &keys,
                       gt_format(arena, "defines: %s", gt_draft_scalar(arena, define)));
    if (libraries.count)
        gt_strings_add(arena, &keys, gt_format(arena, "libs: %s", gt_draft_list(arena, libraries)));
    if (keys.count)
        gt_draft_line(d, "%s: {%s}", device, gt_strings_join(arena, keys, ", "));
}

static void write_program(gt_draft *d, gt_resolver *resolver, const char *name,
                          gt_source_list roots)
{
    gt_arena *arena = d->arena;
    gt_linkage cpu = gt_resolver_link(resolver, roots, false),
               cuda = gt_resolver_link(resolver, roots, true);
    bool has_cuda = cuda.needs_cuda || cuda.cuda_macro, has_cpu = !cpu.needs_cuda;
    const char *framework = gt_linkage_framework(cuda);
    gt_draft_target(d, name,
                    framework ? "tests that gputest compiles"
                              : "a program that passes if it exits with 0");
    if (framework)
        gt_draft_line(d, "framework: %s", framework);
    if (gt_source_list_needs_arguments(roots))
        gt_draft_ask_for_arguments(d, roots);
    gt_linkage main = has_cuda ? cuda : cpu;
    gt_source_list shared = has_cpu ? cpu.compiled : cuda.compiled;
    gt_draft_key(d, "sources", paths_of(arena, main.compiled, shared, true));
    GT_EACH(const char *, dir, cpu.include_dirs)
        gt_strings_add_new(arena, &main.include_dirs, *dir);
    gt_draft_key(d, "include_dirs", main.include_dirs);
    if (gt_strings_contain(main.foreign, "omp.h"))
        gt_draft_line(d, "flags: -fopenmp");
    if (has_cuda && cuda.has_device_lambda)
        gt_draft_line(d, "cuda_flags: [--extended-lambda, --expt-relaxed-constexpr]");

    gt_strings libraries = libraries_for(arena, main.foreign);
    if (has_cpu && has_cuda) {
        write_block(d, "cpu", paths_of(arena, cpu.compiled, cuda.compiled, false), NULL,
                    libraries_for(arena, cpu.foreign));
        write_block(d, "cuda", paths_of(arena, cuda.compiled, cpu.compiled, false), cuda.cuda_macro,
                    libraries);
    } else {
        gt_draft_key(d, "libs", libraries);
        if (cuda.cuda_macro)
            gt_draft_line(d, "defines: %s", gt_draft_scalar(arena, cuda.cuda_macro));
        gt_draft_line(d, "devices: %s", has_cuda ? "[sim, cuda]" : "cpu");
    }
    GT_EACH(const gt_source *, root, roots)
        GT_PUSH(arena, &d->tested, *root);
}

/* GoogleTest and Catch2 cases register themselves, so nothing names the files that hold them. */
static bool is_unattached(gt_resolver *resolver, const gt_source *source)
{
    gt_source_list alone = {&source, 1, 1};
    if (source->has_main || !source->has_cases || gt_path_is_header(source->path))
        return false;
    const char *framework = gt_linkage_framework(gt_resolver_link(resolver, alone, true));
    return framework && strcmp(framework, "check") != 0;
}

static bool is_test_program(const gt_source *source)
{
    return source->framework || source->has_cases ||
           gt_source_list_is_test((gt_source_list){&source, 1, 1}, source->path);
}

/* Beside tests, a CUDA program by itself is likely one too, unless its place says otherwise. */
static bool is_loose_cuda(const gt_source *source)
{
    return gt_text_ends_with(source->path, ".cu") &&
           !gt_name_has_word(
               source->path,
               "src app apps main tool tools bench benchmark benchmarks example examples");
}

bool gt_draft_loose(gt_draft *d, bool any_program)
{
    gt_arena *arena = d->arena;
    gt_resolver resolver = gt_resolver_open(arena, d->scan);
    gt_source_list programs = {0}, unattached = {0};
    bool has_tests = false;
    gt_source_list loose = {0};
    GT_EACH(const gt_source *const, source, d->scan->sources) {
        if (gt_map_get(&d->spoken_for, (*source)->path))
            continue;
        GT_PUSH(arena, &loose, *source);
        has_tests |= (*source)->has_cases || ((*source)->has_main && is_test_program(*source));
    }
    GT_EACH(const gt_source *, source, loose) {
        if (is_unattached(&resolver, *source))
            GT_PUSH(arena, &unattached, *source);
        else if ((*source)->has_main && !gt_path_is_header((*source)->path) &&
                 (any_program || is_test_program(*source) || (has_tests && is_loose_cuda(*source))))
            GT_PUSH(arena, &programs, *source);
    }
    gt_source_list attached = {0};
    GT_EACH(const gt_source *, program, programs) {
        gt_source_list roots = {0};
        GT_PUSH(arena, &roots, *program);
        const char *dir = gt_path_dir(arena, (*program)->path);
        for (uint32_t i = 0;
             (*program)->framework && !(*program)->has_cases && i < unattached.count; i++) {
            if (strcmp(dir, ".") != 0 && !gt_path_inside(dir, unattached.items[i]->path))
                continue;
            GT_PUSH(arena, &roots, unattached.items[i]);
            GT_PUSH(arena, &attached, unattached.items[i]);
        }
        const char *name = gt_path_stem(arena, (*program)->path);
        if (strcmp(name, "main") == 0)
            name = strcmp(dir, ".") == 0 ? d->scan->name : gt_path_name(dir);
        write_program(d, &resolver, name, roots);
    }
    GT_EACH(const gt_source *, source, unattached) {
        if (!gt_source_list_contains(attached, *source))
            write_program(d, &resolver, gt_path_stem(arena, (*source)->path),
                          (gt_source_list){source, 1, 1});
    }
    return programs.count + unattached.count > 0;
}
