#include "plan/history.h"

#include "base/text.h"
#include "platform/fs.h"
#include "platform/output.h"

#include <jansson.h>

static void write_key(gt_buffer *key, const gt_unit *unit)
{
    gt_buffer_printf(key, "%s\n%s\n%s", unit->target->name.text, unit->variant ? unit->variant : "",
                     gt_device_kind_names[unit->kind]);
}

static gt_history_entry *get_or_add(gt_history *history, const char *key)
{
    gt_history_entry *entry = gt_map_get(&history->by_key, key);
    if (!entry) {
        entry = gt_arena_alloc(history->arena, sizeof *entry);
        entry->key = gt_arena_strdup(history->arena, key);
        gt_map_put(history->arena, &history->by_key, entry->key, entry);
        GT_PUSH(history->arena, &history->entries, entry);
    }
    return entry;
}

static gt_strings read_names(gt_arena *arena, const json_t *array)
{
    gt_strings names = {0};
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *name = json_string_value(json_array_get(array, i));
        if (name)
            gt_strings_add(arena, &names, gt_arena_strdup(arena, name));
    }
    return names;
}

/* A line for each unit, so that no large JSON document is ever in memory. */
static bool read_line(void *context, char *line, size_t length)
{
    gt_history *history = context;
    json_t *row = json_loadb(line, length, 0, NULL), *cases, *failed;
    const char *key;
    double seconds;
    if (json_unpack(row, "[s, F, o, o]", &key, &seconds, &cases, &failed) == 0) {
        gt_history_entry *entry = get_or_add(history, key);
        entry->seconds = seconds;
        entry->cases = read_names(history->arena, cases);
        entry->failed = read_names(history->arena, failed);
    }
    json_decref(row);
    return true;
}

gt_history *gt_history_load(gt_arena *arena, const char *path)
{
    gt_history *history = gt_arena_alloc(arena, sizeof *history);
    history->arena = arena;
    gt_history_load_more(history, path);
    return history;
}

void gt_history_load_more(gt_history *history, const char *path)
{
    gt_fs_each_line(path, read_line, history);
}

void gt_history_keep_renewed(gt_history *history)
{
    gt_history kept = {.arena = history->arena};
    GT_EACH(gt_history_entry *const, entry, history->entries) {
        if ((*entry)->renewed)
            *get_or_add(&kept, (*entry)->key) = **entry;
    }
    *history = kept;
}

static json_t *names_to_json(gt_strings names)
{
    json_t *array = json_array();
    GT_EACH(const char *, name, names)
        json_array_append_new(array, json_string(*name));
    return array;
}

static void write_lines(FILE *out, const void *context)
{
    const gt_history *history = context;
    GT_EACH(gt_history_entry *const, entry, history->entries) {
        json_t *row = json_pack("[s, f, o, o]", (*entry)->key, (*entry)->seconds,
                                names_to_json((*entry)->cases), names_to_json((*entry)->failed));
        json_dumpf(row, out, JSON_COMPACT | JSON_REAL_PRECISION(4));
        fputc('\n', out);
        json_decref(row);
    }
}

bool gt_history_save(const gt_history *history, const char *path, gt_error *err)
{
    return gt_output_replace(path, write_lines, history, err);
}

static gt_history_entry *find(const gt_history *history, const gt_unit *unit, gt_history *to_add_to)
{
    gt_buffer key = {0};
    write_key(&key, unit);
    gt_history_entry *entry =
        to_add_to ? get_or_add(to_add_to, key.data) : gt_map_get(&history->by_key, key.data);
    gt_buffer_close(&key);
    return entry;
}

const gt_history_entry *gt_history_find(const gt_history *history, const gt_unit *unit)
{
    return history->entries.count ? find(history, unit, NULL) : NULL;
}

bool gt_history_has_orphans(const gt_history *history, gt_units units)
{
    gt_arena *scratch = gt_arena_open();
    gt_map claimed = {0};
    GT_EACH(const gt_unit *const, unit, units) {
        const gt_history_entry *entry = gt_history_find(history, *unit);
        if (entry)
            gt_map_put(scratch, &claimed, entry->key, entry);
    }
    bool found = false;
    GT_EACH(gt_history_entry *const, entry, history->entries)
        found |= (*entry)->failed.count && !gt_map_get(&claimed, (*entry)->key);
    gt_arena_close(scratch);
    return found;
}

/* A skip for lack of a device or of time does not show whether the case still fails. */
static bool was_judged(const gt_case *result)
{
    return result->status != GT_SKIPPED ||
           gt_text_equal(result->cause.id, GT_CAUSE_SKIPPED_BY_TEST);
}

static void update_failed(gt_arena *arena, gt_history_entry *entry, const gt_unit *unit,
                          gt_cases cases, bool keep_others)
{
    gt_arena *scratch = gt_arena_open();
    gt_map settled = {0};
    gt_strings failed = {0};
    GT_EACH(gt_case *const, result, cases) {
        if (gt_case_is_bad(*result))
            gt_strings_add(arena, &failed,
                           (*result)->is_whole_target ? gt_unit_name(unit) : (*result)->name);
        /* Several GPUs share one entry: a pass on one must not hide a failure on another. */
        if (gt_case_is_bad(*result) || (was_judged(*result) && !entry->renewed))
            gt_map_put(scratch, &settled, (*result)->name, *result);
    }
    GT_EACH(const char *, name, entry->failed) {
        if (keep_others && !gt_map_get(&settled, *name))
            gt_strings_add(arena, &failed, *name);
    }
    entry->failed = failed;
    gt_arena_close(scratch);
}

void gt_history_update(gt_history *history, const gt_unit *unit, gt_cases cases, bool is_partial)
{
    double seconds = 0;
    size_t judged = 0;
    gt_strings names = {0};
    GT_EACH(gt_case *const, result, cases) {
        seconds += (*result)->seconds;
        judged += was_judged(*result);
        if (!(*result)->is_whole_target && !unit->target->suite)
            gt_strings_add(history->arena, &names, (*result)->name);
    }
    if (!judged)
        return;
    gt_history_entry *entry = find(history, unit, history);
    update_failed(history->arena, entry, unit, cases,
                  is_partial || judged < cases.count || entry->renewed);
    if (!is_partial) {
        entry->seconds = seconds;
        entry->cases = names.count ? names : entry->cases;
    }
    entry->renewed = true;
}
