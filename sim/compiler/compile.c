/* Compiles one source file. CUDA is preprocessed, rewritten, and then compiled as C++. */
#include "driver.h"

#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "missing.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "platform/thrust.h"
#include "source/rewrite.h"
#include "source/sides.h"

#include <string.h>

/* nvcc optimises device code unless told to debug it. */
static const char *optimization(const gt_driver *driver, gt_input source)
{
    const gt_nvcc_options *options = &driver->options;
    const char *level = options->optimization;
    if (options->checks && source.kind == GT_INPUT_CUDA)
        return "0";
    GT_EACH(const char *, flag, options->host_flags) {
        if (gt_text_starts_with(*flag, "-O"))
            level = *flag + 2;
    }
    if (level)
        return level;
    bool inspected = options->debug || options->device_debug || gt_driver_has_coverage(driver);
    return source.kind == GT_INPUT_CUDA && !inspected ? "2" : "0";
}

/* The compiler, with what both preprocessing and compiling need. */
static gt_strings start_command(gt_driver *driver, gt_input source)
{
    gt_arena *arena = driver->arena;
    const gt_nvcc_options *options = &driver->options;
    gt_strings command = {0};
    GT_STRINGS_ADD(arena, &command, driver->compiler,
                   gt_format(arena, "-O%s", optimization(driver, source)));
    if (source.kind != GT_INPUT_C)
        gt_strings_add(
            arena, &command,
            gt_format(arena, "-std=%s",
                      gt_text_replace(arena, options->standard ? options->standard : "c++17", "c++",
                                      "gnu++")));
    if (options->debug || options->device_debug)
        gt_strings_add(arena, &command, "-g");
    /* Kernels cast between float and float4 pointers freely, and nvcc lets them. Without
     * contraction they give the same results on every processor. */
    if (source.kind == GT_INPUT_CUDA) {
        GT_STRINGS_ADD(arena, &command, "-fno-strict-aliasing", "-fno-math-errno",
                       "-ffp-contract=off");
        gt_driver_add_words(driver, &command, driver->target->cuda_flags);
    }
    gt_strings_add_all(arena, &command, options->host_flags);
    if (options->checks && source.kind == GT_INPUT_CUDA)
        GT_STRINGS_ADD(arena, &command, "-O0", "-U_FORTIFY_SOURCE");
    return command;
}

/* The folders of a real toolkit and of Thrust are searched last, so that our headers come first. */
static void add_include_dirs(gt_driver *driver, gt_strings *command, const char *flag,
                             gt_strings dirs)
{
    GT_EACH(const char *, dir, dirs) {
        bool is_toolkit =
            gt_fs_is_file(gt_format(driver->arena, "%s/crt/host_config.h", *dir)) ||
            gt_fs_is_file(gt_format(driver->arena, "%s/thrust/system/cuda/config.h", *dir));
        GT_STRINGS_ADD(driver->arena, command, is_toolkit ? "-idirafter" : flag, *dir);
    }
}

static void add_cuda_macros(gt_driver *driver, gt_strings *command)
{
    gt_arena *arena = driver->arena;
    const gt_nvcc_options *options = &driver->options;
    GT_STRINGS_ADD(
        arena, command, "-D__CUDACC__", "-D__GPUTEST_REWRITER__",
        gt_format(arena, "-D__CUDA_ARCH_LIST__=%d0", options->arch),
        gt_format(arena, "-DGT_SIM_ARCH=%d", options->arch),
        gt_format(arena, "-DGT_SIM_CODE=\"%s\"", gt_strings_join(arena, options->code, " ")),
        gt_format(arena, "-DGT_SIM_COUNTED=%d", gt_driver_has_coverage(driver)));
    if (options->relocatable)
        gt_strings_add(arena, command, "-D__CUDACC_RDC__");
    if (options->device_debug)
        gt_strings_add(arena, command, "-D__CUDACC_DEBUG__");
    if (options->extended_lambda)
        gt_strings_add(arena, command, "-D__CUDACC_EXTENDED_LAMBDA__");
    if (options->relaxed_constexpr)
        gt_strings_add(arena, command, "-D__CUDACC_RELAXED_CONSTEXPR__");
    GT_STRINGS_ADD(arena, command, "-include",
                   gt_path_join(arena, driver->toolkit, "include/gputest/prelude.h"));
}

/* A command that reads `source`; the caller adds what to make of it. */
static gt_strings source_command(gt_driver *driver, gt_input source)
{
    gt_arena *arena = driver->arena;
    const gt_nvcc_options *options = &driver->options;
    gt_strings command = start_command(driver, source);
    GT_STRINGS_ADD(arena, &command, "-D__NVCC__",
                   gt_format(arena, "-D__CUDACC_VER_MAJOR__=%d", GT_CUDA_MAJOR),
                   gt_format(arena, "-D__CUDACC_VER_MINOR__=%d", GT_CUDA_MINOR),
                   gt_format(arena, "-D__CUDACC_VER_BUILD__=%d", GT_CUDA_BUILD), "-isystem",
                   gt_path_join(arena, driver->toolkit, "include"));
    if (options->per_thread_stream)
        gt_strings_add(arena, &command, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM");
    if (options->checks && source.kind == GT_INPUT_CUDA)
        gt_instrument_add_header(driver, &command);
    if (source.kind == GT_INPUT_CUDA)
        add_cuda_macros(driver, &command);
    add_include_dirs(driver, &command, "-I", options->include_dirs);
    add_include_dirs(driver, &command, "-isystem", options->system_include_dirs);
    const char *thrust_dir = gt_thrust_include_dir(arena);
    if (thrust_dir)
        GT_STRINGS_ADD(arena, &command, "-idirafter", thrust_dir);
    gt_strings_add_all(arena, &command, options->preprocessor_flags);
    GT_STRINGS_ADD(arena, &command, "-x", source.kind == GT_INPUT_C ? "c" : "c++", source.text);
    return command;
}

static char *with_extension(gt_arena *arena, const char *path, const char *extension)
{
    return gt_format(arena, "%.*s%s", (int)(strlen(path) - strlen(gt_path_extension(path))), path,
                     extension);
}

/* `object` is NULL if the list is all that is made. */
static void add_dependency_flags(gt_driver *driver, gt_strings *command, const char *object)
{
    gt_arena *arena = driver->arena;
    const gt_nvcc_options *options = &driver->options;
    if (!options->dependency_flag)
        return;
    gt_strings_add(arena, command, options->dependency_flag);
    if (options->dependency_file || object)
        GT_STRINGS_ADD(arena, command, "-MF",
                       options->dependency_file ? options->dependency_file
                                                : with_extension(arena, object, ".d"));
    if (options->dependency_target)
        GT_STRINGS_ADD(arena, command, "-MT", options->dependency_target);
    else if (object)
        GT_STRINGS_ADD(arena, command, "-MQ", object);
    if (options->phony_targets)
        gt_strings_add(arena, command, "-MP");
}

static bool run_to(gt_driver *driver, gt_strings command, const char *output)
{
    if (output)
        GT_STRINGS_ADD(driver->arena, &command, "-o", output);
    return gt_driver_run(driver, command);
}

/* Returns the text, or NULL. */
static const char *preprocessed(gt_driver *driver, gt_strings command)
{
    const char *path = gt_driver_scratch(driver, ".ii");
    gt_strings_add(driver->arena, &command, "-E");
    if (!run_to(driver, command, path))
        return NULL;
    const char *text = driver->options.dry_run ? "" : gt_fs_read_text(driver->arena, path);
    if (!text)
        gt_fs_fail(driver->err, "read", path);
    return text;
}

/* Thrust is left out, since it runs on the host here. */
static bool file_tests_arch(gt_arena *arena, const char *quoted)
{
    if (strstr(quoted, "/thrust/") || strstr(quoted, "/cuda/std/") ||
        strstr(quoted, "/include/c++/"))
        return false;
    /* A name with escapes is not worth decoding: a second pass only costs time. */
    const char *text = strchr(quoted, '\\') ? "__CUDA_ARCH__" : gt_fs_read_text(arena, quoted);
    return text && strstr(text, "__CUDA_ARCH__");
}

/* Whether __CUDA_ARCH__ could make a difference. The files are those of the line markers. */
static bool tests_arch(gt_driver *driver, gt_input source, const char *text)
{
    gt_arena *arena = driver->arena;
    gt_map seen = {0};
    if (strstr(gt_strings_join(arena, driver->options.preprocessor_flags, " "), "__CUDA_ARCH__") ||
        file_tests_arch(arena, source.text))
        return true;
    for (const char *at = text; (at = strstr(at, "\n# 1 \"")); at++) {
        const char *start = at + strlen("\n# 1 \""),
                   *name = gt_arena_strndup(arena, start, strcspn(start, "\"\n"));
        if (gt_map_get(&seen, name) || gt_path_inside(driver->toolkit, name))
            continue;
        gt_map_put(arena, &seen, name, name);
        if (file_tests_arch(arena, name))
            return true;
    }
    return false;
}

/* The source as one text for both host and device, or NULL. */
static const char *both_sides(gt_driver *driver, gt_input source, const char *object)
{
    gt_strings command = source_command(driver, source);
    add_dependency_flags(driver, &command, object);
    const char *host = preprocessed(driver, command);
    if (!host || !tests_arch(driver, source, host))
        return host;
    command = source_command(driver, source);
    gt_strings_add(driver->arena, &command,
                   gt_format(driver->arena, "-D__CUDA_ARCH__=%d0", driver->options.arch));
    const char *device = preprocessed(driver, command);
    gt_buffer merged = {0};
    bool ok = device && gt_merge_sides(host, device, &merged, driver->err);
    const char *text = gt_buffer_finish(&merged, driver->arena);
    return ok ? text : NULL;
}

static bool write_rewritten(gt_driver *driver, gt_input source, const char *text, const char *path,
                            bool *is_clang)
{
    gt_rewrite_options options = {.inline_kernels =
                                      !gt_text_equal(optimization(driver, source), "0") &&
                                      !gt_driver_has_coverage(driver),
                                  .checked = driver->options.checks};
    gt_buffer out = {0};
    bool ok = gt_rewrite(text, options, &out, is_clang, driver->err) &&
              gt_fs_write(path, gt_buffer_text(&out), out.length, driver->err);
    gt_buffer_close(&out);
    return ok;
}

static bool compile_cuda(gt_driver *driver, gt_input source, const char *object)
{
    gt_arena *arena = driver->arena;
    const char *text = both_sides(driver, source, object), *path = gt_driver_scratch(driver, ".ii");
    bool is_clang;
    if (driver->options.checks && !gt_instrument_is_possible(driver))
        return false;
    if (!text || !write_rewritten(driver, source, text, path, &is_clang))
        return false;
    gt_strings command = start_command(driver, source);
    /* A kernel's parameters are declared again inside it. */
    gt_strings_add(arena, &command, "-Wno-shadow");
    /* nvcc only warns of narrowing in braces. clang cannot tell what came from macros. */
    if (is_clang)
        GT_STRINGS_ADD(arena, &command, "-Wno-c++11-narrowing", "-Wno-parentheses-equality",
                       "-Wno-unused-command-line-argument", "-Wno-gnu-line-marker",
                       "-Wno-unknown-warning-option");
    else
        gt_strings_add(arena, &command, "-Wno-narrowing");
    if (driver->options.checks)
        gt_instrument_add_flags(driver, &command, is_clang);
    GT_STRINGS_ADD(arena, &command, "-c", path);
    if (run_to(driver, command, object))
        return true;
    gt_explain_missing(driver, text, command);
    return false;
}

static bool compile_host(gt_driver *driver, gt_input source, const char *object)
{
    gt_strings command = source_command(driver, source);
    add_dependency_flags(driver, &command, object);
    gt_strings_add(driver->arena, &command, "-c");
    if (run_to(driver, command, object))
        return true;
    if (!driver->err->message)
        gt_explain_missing_on_host(driver, source_command(driver, source));
    return false;
}

bool gt_compile(gt_driver *driver, gt_input source, const char *object)
{
    if (!driver->options.dry_run)
        remove(with_extension(driver->arena, object, ".gcno"));
    if (source.kind == GT_INPUT_CUDA)
        return compile_cuda(driver, source, object);
    return compile_host(driver, source, object);
}

bool gt_preprocess(gt_driver *driver, gt_input source, const char *output)
{
    gt_strings command = source_command(driver, source);
    gt_strings_add(driver->arena, &command, "-E");
    return run_to(driver, command, output);
}

bool gt_list_dependencies(gt_driver *driver, gt_input source, const char *output)
{
    gt_strings command = source_command(driver, source);
    add_dependency_flags(driver, &command, NULL);
    return run_to(driver, command, output);
}

bool gt_write_rewritten(gt_driver *driver, gt_input source, const char *output)
{
    const char *text = both_sides(driver, source, output);
    bool is_clang;
    return text && write_rewritten(driver, source, text, output, &is_clang);
}
