/* GoogleTest. A program that was compiled with kernels/frameworks/gtest reports through the record
 * file. Any other is read from what it prints, which unlike its XML outlasts a crash. */
#include "adapters/adapter.h"
#include "base/text.h"
#include "platform/fs.h"
#include "process/environment.h"

#include <stdlib.h>
#include <string.h>

static const char *flags_path(const gt_invocation *invocation)
{
    return gt_format(invocation->arena, "%s.flags", invocation->results);
}

static void prepare(const gt_invocation *invocation, gt_strings *env)
{
    /* Left over in the caller's shell, these would quietly change what runs or what is printed. */
    GT_STRINGS_ADD(invocation->arena, env, "GTEST_FILTER", "TESTBRIDGE_TEST_ONLY",
                   "GTEST_SHARD_INDEX", "GTEST_TOTAL_SHARDS", "GTEST_REPEAT", "GTEST_FAIL_FAST",
                   "GTEST_BRIEF");
    gt_env_set(invocation->arena, env, "GTEST_OUTPUT",
               gt_format(invocation->arena, "xml:%s", invocation->results));
}

/* The filter goes in a file, since one argument holds no more than 128 KiB. */
static bool complete(const gt_invocation *invocation, gt_strings *env, gt_strings *args,
                     gt_error *err)
{
    (void)env;
    gt_arena *arena = invocation->arena;
    if (!invocation->wanted)
        return true;
    if (gt_invocation_is_listing(invocation)) {
        gt_strings_add(arena, args, "--gtest_list_tests");
        return true;
    }
    /* A filter has no escapes, but '?' stands for any character. */
    char *filter = gt_arena_strdup(arena, invocation->wanted);
    for (char *c = filter; *c; c++)
        *c = *c == '\n' ? ':' : strchr(":-*", *c) ? '?' : *c;
    const char *flags = gt_format(arena, "--gtest_filter=%s\n", filter);
    gt_strings_add(arena, args, gt_format(arena, "--gtest_flagfile=%s", flags_path(invocation)));
    return gt_fs_write(flags_path(invocation), flags, strlen(flags), err);
}

typedef struct {
    gt_arena *arena;
    gt_transcript *transcript;
    const char *suite; /* in a listing */
    gt_attempt *current;
    gt_buffer output, message; /* of the current case, or of what lies between two */
    gt_cause place;            /* of the first failure or skip in `output` */
    bool has_begun, has_ended, expects_tests, has_failure;
} reader;

static bool is_disabled(const char *name)
{
    return gt_text_starts_with(name, "DISABLED_") || strstr(name, ".DISABLED_") ||
           strstr(name, "/DISABLED_");
}

/* "Suite." and then "  Test", each perhaps followed by "  # " and its parameter. */
static void read_listed(void *context, const char *line)
{
    reader *r = context;
    const char *comment = strstr(line, "  # ");
    const char *text =
        gt_arena_strndup(r->arena, line, comment ? (size_t)(comment - line) : strlen(line));
    if (!gt_text_starts_with(text, "  ") || text[2] == ' ' || !text[2]) {
        r->suite = gt_text_ends_with(text, ".") && !strchr(text, ' ') ? text : NULL;
    } else if (r->suite && !strstr(text, ": ")) {
        const char *name = gt_format(r->arena, "%s%s", r->suite, text + 2);
        gt_strings_add(r->arena, &r->transcript->declared, name);
        if (is_disabled(name))
            gt_strings_add(r->arena, &r->transcript->omitted, name);
    }
}

static void clear_text(reader *r)
{
    gt_buffer_clear(&r->output);
    gt_buffer_clear(&r->message);
    r->place = (gt_cause){0};
    r->has_failure = false;
}

/* A failure between tests is that of a suite's or an environment's set-up or teardown. */
static void close_gap(reader *r)
{
    if (!r->current && r->has_failure) {
        gt_cause cause = r->place;
        cause.id = GT_CAUSE_FIXTURE_FAILED;
        cause.message = gt_format(r->arena, "failed outside its tests: %s",
                                  gt_text_trim(r->arena, gt_buffer_text(&r->message)));
        gt_facts_add(r->arena, &r->transcript->outside.facts, GT_FACT_FINDING, cause);
    } else if (r->has_failure) { /* the output ends during a test */
        r->current->first_failure =
            (gt_cause){GT_CAUSE_ASSERTION, gt_text_trim(r->arena, gt_buffer_text(&r->message)),
                       NULL, r->place.file, r->place.line};
    }
    clear_text(r);
}

/* `rest` is such as "Suite.Test, where GetParam() = 4 (12 ms)". */
static bool end_case(reader *r, const char *rest, gt_status status)
{
    gt_attempt *result = r->current;
    size_t length = strlen(result->name);
    if (strncmp(rest, result->name, length) != 0 || !strchr(" ,", rest[length]))
        return false;
    const char *time = strrchr(rest + length, '(');
    result->seconds = time ? (double)(strtol(time + 1, NULL, 10) & INT32_MAX) / 1000 : 0;
    const gt_buffer *said = r->message.length ? &r->message : &r->output;
    r->place.message = status == GT_PASSED ? NULL : gt_text_trim(r->arena, gt_buffer_text(said));
    gt_attempt_state(r->arena, result, status, r->place);
    if (status == GT_FAILED)
        result->output = gt_arena_strdup(r->arena, gt_buffer_text(&r->output));
    r->current = NULL;
    clear_text(r);
    return true;
}

/* What a test has printed without a line break comes before the name of the file. */
static size_t glued_length(const char *file)
{
    for (const char *c = file; *c; c++) {
        if (gt_fs_is_file(c))
            return (size_t)(c - file);
    }
    return 0;
}

/* A test's output is what it prints up to its first failure or skip, and its message the rest. */
static void read_text(reader *r, const char *line)
{
    bool is_failure = gt_text_ends_with(line, ": Failure");
    bool is_first =
        is_failure ? !r->has_failure : !r->message.length && gt_text_ends_with(line, ": Skipped");
    r->has_failure |= is_failure;
    if (!is_first) {
        gt_message_add_line(r->message.length ? &r->message : &r->output, line);
        return;
    }
    gt_buffer_clear(&r->message);
    gt_buffer_putc(&r->message, '\n');
    gt_cause_read_place(r->arena, line, &r->place);
    size_t glued = r->place.file ? glued_length(r->place.file) : 0;
    if (glued) {
        gt_buffer_add(&r->output, line, glued);
        r->place.file += glued;
    }
}

/* A mark may follow a test's own unfinished line. */
static const char *after(const char *line, const char *mark)
{
    const char *found = strstr(line, mark);
    return found ? found + strlen(mark) : NULL;
}

static void read_line(void *context, const char *line)
{
    static const char *const ends[GT_STATUSES] = {[GT_PASSED] = "[       OK ] ",
                                                  [GT_FAILED] = "[  FAILED  ] ",
                                                  [GT_SKIPPED] = "[  SKIPPED ] "};
    reader *r = context;
    const char *rest;
    for (gt_status status = 0; r->current && status < GT_STATUSES; status++) {
        if (ends[status] && (rest = after(line, ends[status])) && end_case(r, rest, status))
            return;
    }
    if (!r->current && (rest = after(line, "[ RUN      ] "))) {
        close_gap(r);
        r->current = gt_transcript_add(r->arena, r->transcript, rest);
    } else if (!r->current && (rest = after(line, "[==========] "))) {
        close_gap(r);
        bool begins = gt_text_starts_with(rest, "Running ");
        r->has_begun |= begins;
        r->has_ended = !begins;
        r->expects_tests |= begins && !gt_text_starts_with(rest, "Running 0 ");
    } else if (!r->current && after(line, "[----------] ")) {
        close_gap(r);
    } else {
        read_text(r, line);
    }
}

/* The listener's cases stand, and get what they printed. */
static void add_outputs(gt_transcript *transcript, const gt_transcript *printed)
{
    for (uint32_t i = 0; i < transcript->attempts.count && i < printed->attempts.count; i++) {
        gt_attempt *result = transcript->attempts.items[i];
        if (gt_text_equal(result->name, printed->attempts.items[i]->name))
            result->output = printed->attempts.items[i]->output;
    }
}

static void read_run(gt_invocation *invocation, gt_transcript *transcript)
{
    gt_transcript printed = {0};
    reader r = {.arena = invocation->arena, .transcript = &printed};
    gt_each_clean_line(invocation->output, read_line, &r);
    close_gap(&r);
    gt_buffer_close(&r.output);
    gt_buffer_close(&r.message);
    if (transcript->attempts.count)
        add_outputs(transcript, &printed);
    else if (r.has_begun)
        transcript->attempts = printed.attempts;
    else /* the program has a printer of its own */
        gt_junit_read(invocation->arena, invocation->results, transcript);
    gt_facts_add_all(invocation->arena, &transcript->outside.facts, printed.outside.facts);
    if (r.expects_tests && r.has_ended && !transcript->attempts.count &&
        !invocation->ending.exit.code && !invocation->ending.exit.signal)
        transcript->outside.skip = (gt_cause){GT_CAUSE_SKIPPED_BY_TEST,
                                              .message = "a test environment skipped every test"};
}

static void read(gt_invocation *invocation, gt_transcript *transcript)
{
    remove(flags_path(invocation));
    if (gt_invocation_is_listing(invocation)) {
        reader r = {.arena = invocation->arena, .transcript = transcript};
        if (!invocation->ending.exit.signal && !invocation->ending.timed_out)
            gt_each_clean_line(invocation->output, read_listed, &r);
        if (transcript->declared.count)
            return;
    }
    /* A program that keeps its arguments from GoogleTest runs its tests when asked to list them. */
    read_run(invocation, transcript);
}

const gt_adapter gt_gtest_adapter = {.name = "gtest",
                                     .selects = true,
                                     .confirms = true,
                                     .lists_apart = true,
                                     .output = GT_READS_ALL_OUTPUT,
                                     .prepare = prepare,
                                     .complete = complete,
                                     .read = read};
