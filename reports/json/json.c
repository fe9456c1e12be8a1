/* results.json. It is written a case at a time, so its size costs no memory. */
#include "json/json.h"
#include "base/utf8.h"
#include "results/accepted.h"
#include "results/verdict.h"

#include <string.h>

json_t *gt_json_text(const char *text)
{
    if (!text)
        return NULL;
    gt_buffer clean = {0};
    gt_utf8_clean(&clean, text, strlen(text));
    json_t *string = json_string_nocheck(gt_buffer_text(&clean));
    gt_buffer_close(&clean);
    return string;
}

json_t *gt_json_texts(gt_strings texts)
{
    json_t *array = json_array();
    GT_EACH(const char *, text, texts)
        json_array_append_new(array, gt_json_text(*text));
    return array;
}

void gt_json_write(FILE *out, const char *before, json_t *value)
{
    fputs(before, out);
    if (value)
        json_dumpf(value, out, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
    else
        fputs("null", out);
    json_decref(value);
}

static void set_text(json_t *object, const char *key, const char *text)
{
    if (text)
        json_object_set_new_nocheck(object, key, gt_json_text(text));
}

static void set_texts(json_t *object, const char *key, gt_strings texts)
{
    if (texts.count)
        json_object_set_new_nocheck(object, key, gt_json_texts(texts));
}

static void set_flag(json_t *object, const char *key, bool is_set)
{
    if (is_set)
        json_object_set_new_nocheck(object, key, json_true());
}

static void set_cause(json_t *object, const gt_cause *cause)
{
    set_text(object, "cause", cause->id);
    set_text(object, "message", cause->message);
    set_text(object, "hint", cause->hint);
    set_text(object, "file", cause->file);
    if (cause->file && cause->line > 0)
        json_object_set_new(object, "line", json_integer(cause->line));
}

static json_t *seconds(double value)
{
    return json_real((double)(int64_t)(value * 1e6 + 0.5) / 1e6);
}

static json_t *site_object(const gt_site *site)
{
    json_t *object = json_object();
    set_text(object, "kernel", site->kernel);
    set_text(object, "code", site->code);
    set_text(object, "other_file", site->other_file);
    if (site->other_line > 0)
        json_object_set_new(object, "other_line", json_integer(site->other_line));
    set_text(object, "other_code", site->other_code);
    set_text(object, "context", site->context);
    set_text(object, "other_context", site->other_context);
    gt_arena *arena = gt_arena_open();
    set_texts(object, "how", gt_ways_names(arena, site->ways));
    gt_arena_close(arena);
    set_flag(object, "stops_device", site->stops_device);
    return object;
}

static json_t *finding_object(const gt_finding *finding)
{
    json_t *object = json_pack("{s:s}", "severity", finding->is_error ? "error" : "warning");
    set_cause(object, &finding->cause);
    if (finding->site)
        json_object_set_new(object, "site", site_object(finding->site));
    return object;
}

static json_t *findings_array(gt_findings findings)
{
    json_t *array = json_array();
    GT_EACH(const gt_finding, finding, findings)
        json_array_append_new(array, finding_object(finding));
    return array;
}

static json_t *acceptance_object(const gt_acceptance *entry)
{
    json_t *object = finding_object(&entry->finding);
    set_text(object, "state", entry->was_seen ? "seen" : entry->is_gone ? "gone" : "unknown");
    set_text(object, "device", entry->device);
    set_text(object, "engine", gt_engine_names[entry->engine]);
    set_texts(object, "cases", entry->cases);
    set_flag(object, "unchecked", entry->tried == GT_TRIED_UNCHECKED);
    set_flag(object, "all_cases_ran", entry->tried == GT_TRIED_ALL);
    return object;
}

static json_t *case_object(const gt_case *result)
{
    json_t *object = json_object();
    set_text(object, "target", result->target);
    set_text(object, "name", result->name);
    set_text(object, "device", result->device);
    set_text(object, "platform", result->platform);
    set_text(object, "status", gt_status_names[result->status]);
    json_object_set_new(object, "seconds", seconds(result->seconds));
    set_flag(object, "flaky", result->flaky);
    if (result->launches >= 0)
        json_object_set_new(object, "launches", json_integer(result->launches));
    if (result->work)
        json_object_set_new(object, "work", json_integer(result->work));
    set_text(object, "change", gt_change_names[result->change]);
    set_text(object, "change_detail", result->change_detail);
    set_text(object, "engine", gt_engine_names[result->engine]);
    set_text(object, "engine_reason", result->engine_reason);
    if (result->accuracy)
        json_object_set_new(object, "max_error",
                            json_pack("{s:o?, s:o?}", "abs", json_real(result->accuracy->absolute),
                                      "ulp", json_real(result->accuracy->ulps)));
    set_cause(object, &result->cause);
    json_object_set_new(object, "findings", findings_array(result->findings));
    if (result->accepted.count)
        json_object_set_new(object, "accepted", findings_array(result->accepted));
    set_text(object, "output", result->output);
    set_flag(object, "whole_target", result->is_whole_target);
    set_flag(object, "selectable", result->is_selectable);
    set_flag(object, "idle", result->is_idle);
    set_flag(object, "explained", result->is_explained);
    return object;
}

json_t *gt_json_device(const gt_device *device)
{
    json_t *object = json_pack("{s:s, s:b}", "id", device->id, "available", !device->absence.id);
    set_text(object, "platform", device->platform);
    set_text(object, "name", device->name);
    if (device->arch)
        json_object_set_new(object, "arch", json_sprintf("sm_%d", device->arch));
    set_cause(object, &device->absence);
    return object;
}

static json_t *git_object(const gt_git_state *git)
{
    return git ? json_pack("{s:o?, s:o?, s:b}", "commit", gt_json_text(git->commit), "branch",
                           gt_json_text(git->branch), "dirty", git->dirty)
               : NULL;
}

static json_t *figures(gt_line_totals totals)
{
    return json_pack("{s:o?, s:I, s:I}", "lines",
                     totals.lines ? json_real(gt_line_percent(totals)) : NULL, "covered",
                     (json_int_t)totals.covered, "total", (json_int_t)totals.lines);
}

static json_t *changed_object(const gt_changed_coverage *changed)
{
    json_t *object = figures(changed->totals), *files = json_array();
    set_text(object, "since", changed->since);
    set_text(object, "base", changed->base);
    set_text(object, "gate", gt_gate_names[changed->gate]);
    set_text(object, "reason", changed->gate_reason);
    if (changed->has_min)
        json_object_set_new(object, "min", json_real(changed->min));
    GT_EACH(const gt_changed_file, file, changed->files) {
        json_t *entry = figures(file->totals), *missed = json_array(), *ran = json_array();
        GT_EACH(const uint32_t, line, file->missed)
            json_array_append_new(missed, json_integer(*line));
        GT_EACH(const uint32_t, line, file->ran)
            json_array_append_new(ran, json_integer(*line));
        set_text(entry, "path", file->path);
        json_object_set_new(entry, "missed", missed);
        json_object_set_new(entry, "ran", ran);
        json_array_append_new(files, entry);
    }
    json_object_set_new(object, "files", files);
    json_t *unreached = json_array();
    GT_EACH(const gt_changed_kernel, kernel, changed->unreached)
        json_array_append_new(
            unreached, json_pack("{s:o, s:o, s:i, s:i}", "kernel", gt_json_text(kernel->name),
                                 "file", gt_json_text(kernel->path), "line", (int)kernel->first,
                                 "last_line", (int)kernel->last));
    json_object_set_new(object, "unreached", unreached);
    json_object_set_new(object, "unmeasured", gt_json_texts(changed->unmeasured));
    return object;
}

static json_t *coverage_object(const gt_coverage *coverage)
{
    json_t *object = figures(gt_line_counts_totals(&coverage->merged)), *devices = json_object(),
           *unmeasured = json_array();
    set_text(object, "gate", gt_gate_names[coverage->gate]);
    set_text(object, "reason", coverage->gate_reason);
    set_text(object, "problem", coverage->problem);
    if (coverage->has_min)
        json_object_set_new(object, "min", json_real(coverage->min));
    GT_EACH(gt_line_counts *const, counts, coverage->devices)
        json_object_set_new(devices, (*counts)->device, figures(gt_line_counts_totals(*counts)));
    GT_EACH(const char *const, path, coverage->unmeasured)
        json_array_append_new(unmeasured, gt_json_text(*path));
    json_object_set_new(object, "devices", devices);
    json_object_set_new(object, "unmeasured", unmeasured);
    set_texts(object, "missing_kernels", coverage->missing_kernels);
    if (coverage->changed.since)
        json_object_set_new(object, "changed", changed_object(&coverage->changed));
    return object;
}

static json_t *shard_object(gt_shard shard)
{
    return shard.count ? json_pack("{s:i, s:i, s:o?}", "index", shard.index, "count", shard.count,
                                   "split", gt_json_text(shard.split))
                       : NULL;
}

static json_t *origin_object(gt_origin origin)
{
    json_t *object =
        json_pack("{s:o?, s:o?, s:I, s:o, s:b}", "platform", gt_json_text(origin.platform), "shard",
                  shard_object(origin.shard), "seed", (json_int_t)origin.seed, "seconds",
                  seconds(origin.seconds), "interrupted", origin.interrupted);
    set_flag(object, "aborted", origin.aborted);
    set_texts(object, "require", origin.requirements.devices);
    set_flag(object, "only_checks", origin.requirements.only_checks);
    set_texts(object, "names", origin.names);
    set_text(object, "partial", origin.partial);
    set_text(object, "changed_partial", origin.changed_partial);
    set_text(object, "unaffected", origin.unaffected);
    set_text(object, "coverage_problem", origin.coverage_problem);
    return object;
}

static json_t *fact_object(const gt_machine_info *fact)
{
    json_t *object = json_object();
    set_text(object, "name", fact->name);
    set_text(object, "value", fact->value);
    set_text(object, "platform", fact->platform);
    return object;
}

static json_t *counts_object(const char *device, const gt_file_counts *file)
{
    json_t *lines = json_array();
    for (uint32_t line = 1; line < file->hits.count; line++) {
        if (gt_file_hits(file, line) != GT_NOT_CODE)
            json_array_append_new(
                lines, json_pack("[i, I]", (int)line, (json_int_t)gt_file_hits(file, line)));
    }
    return json_pack("{s:s, s:o, s:o}", "device", device, "path", gt_json_text(file->path), "lines",
                     lines);
}

static const char *before_item(size_t index)
{
    return index ? ",\n  " : "\n  ";
}

static json_t *baseline_object(const gt_baseline *baseline)
{
    return json_pack("{s:o, s:o?, s:o}", "dir", gt_json_text(baseline->dir), "commit",
                     gt_json_text(baseline->commit), "gone", gt_json_texts(baseline->gone));
}

static void write_terms(FILE *out, const gt_results *results)
{
    json_t *terms = origin_object(gt_results_origin(results)), *value;
    const char *key;
    set_text(terms, "rerun", results->rerun);
    set_flag(terms, "rerun_is_one_target", results->rerun_is_one_target);
    set_texts(terms, "expect", results->expected);
    if (results->baseline.dir)
        json_object_set_new(terms, "baseline", baseline_object(&results->baseline));
    json_object_foreach(terms, key, value) {
        fprintf(out, ",\n \"%s\": ", key);
        gt_json_write(out, "", json_incref(value));
    }
    json_decref(terms);
    if (!results->origins.count)
        return;
    fputs(",\n \"runs\": [", out);
    for (uint32_t i = 0; i < results->origins.count; i++)
        gt_json_write(out, before_item(i), origin_object(results->origins.items[i]));
    fputc(']', out);
}

void gt_write_json(FILE *out, const void *context)
{
    const gt_results *results = context;
    gt_json_write(out, "{\"format\": ", json_integer(GT_RESULTS_FORMAT));
    write_terms(out, results);
    gt_json_write(out, ",\n \"git\": ", git_object(results->git));
    fputs(",\n \"machine\": [", out);
    for (uint32_t i = 0; i < results->machine.count; i++)
        gt_json_write(out, before_item(i), fact_object(&results->machine.items[i]));
    fputs("],\n \"devices\": [", out);
    for (uint32_t i = 0; i < results->devices.count; i++)
        gt_json_write(out, before_item(i), gt_json_device(&results->devices.items[i]));
    fputs("],\n \"cases\": [", out);
    for (uint32_t i = 0; i < results->cases.count; i++)
        gt_json_write(out, before_item(i), case_object(results->cases.items[i]));
    fputs(results->acceptances.count ? "],\n \"accepted\": [" : "", out);
    for (uint32_t i = 0; i < results->acceptances.count; i++)
        gt_json_write(out, before_item(i), acceptance_object(results->acceptances.items[i]));
    gt_json_write(out, "],\n \"coverage\": ", coverage_object(&results->coverage));
    fputs(",\n \"line_counts\": [", out);
    size_t written = 0;
    GT_EACH(gt_line_counts *const, counts, results->coverage.devices) {
        GT_EACH(gt_file_counts *const, file, (*counts)->files)
            gt_json_write(out, before_item(written++), counts_object((*counts)->device, *file));
    }
    fputs("]}\n", out);
}
