#include "diagnose/compiler_log.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Reads "FILE:LINE:" (gcc, clang, ld) or "FILE(LINE):" (nvcc, cl) from before `error`. */
static void read_place(gt_arena *arena, const char *line, const char *error, gt_cause *cause)
{
    for (const char *c = line; c < error; c++) {
        if ((*c != ':' && *c != '(') || !isdigit((unsigned char)c[1]))
            continue;
        char *end;
        long number = strtol(c + 1, &end, 10);
        bool closes =
            *c == ':' ? *end == ':' : *end == ',' || (*end == ')' && strspn(end + 1, " :"));
        if (c == line || number > INT32_MAX || !closes)
            continue;
        cause->file = gt_arena_strndup(arena, line, (size_t)(c - line));
        cause->line = (int)number;
        return;
    }
}

gt_cause gt_diagnose_first_error(gt_arena *arena, const char *log)
{
    static const char *const signs[] = {
        "fatal error",
        "error:",
        "error #",
        "error C",
        "error LNK",
        "error D",
        "undefined reference",
        "multiple definition",
        "cannot find",
        "fatal   :",
        "error   :",
    };
    gt_strings lines = gt_strings_split(arena, log, "\n");
    GT_EACH(const char *, line, lines) {
        /* Indented lines quote the source, which may hold any words. */
        for (size_t i = 0; **line != ' ' && i < GT_COUNT(signs); i++) {
            const char *error = strstr(*line, signs[i]);
            if (!error)
                continue;
            gt_cause cause = {0};
            read_place(arena, *line, error, &cause);
            cause.message = cause.file ? error : *line;
            return cause;
        }
    }
    return (gt_cause){.message = lines.count ? lines.items[lines.count - 1] : NULL};
}

gt_cause gt_diagnose_toolchain(const char *log)
{
    static const struct {
        const char *signs[6];
        gt_cause cause;
    } rules[] = {
        {{"unsupported GNU version", "unsupported clang version",
          "unsupported Microsoft Visual Studio version"},
         {.id = GT_CAUSE_HOST_COMPILER_UNSUPPORTED,
          .hint = "set CUDAHOSTCXX to a compiler that this toolkit supports, or use a newer one"}},
        {{"Cannot find compiler 'cl"},
         {.id = GT_CAUSE_HOST_COMPILER_MISSING,
          .hint = "install Visual Studio's Build Tools for C++"}},
        {{"Failed to preprocess host compiler", "Cannot find compiler", "cc1plus'",
          "gcc: No such file", "g++: No such file"},
         {.id = GT_CAUSE_HOST_COMPILER_MISSING, .hint = "install gcc and g++ of one version"}},
        {{"Unsupported gpu architecture"},
         {.id = GT_CAUSE_ARCH_UNSUPPORTED_BY_TOOLKIT,
          .hint = "change 'arch', or use a toolkit that supports it (nvcc --list-gpu-code)"}},
        {{"cuda_runtime.h: No such file", "'cuda_runtime.h' file not found",
          "'cuda_runtime.h': No such file"},
         {.id = GT_CAUSE_CUDA_HEADER_MISSING,
          .hint = "CUDA code belongs in the 'cuda' block; if it is there, the toolkit lacks its "
                  "headers"}},
        {{"cannot find -lcudart", "cannot find -lcudadevrt"},
         {.id = GT_CAUSE_CUDA_LIBRARY_MISSING, .hint = "install the toolkit's runtime libraries"}},
    };
    for (size_t i = 0; i < GT_COUNT(rules); i++) {
        for (const char *const *sign = rules[i].signs; *sign; sign++) {
            if (strstr(log, *sign))
                return rules[i].cause;
        }
    }
    return (gt_cause){0};
}

gt_cause gt_diagnose_unsupported(gt_arena *arena, const char *log)
{
    static const char sign[] = "sim-unsupported: ", inclusion[] = "In file included from ";
    gt_strings lines = gt_strings_split(arena, log, "\n");
    const char *includer = NULL;
    GT_EACH(const char *, line, lines) {
        if (gt_text_starts_with(*line, inclusion)) /* gcc ends it with a comma if more follow */
            includer = gt_format(arena, "%.*s:", (int)(strlen(*line) - sizeof inclusion),
                                 *line + strlen(inclusion));
        const char *found = strstr(*line, sign), *error = strstr(*line, "error");
        if (!found || !error || error > found || **line == ' ')
            continue;
        const char *what = found + strlen(sign);
        bool quoted = found[-1] == '"' && gt_text_ends_with(what, "\"");
        gt_cause cause = {GT_CAUSE_SIM_UNSUPPORTED,
                          .message = gt_arena_strndup(arena, what, strlen(what) - quoted)};
        /* One of our headers refuses itself, and the place to mend is where it was included. */
        if (quoted && includer)
            read_place(arena, includer, includer + strlen(includer), &cause);
        else
            read_place(arena, *line, found, &cause);
        return cause;
    }
    return (gt_cause){0};
}
