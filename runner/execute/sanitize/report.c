#include "sanitize/report.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"

#include <stdlib.h>
#include <string.h>

#define PREFIX "========= "

enum { LONGEST_LINE = 4096, MAX_LINES = 64, SHOWN_LINES = 5 };

typedef struct {
    gt_finding finding;
    size_t count;
} tally;

struct gt_sanitizer_reader {
    gt_arena *arena, *scratch; /* `scratch` lasts for one entry */
    gt_strings source_dirs;
    gt_buffer line;
    gt_strings entry;       /* a headline, and the indented lines below it */
    gt_cause failed_launch; /* until the program reads the error */
    GT_LIST(tally) tallies;
    const char *tool_error;
    size_t counted, understood; /* errors in the tool's summary, and entries that we could read */
    bool has_summary, is_truncated, missed_cuda, lost_exit_code, program_failed, program_crashed;
};

static const struct kind {
    const char *headline, *detail; /* the start of the one, and a part of the rest or NULL */
    const char *id, *hint;
    bool only_warns;
} kinds[] = {
    {"Invalid ", " is misaligned", GT_CAUSE_MISALIGNED,
     "an access must be aligned to its size: pad the offset, or use narrower accesses", false},
    {"Invalid ", "use-after-free", GT_CAUSE_USE_AFTER_FREE, "free the memory after its last use",
     false},
    {"Use-after-free", NULL, GT_CAUSE_USE_AFTER_FREE, "free the memory after its last use", false},
    {"Use-before-alloc", NULL, GT_CAUSE_USE_AFTER_FREE,
     "order the use after the allocation's stream", false},
    {"Invalid __shared__", NULL, GT_CAUSE_SHARED_OOB, "check the index against the array's size",
     false},
    {"Invalid ", NULL, GT_CAUSE_GLOBAL_OOB,
     "check the index against the size, and that the memory has not been freed", false},
    {"Uninitialized ", NULL, GT_CAUSE_UNINIT_READ,
     "set the memory first: cudaMalloc does not clear it", false},
    {"Error: Race reported", NULL, GT_CAUSE_SHARED_RACE,
     "put a __syncthreads() between the accesses", false},
    {"Warning: Race reported", NULL, GT_CAUSE_SHARED_RACE,
     "put a __syncwarp() between the accesses", false},
    {"Barrier error", NULL, GT_CAUSE_BARRIER_DIVERGENCE,
     "every thread must reach the same barrier: move it out of the condition", false},
    {"Leaked ", NULL, GT_CAUSE_LEAK, "free it with cudaFree", true},
    /* Correct programs copy padding and unused elements, as Thrust does. */
    {"Host API memory access error", "Uninitialized access", GT_CAUSE_UNINIT_READ,
     "set the memory before copying it, if all of it is used", true},
    {"Host API memory access error", NULL, GT_CAUSE_GLOBAL_OOB,
     "check the size of the copy against that of the allocation", true},
};

gt_sanitizer_reader *gt_sanitizer_open(gt_arena *arena, gt_strings source_dirs)
{
    gt_sanitizer_reader *r = gt_arena_alloc(arena, sizeof *r);
    *r = (gt_sanitizer_reader){arena, gt_arena_open(), .source_dirs = source_dirs};
    return r;
}

static const char *find_line(const gt_sanitizer_reader *r, const char *part)
{
    GT_EACH(const char *, line, r->entry) {
        if (strstr(*line, part))
            return *line;
    }
    return NULL;
}

/* Reads the " in FILE:LINE" of a frame. */
static gt_location read_frame(gt_arena *arena, const char *frame)
{
    for (const char *in = strstr(frame, " in "); in; in = strstr(in + 1, " in ")) {
        const char *colon = strchr(in, ':');
        while (colon && (colon[1] < '1' || colon[1] > '9'))
            colon = strchr(colon + 1, ':');
        if (colon)
            return (gt_location){gt_arena_strndup(arena, in + 4, (size_t)(colon - in - 4)),
                                 (int)(strtol(colon + 1, NULL, 10) & INT32_MAX), 0};
    }
    return GT_NOWHERE;
}

/* The innermost frame in one of the user's files, or failing that in any .cu file. */
static gt_location find_place(const gt_sanitizer_reader *r)
{
    gt_location fallback = GT_NOWHERE;
    GT_EACH(const char *, line, r->entry) {
        gt_location at = read_frame(r->scratch, *line);
        for (uint32_t i = 0; at.file && i < r->source_dirs.count; i++) {
            const char *path =
                gt_path_join(r->scratch, r->source_dirs.items[i], gt_path_name(at.file));
            if (gt_fs_is_file(path))
                return (gt_location){path, at.line, 0};
        }
        if (at.file && !fallback.file && gt_text_ends_with(at.file, ".cu"))
            fallback = at;
    }
    return fallback;
}

/* No overrun goes this far: the address was never on the GPU. */
static bool is_far_from_any_allocation(const gt_sanitizer_reader *r)
{
    const char *line = find_line(r, " the nearest allocation ");
    double bytes = 0;
    if (!line || !gt_text_starts_with(line, "and is "))
        return false;
    for (line += strlen("and is "); *line == ',' || (*line >= '0' && *line <= '9'); line++)
        bytes = *line == ',' ? bytes : bytes * 10 + (*line - '0');
    return bytes > 0x1p38;
}

static gt_cause describe(const gt_sanitizer_reader *r, const char *id, const char *hint)
{
    gt_strings shown = {0};
    GT_EACH(const char *, line, r->entry) {
        if (shown.count < SHOWN_LINES && !strstr(*line, "Host Frame") &&
            !gt_text_starts_with(*line, "Saved host") && !gt_text_starts_with(*line, "in /"))
            gt_strings_add(r->scratch, &shown, *line);
    }
    gt_location at = find_place(r);
    return (gt_cause){id, gt_strings_join(r->scratch, shown, "\n"), hint, at.file, at.line};
}

static gt_cause keep(gt_arena *arena, gt_cause cause)
{
    cause.message = gt_arena_strdup(arena, cause.message);
    cause.file = gt_arena_strdup(arena, cause.file);
    return cause;
}

static void add_finding(gt_sanitizer_reader *r, gt_cause cause, bool is_error)
{
    GT_EACH(tally, seen, r->tallies) {
        const gt_cause *known = &seen->finding.cause;
        if (strcmp(known->id, cause.id) == 0 && gt_text_equal(known->file, cause.file) &&
            known->line == cause.line && seen->finding.is_error == is_error) {
            seen->count++;
            return;
        }
    }
    if (r->tallies.count < (uint32_t)GT_SANITIZER_MAX_FINDINGS / (is_error ? 1 : 2))
        GT_PUSH(r->arena, &r->tallies, (tally){{keep(r->arena, cause), is_error, NULL}, 1});
}

/* The tool lists every failed call, including the one that reads a launch's error. Other calls
 * return their error to the program, and a launch that fails after an earlier fault is only a
 * consequence. */
static void read_failed_call(gt_sanitizer_reader *r, const char *headline)
{
    if (strstr(headline, "call to cudaGetLastError") || strstr(headline, "call to cudaPeekAt"))
        r->failed_launch = (gt_cause){0};
    else if (strstr(headline, "call to cudaLaunchKernel") && !r->failed_launch.id &&
             !strstr(headline, "cudaErrorLaunchFailure") && !strstr(headline, "cudaErrorIllegal"))
        r->failed_launch = keep(r->arena, describe(r, GT_CAUSE_UNCHECKED_LAUNCH,
                                                   "call cudaGetLastError() after each launch"));
}

static bool is_tool_error(const char *headline)
{
    return gt_text_starts_with(headline, "Error: ") || gt_text_starts_with(headline, "Fatal") ||
           gt_text_starts_with(headline, "Internal Sanitizer Error");
}

/* Reads what the tool says about the run as a whole. Returns false for any other line. */
static bool read_status(gt_sanitizer_reader *r, const char *headline)
{
    const char *summary = strstr(headline, " SUMMARY: ");
    if (strstr(headline, " were not printed") || strstr(headline, " were skipped")) {
        r->is_truncated = true;
    } else if (summary && !gt_text_starts_with(headline, "LEAK")) {
        r->has_summary = true;
        r->counted += strtoul(summary + strlen(" SUMMARY: "), NULL, 10);
    } else if (strstr(headline, "terminated before first instrumented API call")) {
        r->missed_cuda = true;
    } else if (strstr(headline, "couldn't find exit code")) {
        r->lost_exit_code = true;
    } else if (strstr(headline, "process didn't terminate successfully")) {
        r->program_crashed = true;
    } else if (strstr(headline, "Target application returned an error")) {
        r->program_failed = true;
    } else {
        return false;
    }
    return true;
}

/* Returns false if the entry is no report of an error that we know. */
static bool read_error(gt_sanitizer_reader *r, const char *headline)
{
    for (const struct kind *kind = kinds; kind < kinds + GT_COUNT(kinds); kind++) {
        if (!gt_text_starts_with(headline, kind->headline) ||
            (kind->detail && !find_line(r, kind->detail)))
            continue;
        bool is_host = strcmp(kind->id, GT_CAUSE_GLOBAL_OOB) == 0 && is_far_from_any_allocation(r);
        add_finding(r,
                    is_host ? describe(r, GT_CAUSE_HOST_POINTER,
                                       "pass memory from cudaMalloc to the kernel")
                            : describe(r, kind->id, kind->hint),
                    !kind->only_warns);
        return true;
    }
    if (gt_text_starts_with(headline, "Program hit "))
        read_failed_call(r, headline);
    else if (find_line(r, "by thread (")) /* a fault that has no cause of its own */
        add_finding(r, describe(r, GT_CAUSE_CRASH, NULL), true);
    else /* the driver's own log of a failed call is no more than that call */
        return gt_text_starts_with(headline, "CUDA API Error");
    return true;
}

static void read_entry(gt_sanitizer_reader *r)
{
    const char *headline = r->entry.items[0];
    if (read_error(r, headline))
        r->understood++;
    else if (!read_status(r, headline) && is_tool_error(headline) && !r->tool_error)
        r->tool_error = gt_arena_strdup(r->arena, headline);
}

static void end_entry(gt_sanitizer_reader *r)
{
    if (r->entry.count)
        read_entry(r);
    gt_arena_close(r->scratch);
    r->scratch = gt_arena_open();
    r->entry = (gt_strings){0};
}

static void end_line(gt_sanitizer_reader *r)
{
    const char *text = strstr(gt_buffer_text(&r->line), PREFIX);
    /* The program's own banners, such as pytest's, end as they begin. */
    if (text && !gt_text_ends_with(gt_text_trim(r->scratch, text + strlen(PREFIX)), "===")) {
        text += strlen(PREFIX);
        if (*text != ' ')
            end_entry(r);
        text = gt_text_trim(r->scratch, text);
        if (*text && r->entry.count < MAX_LINES)
            gt_strings_add(r->scratch, &r->entry, text);
    }
    gt_buffer_clear(&r->line);
}

void gt_sanitizer_add(gt_sanitizer_reader *r, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == '\n') {
            end_line(r);
        } else if (r->line.length < LONGEST_LINE) {
            gt_buffer_putc(&r->line, bytes[i] ? bytes[i] : ' ');
        } else if (!strstr(r->line.data, PREFIX)) {
            /* The tool may yet write at the end of the program's unfinished line. */
            gt_buffer_drop(&r->line, LONGEST_LINE - sizeof PREFIX);
            gt_buffer_putc(&r->line, bytes[i] ? bytes[i] : ' ');
        }
    }
}

/* Errors that we did not read may be real ones. That matters unless one has been found anyway. */
static const char *find_tool_error(const gt_sanitizer_reader *r, bool has_error)
{
    if (r->tool_error)
        return r->tool_error;
    if (!r->has_summary)
        return r->missed_cuda ? NULL : "it printed no summary";
    if (has_error)
        return NULL;
    if (r->is_truncated)
        return "it did not print all of its errors";
    if (r->counted > r->understood)
        return "it counted errors of a kind that gputest does not know";
    return r->lost_exit_code ? "it could not tell how the program ended" : NULL;
}

gt_sanitizer_report gt_sanitizer_close(gt_sanitizer_reader *r)
{
    end_line(r);
    end_entry(r);
    if (r->failed_launch.id)
        add_finding(r, r->failed_launch, true);
    gt_arena_close(r->scratch);
    gt_buffer_close(&r->line);

    gt_sanitizer_report report = {.saw_cuda = r->has_summary,
                                  .program_failed = r->program_failed,
                                  .program_crashed = r->program_crashed,
                                  .lost_exit_code = r->lost_exit_code};
    GT_EACH(tally, each, r->tallies) {
        if (each->count > 1)
            each->finding.cause.message = gt_format(r->arena, "%s\nand %zu more like it",
                                                    each->finding.cause.message, each->count - 1);
        GT_PUSH(r->arena, &report.findings, each->finding);
        report.has_error |= each->finding.is_error;
    }
    report.tool_error = find_tool_error(r, report.has_error);
    return report;
}
