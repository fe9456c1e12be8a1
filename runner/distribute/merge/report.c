#include "merge/report.h"

#include "base/path.h"
#include "base/text.h"
#include "base/units.h"
#include "platform/fs.h"
#include "results/accepted.h"

#include <jansson.h>
#include <limits.h>
#include <math.h>
#include <string.h>

/* Counts are kept by line number, so a few bytes of a damaged file could ask for any memory. */
enum { MAX_LINES = 2 * GT_LAST_LINE };

typedef struct {
    gt_arena *arena;
    const char *path;
    gt_results *results;
    const char *place; /* the list being read, or NULL */
    size_t index;
    int64_t lines;
    gt_error *err;
    bool failed;
} reader;

static void refuse(reader *r, const char *key, const char *expected)
{
    if (!r->failed)
        gt_error_set(r->err, (gt_location){.file = r->path}, "'%s%s' is not %s",
                     r->place ? gt_format(r->arena, "%s[%zu].", r->place, r->index) : "", key,
                     expected);
    r->failed = true;
}

/* NULL if it is absent or null. One of another type is refused. */
static const json_t *member(reader *r, const json_t *object, const char *key, json_type type,
                            const char *expected)
{
    const json_t *value = json_object_get(object, key);
    if (!value || json_is_null(value))
        return NULL;
    if (json_typeof(value) == type || (type == JSON_REAL && json_is_integer(value)) ||
        (type == JSON_TRUE && json_is_false(value)))
        return value;
    refuse(r, key, expected);
    return NULL;
}

static const char *text(reader *r, const json_t *object, const char *key)
{
    return gt_arena_strdup(r->arena,
                           json_string_value(member(r, object, key, JSON_STRING, "text")));
}

static const char *text_or(reader *r, const json_t *object, const char *key, const char *fallback)
{
    const char *value = text(r, object, key);
    if (!value && !fallback)
        refuse(r, key, "given");
    return value ? value : fallback ? fallback : "";
}

static bool flag(reader *r, const json_t *object, const char *key)
{
    return json_is_true(member(r, object, key, JSON_TRUE, "true or false"));
}

static double amount(reader *r, const json_t *object, const char *key, double most)
{
    double value = json_number_value(member(r, object, key, JSON_REAL, "a number"));
    if (value >= 0 && value <= most)
        return value;
    refuse(r, key, "in its range");
    return 0;
}

static int count(reader *r, const json_t *object, const char *key)
{
    return (int)amount(r, object, key, INT_MAX);
}

static const json_t *list(reader *r, const json_t *object, const char *key)
{
    return member(r, object, key, JSON_ARRAY, "a list");
}

static const json_t *mapping(reader *r, const json_t *object, const char *key)
{
    return member(r, object, key, JSON_OBJECT, "an object");
}

static gt_strings texts(reader *r, const json_t *object, const char *key)
{
    gt_strings all = {0};
    const json_t *items = list(r, object, key), *item;
    size_t i;
    json_array_foreach(items, i, item) {
        if (json_is_string(item))
            gt_strings_add(r->arena, &all, gt_arena_strdup(r->arena, json_string_value(item)));
        else
            refuse(r, key, "a list of texts");
    }
    return all;
}

static void read_each(reader *r, const json_t *object, const char *key,
                      void (*read)(reader *, const json_t *))
{
    const json_t *items = list(r, object, key);
    r->place = key;
    for (r->index = 0; r->index < json_array_size(items) && !r->failed; r->index++)
        read(r, json_array_get(items, r->index));
    r->place = NULL;
}

/* It becomes the name of a folder. */
static const char *device_id(reader *r, const json_t *object, const char *key)
{
    const char *id = text_or(r, object, key, NULL);
    if (!*id || id[strspn(id, "abcdefghijklmnopqrstuvwxyz0123456789:")])
        refuse(r, key, "the id of a device");
    return id;
}

static const char *platform_of(reader *r, const json_t *object)
{
    return text_or(r, object, "platform", r->results->platform);
}

static gt_cause read_cause(reader *r, const json_t *object, bool needs_id)
{
    gt_cause cause = {text(r, object, "cause"), text(r, object, "message"), text(r, object, "hint"),
                      text(r, object, "file"), count(r, object, "line")};
    cause.id = cause.id || !needs_id ? cause.id : "unknown";
    return cause;
}

/* JSON has no infinity, which is written as null. */
static double difference(reader *r, const json_t *object, const char *key)
{
    const json_t *value = member(r, object, key, JSON_REAL, "a number");
    return value ? json_number_value(value) : HUGE_VAL;
}

static gt_status read_status(reader *r, const json_t *object)
{
    gt_status status = gt_status_parse(text(r, object, "status"));
    if (status != GT_STATUSES)
        return status;
    refuse(r, "status", "passed, failed, error or skipped");
    return GT_ERROR;
}

static const gt_site *read_site(reader *r, const json_t *object)
{
    if (!object)
        return NULL;
    gt_site *site = gt_arena_alloc(r->arena, sizeof *site);
    *site = (gt_site){
        text(r, object, "kernel"),      text(r, object, "code"),
        text(r, object, "other_file"),  text(r, object, "other_code"),
        count(r, object, "other_line"), flag(r, object, "stops_device"),
        text(r, object, "context"),     .other_context = text(r, object, "other_context")};
    gt_strings ways = texts(r, object, "how");
    for (int way = 0; way < GT_WAY_COUNT; way++)
        site->ways |= (gt_ways)gt_strings_contain(ways, gt_way_names[way]) << way;
    return site;
}

static gt_finding read_finding(reader *r, const json_t *object)
{
    return (gt_finding){read_cause(r, object, true),
                        gt_text_equal(text(r, object, "severity"), "error"),
                        read_site(r, mapping(r, object, "site"))};
}

static gt_findings read_findings(reader *r, const json_t *object, const char *key)
{
    gt_findings findings = {0};
    const json_t *items = list(r, object, key), *item;
    size_t i;
    json_array_foreach(items, i, item)
        GT_PUSH(r->arena, &findings, read_finding(r, item));
    return findings;
}

static void read_acceptance(reader *r, const json_t *object)
{
    gt_acceptance *entry = gt_arena_alloc(r->arena, sizeof *entry);
    const char *state = text(r, object, "state");
    *entry = (gt_acceptance){read_finding(r, object),
                             device_id(r, object, "device"),
                             gt_engine_parse(text(r, object, "engine")),
                             texts(r, object, "cases"),
                             flag(r, object, "unchecked")       ? GT_TRIED_UNCHECKED
                             : flag(r, object, "all_cases_ran") ? GT_TRIED_ALL
                                                                : GT_TRIED_SOME,
                             gt_text_equal(state, "seen"),
                             gt_text_equal(state, "gone")};
    if (!entry->finding.site)
        refuse(r, "site", "given");
    GT_PUSH(r->arena, &r->results->acceptances, entry);
}

static void read_case(reader *r, const json_t *object)
{
    gt_case *result = gt_arena_alloc(r->arena, sizeof *result);
    result->target = text_or(r, object, "target", NULL);
    result->name = text_or(r, object, "name", NULL);
    result->device = device_id(r, object, "device");
    result->platform = platform_of(r, object);
    result->status = read_status(r, object);
    result->cause = read_cause(r, object, result->status != GT_PASSED);
    result->output = text(r, object, "output");
    result->seconds = amount(r, object, "seconds", GT_LONGEST_RUN);
    result->launches =
        json_is_number(json_object_get(object, "launches")) ? count(r, object, "launches") : -1;
    result->work = (int64_t)amount(r, object, "work", 0x1p62);
    result->change = gt_change_parse(text(r, object, "change"));
    result->change_detail = text(r, object, "change_detail");
    result->engine = gt_engine_parse(text(r, object, "engine"));
    result->engine_reason = text(r, object, "engine_reason");
    result->flaky = flag(r, object, "flaky");
    result->is_whole_target = flag(r, object, "whole_target");
    result->is_selectable = flag(r, object, "selectable");
    result->is_idle = flag(r, object, "idle");
    result->is_explained = flag(r, object, "explained");

    const json_t *error = mapping(r, object, "max_error");
    if (error) {
        gt_accuracy *accuracy = gt_arena_alloc(r->arena, sizeof *accuracy);
        *accuracy = (gt_accuracy){difference(r, error, "abs"), difference(r, error, "ulp")};
        result->accuracy = accuracy;
    }
    result->findings = read_findings(r, object, "findings");
    result->accepted = read_findings(r, object, "accepted");
    if (!gt_case_is_gap(result))
        GT_PUSH(r->arena, &r->results->cases, result);
}

static void read_device(reader *r, const json_t *object)
{
    gt_device device = {device_id(r, object, "id"), text(r, object, "name"),
                        .platform = platform_of(r, object)};
    const char *arch = text(r, object, "arch");
    char variant;
    if (arch && !gt_parse_arch(arch, &device.arch, &variant))
        device.arch = 0;
    if (!flag(r, object, "available"))
        device.absence = read_cause(r, object, true);
    GT_PUSH(r->arena, &r->results->devices, device);
}

static void read_fact(reader *r, const json_t *object)
{
    gt_machine_info fact = {text_or(r, object, "name", NULL), text_or(r, object, "value", NULL),
                            platform_of(r, object)};
    GT_PUSH(r->arena, &r->results->machine, fact);
}

static void read_origin(reader *r, const json_t *object)
{
    const json_t *shard = mapping(r, object, "shard");
    gt_origin origin = {
        .platform = text_or(r, object, "platform", NULL),
        .shard = {count(r, shard, "index"), count(r, shard, "count"),
                  text_or(r, shard, "split", "")},
        .requirements = {texts(r, object, "require"), flag(r, object, "only_checks")},
        .names = texts(r, object, "names"),
        .seed = json_integer_value(member(r, object, "seed", JSON_INTEGER, "a whole number")),
        .seconds = amount(r, object, "seconds", GT_LONGEST_RUN),
        .interrupted = flag(r, object, "interrupted"),
        .aborted = flag(r, object, "aborted"),
        .partial = text(r, object, "partial"),
        .unaffected = text(r, object, "unaffected"),
        .changed_partial = text(r, object, "changed_partial"),
        .coverage_problem = text(r, object, "coverage_problem"),
    };
    if (shard && (!origin.shard.index || origin.shard.index > origin.shard.count ||
                  origin.shard.count > GT_MAX_SHARDS))
        refuse(r, "shard", "an index from 1 to its count");
    if (!r->results->coverage.changed.since && !origin.changed_partial)
        origin.changed_partial = "it ran without --since";
    GT_PUSH(r->arena, &r->results->origins, origin);
}

/* 0 if it is refused. */
static uint32_t line_number(reader *r, const json_t *value, const char *key)
{
    json_int_t line = json_integer_value(value);
    if (line > 0 && line <= GT_LAST_LINE)
        return (uint32_t)line;
    refuse(r, key, "a list of lines");
    return 0;
}

static void read_counts(reader *r, const json_t *object)
{
    gt_line_counts *counts =
        gt_coverage_device(r->arena, &r->results->coverage, device_id(r, object, "device"));
    const char *path = text_or(r, object, "path", NULL);
    const json_t *lines = list(r, object, "lines");
    uint32_t last = 0;
    for (size_t i = 0; i < json_array_size(lines) && !r->failed; i++) {
        const json_t *pair = json_array_get(lines, i), *hits = json_array_get(pair, 1);
        uint32_t line = line_number(r, json_array_get(pair, 0), "lines");
        last = line > last ? line : last;
        if (!json_is_integer(hits) || json_integer_value(hits) < 0 || r->lines + last > MAX_LINES)
            refuse(r, "lines", "a list of lines, each with its count");
        else
            gt_line_counts_add(r->arena, counts, path, line, json_integer_value(hits));
    }
    r->lines += last;
}

static void read_changed_file(reader *r, const json_t *object)
{
    gt_changed_file file = {.path = text_or(r, object, "path", NULL)};
    const json_t *missed = list(r, object, "missed"), *ran = list(r, object, "ran"), *line;
    size_t i;
    json_array_foreach(missed, i, line)
        GT_PUSH(r->arena, &file.missed, line_number(r, line, "missed"));
    json_array_foreach(ran, i, line)
        GT_PUSH(r->arena, &file.ran, line_number(r, line, "ran"));
    GT_PUSH(r->arena, &r->results->coverage.changed.files, file);
}

static void read_unreached(reader *r, const json_t *object)
{
    GT_PUSH(r->arena, &r->results->coverage.changed.unreached,
            (gt_changed_kernel){
                text_or(r, object, "file", NULL), text_or(r, object, "kernel", NULL),
                (uint32_t)count(r, object, "line"), (uint32_t)count(r, object, "last_line")});
}

static void read_coverage(reader *r, const json_t *top)
{
    const json_t *object = mapping(r, top, "coverage"), *changed = mapping(r, object, "changed");
    gt_coverage *coverage = &r->results->coverage;
    coverage->has_min = json_is_number(json_object_get(object, "min"));
    coverage->min = amount(r, object, "min", 100);
    coverage->unmeasured = texts(r, object, "unmeasured");
    coverage->missing_kernels = texts(r, object, "missing_kernels");
    coverage->changed = (gt_changed_coverage){
        .since = text(r, changed, "since"),
        .base = text(r, changed, "base"),
        .unmeasured = texts(r, changed, "unmeasured"),
        .has_min = json_is_number(json_object_get(changed, "min")),
        .min = amount(r, changed, "min", 100),
    };
    read_each(r, changed, "files", read_changed_file);
    read_each(r, changed, "unreached", read_unreached);
    read_each(r, top, "line_counts", read_counts);
}

static void read_git(reader *r, const json_t *object)
{
    if (!object)
        return;
    gt_git_state *git = gt_arena_alloc(r->arena, sizeof *git);
    *git = (gt_git_state){text(r, object, "commit"), text(r, object, "branch"),
                          flag(r, object, "dirty")};
    r->results->git = git;
}

static bool read_results(reader *r, const json_t *top)
{
    json_int_t format = json_integer_value(json_object_get(top, "format"));
    if (format > GT_RESULTS_FORMAT) {
        gt_error_set(r->err, (gt_location){.file = r->path},
                     "it is in format %lld, and this gputest reads format %d", (long long)format,
                     GT_RESULTS_FORMAT);
        return GT_HINT(r->err, "use the newest gputest that wrote any of the reports");
    }
    if (format < 1 || !json_is_array(json_object_get(top, "cases")))
        return GT_FAIL(r->err, (gt_location){.file = r->path}, "it is not a gputest report");
    gt_results *results = r->results;
    results->platform = text_or(r, top, "platform", NULL);
    results->rerun = text_or(r, top, "rerun", "gputest run");
    results->rerun_is_one_target = flag(r, top, "rerun_is_one_target");
    results->expected = texts(r, top, "expect");
    const json_t *baseline = mapping(r, top, "baseline");
    results->baseline = (gt_baseline){text(r, baseline, "dir"), text(r, baseline, "commit"),
                                      .gone = texts(r, baseline, "gone")};
    read_git(r, mapping(r, top, "git"));
    read_coverage(r, top);
    read_each(r, top, "runs", read_origin);
    if (!results->origins.count)
        read_origin(r, top);
    read_each(r, top, "machine", read_fact);
    read_each(r, top, "devices", read_device);
    read_each(r, top, "cases", read_case);
    read_each(r, top, "accepted", read_acceptance);
    return !r->failed;
}

static json_t *load(const char *path, gt_error *err)
{
    gt_buffer bytes = {0};
    json_error_t why;
    json_t *document = NULL;
    if (!gt_fs_is_file(path))
        gt_error_set(err, GT_NOWHERE, "'%s' is not a file", path);
    else if (gt_fs_read(path, INT_MAX, &bytes, err) &&
             !(document = json_loadb(gt_buffer_text(&bytes), bytes.length, 0, &why)))
        gt_error_set(err, (gt_location){path, why.line, why.column}, "it is not valid JSON: %s",
                     why.text);
    gt_buffer_close(&bytes);
    return document;
}

/* Without the file, the pages just show no source text. */
static bool read_sources(gt_arena *arena, gt_report *report, gt_error *err)
{
    const char *path = gt_path_join(arena, report->dir, "sources.json"), *name;
    if (gt_fs_stat(path).kind == GT_FS_MISSING)
        return true;
    json_t *document = load(path, err), *value;
    bool ok = document != NULL;
    json_object_foreach(document, name, value) {
        if (json_is_string(value))
            gt_map_put(arena, &report->sources, gt_arena_strdup(arena, name),
                       gt_arena_strdup(arena, json_string_value(value)));
    }
    json_decref(document);
    return ok;
}

gt_report *gt_report_read_results(gt_arena *arena, const char *dir, const char *file, gt_error *err)
{
    gt_report *report = gt_arena_alloc(arena, sizeof *report);
    report->dir = dir;
    reader r = {arena, gt_path_join(arena, dir, file), &report->results, .err = err};
    json_t *document = load(r.path, err);
    bool ok = document && read_results(&r, document);
    json_decref(document);
    return ok ? report : NULL;
}

gt_report *gt_report_read(gt_arena *arena, const char *dir, gt_error *err)
{
    gt_report *report = gt_report_read_results(arena, dir, "results.json", err);
    return report && read_sources(arena, report, err) ? report : NULL;
}
