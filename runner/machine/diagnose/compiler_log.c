#include "diagnose/compiler_log.h"

#include "base/map.h"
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

/* Has no message unless the line reports an error. */
static gt_cause read_error(gt_arena *arena, const char *line)
{
    static const char *const markers[] = {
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
    gt_cause cause = {0};
    /* Indented lines quote the source, which may hold any words. */
    for (size_t i = 0; *line != ' ' && !cause.message && i < GT_COUNT(markers); i++) {
        const char *error = strstr(line, markers[i]);
        if (error) {
            read_place(arena, line, error, &cause);
            cause.message = cause.file ? error : line;
        }
    }
    return cause;
}

gt_cause gt_diagnose_first_error(gt_arena *arena, const char *log)
{
    gt_strings lines = gt_strings_split(arena, log, "\n");
    GT_EACH(const char *, line, lines) {
        gt_cause cause = read_error(arena, *line);
        if (cause.message)
            return cause;
    }
    return (gt_cause){.message = lines.count ? lines.items[lines.count - 1] : NULL};
}

typedef struct {
    const char *start;  /* in the log */
    const char *file;   /* that it is in */
    const char *source; /* that was being compiled, as far as the log shows */
    bool was_included;  /* the log says so just before it */
} placed_error;
typedef GT_LIST(placed_error) placed_errors;

static bool is_source(const char *file)
{
    static const char *const extensions[] = {".c", ".cc", ".cpp", ".cxx", ".cu"};
    for (size_t i = 0; i < GT_COUNT(extensions); i++) {
        if (gt_text_ends_with(file, extensions[i]))
            return true;
    }
    return false;
}

/* The file in gcc's and clang's "In file included from FILE:LINE", or NULL. */
static const char *read_includer(gt_arena *arena, const char *line)
{
    const char *from = strstr(line, " from ");
    if (!from ||
        (!gt_text_starts_with(line, "In file included") && from + 1 != line + strspn(line, " ")))
        return NULL;
    gt_cause place = {0};
    const char *text = gt_text_replace(arena, from + strlen(" from "), ",", ":");
    read_place(arena, text, text + strlen(text), &place);
    return place.file;
}

static bool has_any(const char *line, const char *const *markers)
{
    while (*markers && !strstr(line, *markers))
        markers++;
    return *markers != NULL;
}

const char *gt_diagnose_other_error(gt_arena *arena, const char *log, const char *const *markers)
{
    placed_errors errors = {0};
    gt_map lacking = {0};
    const char *source = "";
    bool was_included = false;
    for (const char *start = log, *end; *start; start = end + (*end != '\0')) {
        end = start + strcspn(start, "\n");
        const char *line = gt_arena_strndup(arena, start, (size_t)(end - start));
        const char *includer = read_includer(arena, line);
        gt_cause error = read_error(arena, line);
        source = includer && is_source(includer)       ? includer
                 : error.file && is_source(error.file) ? error.file
                                                       : source;
        was_included |= includer != NULL;
        if (!error.file)
            continue;
        if (has_any(line, markers))
            gt_map_put(arena, &lacking, error.file, error.file);
        GT_PUSH(arena, &errors, (placed_error){start, error.file, source, was_included});
        was_included = false;
    }
    GT_EACH(const placed_error, error, errors) {
        if (gt_map_get(&lacking, error->file) && error->was_included)
            gt_map_put(arena, &lacking, error->source, error->source);
    }
    GT_EACH(const placed_error, error, errors) {
        if (!gt_map_get(&lacking, error->file) && !gt_map_get(&lacking, error->source))
            return error->start;
    }
    return NULL;
}

gt_cause gt_diagnose_toolchain(const char *log)
{
    static const struct {
        const char *markers[6];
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
        for (const char *const *indicator = rules[i].markers; *indicator; indicator++) {
            if (strstr(log, *indicator))
                return rules[i].cause;
        }
    }
    return (gt_cause){0};
}

gt_cause gt_diagnose_unsupported(gt_arena *arena, const char *log)
{
    static const char indicator[] = "sim-unsupported: ", inclusion[] = "In file included from ";
    gt_strings lines = gt_strings_split(arena, log, "\n");
    const char *includer = NULL;
    GT_EACH(const char *, line, lines) {
        if (gt_text_starts_with(*line, inclusion)) /* gcc ends it with a comma if more follow */
            includer = gt_format(arena, "%.*s:", (int)(strlen(*line) - sizeof inclusion),
                                 *line + strlen(inclusion));
        const char *found = strstr(*line, indicator), *error = strstr(*line, "error");
        if (!found || !error || error > found || **line == ' ')
            continue;
        const char *what = found + strlen(indicator);
        bool quoted = found[-1] == '"' && gt_text_ends_with(what, "\"");
        gt_cause cause = {GT_CAUSE_SIM_UNSUPPORTED,
                          .message = gt_arena_strndup(arena, what, strlen(what) - quoted)};
        /* The #error is in one of our headers, so the location to report is its #include. */
        if (quoted && includer)
            read_place(arena, includer, includer + strlen(includer), &cause);
        else
            read_place(arena, *line, found, &cause);
        return cause;
    }
    return (gt_cause){0};
}
