#include "build/failure.h"

#include "base/path.h"
#include "base/text.h"
#include "base/utf8.h"
#include "build/ninja.h"
#include "diagnose/compiler_log.h"

#include <stdlib.h>
#include <string.h>

enum { LINES_BEFORE_ERROR = 3, EXCERPT = 24 * 1024 };

/* Where CMake's own error starts, or NULL. find_package(CUDA) runs nvcc from a script, whose error
 * says only that the compiler failed. */
static const char *find_cmake_error(const char *log)
{
    const char *start = strstr(log, "CMake Error");
    const char *generating = start ? strstr(start, "  Error generating") : NULL;
    bool is_of_nvcc = generating && start != log && generating == start + strcspn(start, "\n") + 1;
    return is_of_nvcc ? NULL : start;
}

/* "CMake Error at FILE:LINE (command):", and then the message, indented. */
static gt_cause cmake_error(gt_arena *arena, const char *log)
{
    static const char lead[] = "CMake Error at ";
    const char *start = find_cmake_error(log);
    if (!start)
        return (gt_cause){0};
    gt_cause cause = {0};
    gt_strings lines = gt_strings_split(arena, start, "\n"), words = {0};
    const char *first = lines.items[0], *colon = strchr(first, ':');
    if (gt_text_starts_with(first, lead) && colon) {
        cause.file =
            gt_arena_strndup(arena, first + strlen(lead), (size_t)(colon - first) - strlen(lead));
        cause.line = (int)(strtol(colon + 1, NULL, 10) & INT32_MAX);
    }
    if (!gt_text_ends_with(first, ":"))
        gt_strings_add(arena, &words, first);
    for (uint32_t i = 1; i < lines.count && i < 12 && *lines.items[i] == ' '; i++)
        gt_strings_add(arena, &words, gt_text_trim(arena, lines.items[i]));
    cause.message = words.count ? gt_strings_join(arena, words, " ") : first;
    return cause;
}

/* A compiler's, or else Make's own: "Makefile:12: *** no such thing.  Stop." */
static gt_cause first_error(gt_arena *arena, const char *log)
{
    gt_cause cause = gt_diagnose_first_error(arena, log);
    /* Without a recognised error, that is the last line, where Make only names its directory. */
    if (!cause.message || !gt_text_starts_with(cause.message, "make"))
        return cause;
    gt_strings lines = gt_strings_split(arena, log, "\n");
    for (uint32_t i = 0; i < lines.count; i++) {
        if (!strstr(lines.items[i], ": *** "))
            continue;
        bool is_of_a_command = strstr(lines.items[i], ": *** [") && i > 0;
        return (gt_cause){.message = lines.items[i - is_of_a_command]};
    }
    return cause;
}

/* The build for `cpu` has no toolkit. */
static bool lacks_toolkit(const char *log)
{
    static const char *const signs[] = {
        "No CMAKE_CUDA_COMPILER could be found",
        "Failed to find nvcc",
        "in environment variable CUDACXX",
        "CMAKE_DISABLE_FIND_PACKAGE_CUDA",
        "The CMAKE_CUDA_COMPILER:",
        "nvcc: No such file",
        "nvcc: not found",
        "nvcc: command not found",
        "nvcc: Command not found",
        "nvcc not found",
        "CUDA_HOME environment variable is not set",
    };
    for (size_t i = 0; i < GT_COUNT(signs); i++) {
        if (strstr(log, signs[i]))
            return true;
    }
    return false;
}

static bool was_meant_for_cpu(const gt_unit *unit)
{
    bool meant = unit->settings->devices || unit->settings->cmake.cpu.count;
    GT_EACH(const gt_settings_block, block, unit->target->settings.blocks)
        meant |= strcmp(block->name, "cpu") == 0;
    return meant;
}

static const char *hint_for(const gt_unit *unit, const char *log)
{
    if (unit->kind == GT_CPU && !unit->inputs && lacks_toolkit(log))
        return "the build for cpu has no CUDA toolkit: turn CUDA off for it, or leave cpu out of "
               "'devices'";
    if (unit->kind == GT_SIM && strstr(log, "'--sim-checks'"))
        return "the build calls NVIDIA's nvcc by its path: have it call the nvcc on PATH, as with "
               "make NVCC=nvcc";
    return gt_diagnose_toolchain(log).hint;
}

static const char *const unsupported[] = {"sim-unsupported: ", NULL};

/* As sim/python prints it, with the hint on the next line. */
static gt_cause find_cpu_only_framework(gt_arena *arena, const char *log)
{
    static const char hint[] = "  hint: ";
    const char *lead = gt_format(arena, "error: %s: ", GT_CAUSE_FRAMEWORK_CPU_ONLY);
    const char *found = strstr(log, lead);
    gt_strings lines = gt_strings_split(arena, found ? found + strlen(lead) : "", "\n");
    const char *remedy = lines.count > 1 ? strstr(lines.items[1], hint) : NULL;
    return remedy ? (gt_cause){GT_CAUSE_FRAMEWORK_CPU_ONLY, lines.items[0],
                               .hint = remedy + strlen(hint)}
                  : (gt_cause){0};
}

/* Why the build could not have worked on this device; no id if it should have. Such a reason covers
 * only the files that it is about: `*log` is moved on to any other file's error. */
static gt_cause find_excuse(gt_arena *arena, const gt_unit *unit, const char **log)
{
    static const char *const missing_header[] = {"No such file or directory", "file not found",
                                                 NULL};
    gt_cause cause = unit->kind == GT_SIM ? gt_diagnose_unsupported(arena, *log) : (gt_cause){0};
    if (unit->kind == GT_CPU && !unit->inputs && !was_meant_for_cpu(unit) && lacks_toolkit(*log))
        cause = (gt_cause){GT_CAUSE_NOT_RUN, "its build needs CUDA, which cpu does not have",
                           .hint = "turn CUDA off for cpu, or set 'devices: [sim, cuda]'"};
    const char *const *signs = unit->kind == GT_SIM ? unsupported : missing_header;
    const char *other = cause.id ? gt_diagnose_other_error(arena, *log, signs) : NULL;
    *log = other ? other : *log;
    return other ? (gt_cause){0} : cause;
}

void gt_failure_settle(gt_arena *arena, gt_job *job, const char *log)
{
    const gt_unit *unit = job->unit;
    gt_cause cause = unit->kind == GT_SIM ? find_cpu_only_framework(arena, log) : (gt_cause){0};
    if (!cause.id)
        cause = find_excuse(arena, unit, &log);
    if (cause.id) {
        gt_job_settle(arena, job, GT_SKIPPED, cause);
        return;
    }
    cause = cmake_error(arena, log);
    /* CMake names the place of an error from its source folder. */
    if (cause.file && gt_unit_is_cmake(unit))
        cause.file =
            gt_path_join(arena, gt_cmake_source(arena, &unit->settings->cmake), cause.file);
    if (!cause.message)
        cause = first_error(arena, log);
    cause.id = GT_CAUSE_BUILD_FAILED;
    cause.hint = hint_for(unit, log);
    if (!cause.message)
        cause.message = "the compiler failed without a message";
    gt_job_settle(arena, job, GT_ERROR, cause)->output = log;
}

/* The start of the line that is `lines` before the one that holds `at`. */
static const char *start_of_earlier_line(const char *text, const char *at, int lines)
{
    for (; at > text; at--) {
        if (at[-1] == '\n' && lines-- == 0)
            break;
    }
    return at;
}

/* The lines that say which source has included a header belong to its error. */
static const char *start_of_includers(const char *text, const char *at)
{
    while (at > text) {
        const char *earlier = start_of_earlier_line(text, at - 1, 0);
        if (!gt_text_starts_with(earlier, "In file included from ") &&
            !gt_text_starts_with(earlier + strspn(earlier, " "), "from "))
            break;
        at = earlier;
    }
    return at;
}

const char *gt_failure_excerpt(gt_arena *arena, const char *log)
{
    gt_arena *scratch = gt_arena_open();
    const char *text = gt_utf8_cleaned(scratch, log ? log : "");
    const char *other =
        strstr(text, *unsupported) ? gt_diagnose_other_error(scratch, text, unsupported) : NULL;
    text = other && strstr(text, *unsupported) < other ? other : text;
    const char *start = find_cmake_error(text);
    const char *message = start ? NULL : first_error(scratch, text).message;
    const char *error = message ? strstr(text, message) : NULL;
    start = start ? start : error ? start_of_earlier_line(text, error, LINES_BEFORE_ERROR) : text;
    start = error ? start_of_includers(text, start) : start;
    /* A compiler's command line can be longer than all that is kept. */
    start = error && error - start > EXCERPT / 2 ? start_of_earlier_line(text, error, 0) : start;
    const char *excerpt = gt_arena_strndup(arena, start, gt_utf8_prefix(start, EXCERPT));
    gt_arena_close(scratch);
    return excerpt;
}

static bool is_ninjas_own(const char *line)
{
    return gt_text_starts_with(line, GT_NINJA_STATUS_LEAD) || gt_text_starts_with(line, "ninja: ");
}

gt_failed_steps gt_failure_steps(gt_arena *arena, const char *log)
{
    static const char lead[] = "FAILED: ";
    gt_failed_steps steps = {0};
    gt_strings lines = gt_strings_split(arena, log, "\r\n");
    for (uint32_t i = 0; i < lines.count; i++) {
        if (gt_text_starts_with(lines.items[i], "ninja: error: "))
            return (gt_failed_steps){0};
        if (!gt_text_starts_with(lines.items[i], lead))
            continue;
        /* Names are not quoted, so the whole line may be one. The next line is the command. */
        const char *names = gt_text_trim(arena, lines.items[i++] + strlen(lead));
        if (gt_text_starts_with(names, "[code=") && strchr(names, ' '))
            names = strchr(names, ' ') + 1;
        gt_failed_step step = {.outputs = gt_strings_split(arena, names, " ")};
        gt_strings_add(arena, &step.outputs, names);
        gt_buffer text = {0};
        while (i + 1 < lines.count && !is_ninjas_own(lines.items[i + 1]))
            gt_buffer_printf(&text, "%s\n", lines.items[++i]);
        if (!text.length)
            gt_buffer_printf(&text, "cannot make %s\n", names);
        step.log = gt_failure_excerpt(arena, gt_buffer_text(&text));
        gt_buffer_close(&text);
        GT_PUSH(arena, &steps, step);
    }
    return steps;
}
