#include "rewritten.h"

#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "command.h"
#include "instrument.h"
#include "link/manifest.h"
#include "link/precedence.h"
#include "missing.h"
#include "platform/fs.h"
#include "source/rewrite.h"
#include "source/sides.h"

#include <inttypes.h>
#include <string.h>

static const char *optimization(const gt_driver *driver, gt_input source)
{
    return driver->options.checks ? "0" : gt_command_optimization(driver, source);
}

/* The host compiler, with what both preprocessing and compiling need. */
static gt_strings start_command(gt_driver *driver, gt_input source)
{
    gt_arena *arena = driver->arena;
    gt_strings command = gt_command_start(driver, source, optimization(driver, source));
    /* Kernels cast between float and float4 pointers freely, and nvcc lets them. Without
     * contraction they give the same results on every processor. */
    GT_STRINGS_ADD(arena, &command, "-fno-strict-aliasing", "-fno-math-errno", "-ffp-contract=off");
    gt_driver_add_words(driver, &command, driver->target->cuda_flags);
    gt_strings_add_all(arena, &command, driver->options.host_flags);
    if (driver->options.checks)
        GT_STRINGS_ADD(arena, &command, "-O0", "-U_FORTIFY_SOURCE");
    return command;
}

gt_strings gt_rewritten_command(gt_driver *driver, gt_input source)
{
    gt_arena *arena = driver->arena;
    gt_strings command = start_command(driver, source);
    gt_command_add_version(driver, &command);
    if (driver->options.checks)
        gt_instrument_add_header(driver, &command);
    GT_STRINGS_ADD(
        arena, &command, "-D__GPUTEST_REWRITER__",
        gt_format(arena, "-DGT_SIM_CODE=\"%s\"", gt_strings_join(arena, driver->options.code, " ")),
        gt_format(arena, "-DGT_SIM_COUNTED=%d", gt_driver_has_coverage(driver)));
    gt_command_add_prelude(driver, &command);
    gt_command_add_source(driver, &command, source);
    return command;
}

/* Returns the text, or NULL. */
static const char *preprocessed(gt_driver *driver, gt_strings command)
{
    const char *path = gt_driver_scratch(driver, ".ii");
    gt_strings_add(driver->arena, &command, "-E");
    return gt_command_run(driver, command, path) ? gt_driver_read(driver, path) : NULL;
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
    gt_strings command = gt_rewritten_command(driver, source);
    gt_command_add_dependency_flags(driver, &command, object);
    const char *host = preprocessed(driver, command);
    if (!host || !tests_arch(driver, source, host))
        return host;
    command = gt_rewritten_command(driver, source);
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

/* Other files may have device code that this one shares, and a device link must see to that. */
static void require_device_link(gt_arena *arena, gt_input source, const char *text, gt_buffer *out)
{
    gt_buffer assembly = {0};
    gt_manifest_require(arena, gt_format(arena, GT_DEVICE_LINK_PREFIX "%" PRIx64, gt_hash(0, text)),
                        gt_path_name(source.text), &assembly);
    gt_buffer_puts(out, "__asm__(");
    gt_text_quote_c(out, gt_buffer_finish(&assembly, arena));
    gt_buffer_puts(out, ");\n");
}

static const char *with_refusal(gt_driver *driver, gt_input source, const char *text,
                                const char *refusal)
{
    gt_buffer out = {0};
    gt_buffer_printf(&out,
                     "%s\n# 1 \"<gputest>\" 3\n"
                     "extern \"C\" void gt_sim_tell_fallback(const char *);\n"
                     "__attribute__((constructor, no_profile_instrument_function))\n"
                     "static void gt_sim_fallback() { gt_sim_tell_fallback(",
                     text);
    gt_text_quote_c(&out, refusal);
    gt_buffer_puts(&out, "); }\n");
    if (driver->options.relocatable)
        require_device_link(driver->arena, source, text, &out);
    return gt_buffer_finish(&out, driver->arena);
}

/* The assembly lies beside the object, since coverage notes are named after it. */
static bool compile_with_precedence(gt_driver *driver, gt_input source, gt_strings command,
                                    const char *object, const gt_map *shared)
{
    gt_arena *arena = driver->arena;
    const char *first = gt_command_beside(arena, object, ".gputest-s");
    const char *second = gt_driver_scratch(driver, ".s");
    gt_strings_add(arena, &command, "-S");
    const char *text =
        gt_command_run(driver, command, first) ? gt_driver_read(driver, first) : NULL;
    remove(first);
    command = start_command(driver, source);
    GT_STRINGS_ADD(arena, &command, "-w", "-g0", "-c", second);
    return text && gt_fs_create(second, gt_precedence_give(arena, text, shared), driver->err) &&
           gt_command_run(driver, command, object);
}

/* `shared` is NULL unless the object is to be linked with those of the ptx front end. */
static bool compile(gt_driver *driver, gt_input source, const char *object, const char *refusal,
                    const gt_map *shared)
{
    gt_arena *arena = driver->arena;
    const char *text = both_sides(driver, source, object), *path = gt_driver_scratch(driver, ".ii");
    bool is_clang;
    if (text && refusal)
        text = with_refusal(driver, source, text, refusal);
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
    bool needs_precedence =
        shared && (!refusal || driver->options.relocatable || strstr(text, GT_SIDES_TEST));
    if (needs_precedence ? compile_with_precedence(driver, source, command, object, shared)
                         : gt_command_run(driver, command, object))
        return true;
    gt_explain_missing(driver, text, command);
    return false;
}

bool gt_rewritten_compile(gt_driver *driver, gt_input source, const char *object,
                          const char *refusal)
{
    return compile(driver, source, object, refusal, refusal ? &(gt_map){0} : NULL);
}

bool gt_rewritten_compile_twin(gt_driver *driver, const char *source, const char *object,
                               const gt_map *shared)
{
    return compile(driver, (gt_input){GT_INPUT_CUDA, source}, object, NULL, shared);
}

bool gt_rewritten_write(gt_driver *driver, gt_input source, const char *output)
{
    const char *text = both_sides(driver, source, output);
    bool is_clang;
    return text && write_rewritten(driver, source, text, output, &is_clang);
}
