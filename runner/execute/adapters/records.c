#include "adapters/transcript.h"
#include "base/text.h"
#include "base/utf8.h"
#include "platform/fs.h"
#include "protocol/record_file.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FINDINGS = 1000, MAX_KERNEL_FILES = 64 };

typedef struct {
    gt_arena *arena;
    gt_transcript *transcript;
    gt_attempt *current;
    const json_t *record;
    size_t line;
} reader;

static const char *text(const reader *r, const char *key)
{
    return gt_arena_strdup(r->arena, json_string_value(json_object_get(r->record, key)));
}

static int64_t number(const reader *r, const char *key)
{
    return json_integer_value(json_object_get(r->record, key));
}

static gt_cause detail(const reader *r)
{
    return (gt_cause){text(r, "cause"), text(r, "message"), text(r, "hint"), text(r, "file"),
                      (int)number(r, "line")};
}

static bool add_name(reader *r, gt_strings *names)
{
    const char *name = text(r, "name");
    if (name)
        gt_strings_add(r->arena, names, name);
    return name != NULL;
}

static bool read_case(reader *r)
{
    return add_name(r, &r->transcript->declared);
}

static bool read_omit(reader *r)
{
    return add_name(r, &r->transcript->omitted);
}

static bool read_begin(reader *r)
{
    gt_attempt *attempt = gt_arena_alloc(r->arena, sizeof *attempt);
    *attempt = (gt_attempt){text(r, "name"), text(r, "file"), (int)number(r, "line"),
                            .begun_us = number(r, "us")};
    if (!attempt->name)
        return false;
    GT_PUSH(r->arena, &r->transcript->attempts, attempt);
    r->current = attempt;
    return true;
}

static bool read_end(reader *r)
{
    gt_attempt *attempt = r->current;
    gt_status status = gt_status_parse(text(r, "status"));
    if (status == GT_STATUSES || attempt == &r->transcript->outside)
        return false;

    gt_cause cause = detail(r);
    if (!cause.id && status == GT_ERROR)
        cause.id = GT_CAUSE_ASSERTION;
    gt_attempt_state(r->arena, attempt, status, cause);
    attempt->exited_as_skip = number(r, "exit") == GT_SKIP_EXIT_STATUS;
    const char *output = text(r, "output");
    attempt->output = output && *output ? output : NULL;
    double seconds = ((double)number(r, "us") - (double)attempt->begun_us) / 1e6;
    attempt->seconds = seconds > 0 && attempt->begun_us ? seconds : 0;
    r->current = &r->transcript->outside;
    return true;
}

static bool read_failure(reader *r)
{
    gt_attempt *attempt = r->current;
    if (!attempt->first_failure.id) {
        attempt->first_failure = gt_attempt_place(attempt, detail(r));
        attempt->first_failure.id = GT_CAUSE_ASSERTION;
    }
    return true;
}

static bool read_expect(reader *r)
{
    r->current->expects_end = true;
    r->current->expected_signal = (int)number(r, "signal");
    r->current->expected_status = (int)number(r, "exit");
    return true;
}

static bool read_launch(reader *r)
{
    int64_t count = json_object_get(r->record, "count") ? number(r, "count") : 1;
    int *launches = &r->current->launches;
    gt_engine engine = gt_engine_parse(json_string_value(json_object_get(r->record, "engine")));
    if (engine > r->current->engine)
        r->current->engine = engine;
    if (engine > r->transcript->engine)
        r->transcript->engine = engine;
    const char *file = json_string_value(json_object_get(r->record, "file"));
    gt_strings *files = &r->transcript->kernel_files;
    if (file && files->count < MAX_KERNEL_FILES && !gt_strings_contain(*files, file))
        gt_strings_add(r->arena, files, text(r, "file"));
    if (count > 0)
        *launches = count < INT32_MAX - *launches ? *launches + (int)count : INT32_MAX;
    return count > 0;
}

static bool read_steps(reader *r)
{
    gt_steps more = {number(r, "count"), number(r, "waiting")};
    if (more.all <= 0 || more.waiting < 0)
        return false;
    r->current->steps = gt_steps_join(r->current->steps, more);
    return true;
}

static bool read_progress(reader *r)
{
    int64_t busy = number(r, "busy");
    if (busy < 0)
        return false;
    gt_sim_progress last = {.us = number(r, "us"),
                            .cpu_us = number(r, "cpu"),
                            .launches = r->current->launches,
                            .is_in_routine = number(r, "routine") != 0,
                            .kernel = text(r, "name"),
                            .file = text(r, "file"),
                            .line = (int)number(r, "line"),
                            .blocks = number(r, "blocks"),
                            .all_blocks = number(r, "of")};
    gt_sim_progress *const both[] = {&r->current->progress, &r->transcript->progress};
    for (size_t i = 0; i < GT_COUNT(both); i++) {
        last.busy_us = gt_steps_add(both[i]->busy_us, busy);
        *both[i] = last;
    }
    r->transcript->stall = (gt_sim_stall){0};
    return true;
}

static bool read_stall(reader *r)
{
    r->transcript->stall = (gt_sim_stall){text(r, "name"), text(r, "file"), (int)number(r, "line")};
    return true;
}

static bool read_context(reader *r)
{
    int64_t device = number(r, "device");
    if (!json_is_integer(json_object_get(r->record, "device")) || device < 0 || device > INT16_MAX)
        return false;
    GT_EACH(const int, known, r->current->contexts) {
        if (*known == device)
            return true;
    }
    GT_PUSH(r->arena, &r->current->contexts, (int)device);
    return true;
}

static bool read_unwatched(reader *r)
{
    if (!r->transcript->witness_error)
        r->transcript->witness_error = text(r, "message");
    return r->transcript->witness_error != NULL;
}

static bool read_unread_skip(reader *r)
{
    if (!r->transcript->unread_skip)
        r->transcript->unread_skip = text(r, "name");
    return r->transcript->unread_skip != NULL;
}

static bool read_fallback(reader *r)
{
    enum { LONGEST_FALLBACK = 4096 };
    const char *message = text(r, "message"), **all = &r->transcript->fallback;
    if (message && !*all)
        *all = message;
    else if (message && strlen(*all) < LONGEST_FALLBACK && !strstr(*all, message))
        *all = gt_format(r->arena, "%s\n%s", *all, message);
    return message != NULL;
}

static bool read_choices(reader *r)
{
    enum { MOST_CHOICES = 16 };
    int64_t count = number(r, "count");
    if (count < 1 || count > MOST_CHOICES || !text(r, "cause"))
        return false;
    if (count > r->current->choices) {
        r->current->choices = (int)count;
        r->current->choice = detail(r);
    }
    return true;
}

static bool read_attend(reader *r)
{
    r->transcript->has_listener = true;
    return true;
}

static bool read_accuracy(reader *r)
{
    const char *absolute = text(r, "abs"), *ulps = text(r, "ulp");
    if (!absolute || !ulps)
        return false;
    gt_accuracy *accuracy = gt_arena_alloc(r->arena, sizeof *accuracy);
    *accuracy = (gt_accuracy){strtod(absolute, NULL), strtod(ulps, NULL)};
    r->current->accuracy = accuracy;
    return true;
}

/* The front ends differ in whether they name a kernel's namespace. */
static const gt_site *read_site(const reader *r)
{
    gt_site *site = gt_arena_alloc(r->arena, sizeof *site);
    *site = (gt_site){text(r, "kernel"), .other_file = text(r, "other_file"),
                      .other_line = (int)number(r, "other_line"),
                      .ways = (gt_ways)number(r, "way") % (1U << GT_WAY_COUNT)};
    const char *colon = site->kernel ? strrchr(site->kernel, ':') : NULL;
    site->kernel = colon ? colon + 1 : site->kernel;
    return site;
}

/* The fault is one of the findings of the last launch that has an error. */
static bool read_fault(reader *r)
{
    gt_facts findings = r->current->facts;
    unsigned step = 0;
    GT_EACH(const gt_fact, finding, findings)
        step = finding->kind == GT_FACT_FINDING ? finding->step : step;
    GT_EACH(gt_fact, finding, findings) {
        if (finding->kind == GT_FACT_FINDING && finding->site && finding->step == step)
            ((gt_site *)finding->site)->stops_device = true;
    }
    return true;
}

static bool read_finding(reader *r)
{
    gt_facts *findings = &r->current->facts;
    bool is_error =
        !gt_text_equal(json_string_value(json_object_get(r->record, "severity")), "warning");
    /* Warnings must not use up the room of the error that fails the case. */
    uint32_t room = (is_error ? 2U : 1U) * MAX_FINDINGS;
    if (findings->count >= room)
        return true;
    gt_cause cause = detail(r);
    /* The last stands for all that are dropped, so it cannot be accepted. */
    bool has_site = number(r, "step") && findings->count + 1 < 2 * MAX_FINDINGS;
    if (cause.id)
        GT_PUSH(r->arena, findings,
                (gt_fact){is_error ? GT_FACT_FINDING : GT_FACT_WARNING, (unsigned)number(r, "step"),
                          cause, has_site ? read_site(r) : NULL});
    return cause.id != NULL;
}

static bool read_repeats(reader *r)
{
    gt_cause repeated = detail(r);
    const char *kernel = read_site(r)->kernel;
    GT_EACH(gt_fact, finding, r->current->facts) {
        gt_cause *cause = &finding->cause;
        if (!gt_text_equal(cause->id, repeated.id) || !gt_text_equal(cause->file, repeated.file) ||
            cause->line != repeated.line || !cause->message ||
            (finding->site && !gt_text_equal(finding->site->kernel, kernel)) ||
            gt_text_ends_with(cause->message, " more like it"))
            continue;
        cause->message = gt_format(r->arena, "%s\nand %lld more like it", cause->message,
                                   (long long)number(r, "count"));
        break;
    }
    return true;
}

static bool read_skip(reader *r)
{
    if (!r->current->skip.id)
        r->current->skip = detail(r);
    return r->current->skip.id != NULL;
}

static bool read_record(reader *r)
{
    static const struct {
        const char *kind;
        bool (*read)(reader *);
    } kinds[] = {
        {"case", read_case},         {"omit", read_omit},
        {"begin", read_begin},       {"end", read_end},
        {"expect", read_expect},     {"launch", read_launch},
        {"finding", read_finding},   {"skip", read_skip},
        {"repeats", read_repeats},   {"accuracy", read_accuracy},
        {"context", read_context},   {"unwatched", read_unwatched},
        {"attend", read_attend},     {"failure", read_failure},
        {"fallback", read_fallback}, {"steps", read_steps},
        {"progress", read_progress}, {"stall", read_stall},
        {"fault", read_fault},       {"unread-skip", read_unread_skip},
        {"choices", read_choices},
    };
    const char *kind = json_string_value(json_object_get(r->record, "kind"));
    if (!kind || number(r, "v") != GT_RECORD_VERSION)
        return false;
    for (size_t i = 0; i < GT_COUNT(kinds); i++) {
        if (strcmp(kinds[i].kind, kind) == 0)
            return kinds[i].read(r);
    }
    return true; /* a kind added later, which is safe to ignore within one version */
}

static bool read_line(void *context, char *line, size_t length)
{
    reader *r = context;
    gt_buffer valid = {0};
    gt_utf8_repair(&valid, line, length);
    json_t *record = json_loadb(valid.data, valid.length, 0, NULL);
    r->record = record;
    r->line++;
    if (!read_record(r) && !r->transcript->outside_failure)
        r->transcript->outside_failure =
            gt_format(r->arena, "line %zu of its record file is not a valid record of version %d",
                      r->line, GT_RECORD_VERSION);
    json_decref(record);
    gt_buffer_close(&valid);
    return true;
}

/* Returns the case that is open at the file's end, or NULL. */
static gt_attempt *read_file(gt_arena *arena, const char *path, gt_transcript *transcript)
{
    reader r = {.arena = arena, .transcript = transcript, .current = &transcript->outside};
    gt_fs_each_line(path, read_line, &r);
    return r.current == &transcript->outside ? NULL : r.current;
}

static gt_strings files_of_workers(gt_arena *arena, const char *path)
{
    gt_strings files = {0};
    for (const char *next; gt_fs_is_file(next = gt_format(arena, "%s.%u", path, files.count));)
        gt_strings_add(arena, &files, next);
    return files;
}

void gt_records_read(gt_arena *arena, const char *path, gt_transcript *transcript)
{
    read_file(arena, path, transcript);
    gt_strings workers = files_of_workers(arena, path);
    GT_EACH(const char *, file, workers) {
        transcript->progress = (gt_sim_progress){0};
        gt_attempt *open = read_file(arena, *file, transcript);
        if (open) {
            open->worker_progress = gt_arena_alloc(arena, sizeof transcript->progress);
            *open->worker_progress = transcript->progress;
        }
    }
}

void gt_records_remove(gt_arena *arena, const char *path)
{
    gt_strings workers = files_of_workers(arena, path);
    GT_EACH(const char *, file, workers)
        remove(*file);
    remove(path);
}
