#include "plan/shards.h"

#include "base/text.h"
#include "platform/fs.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* Times are whole microseconds, whose sums do not depend on the processor. Even the quickest piece
 * costs about this much to start. */
enum { LEAST_TIME = 1000 };

typedef struct {
    const char *key;
    int64_t time;
    int shard;
} piece;

typedef struct {
    gt_arena *arena;
    const gt_selection *selection;
    gt_map *by_key;
    gt_map by_case; /* for the cases whose names do not start with their combination */
    GT_LIST(piece *) pieces;
} splitter;

static bool has_rules(const gt_settings *settings)
{
    bool found = settings->cases.count > 0;
    GT_EACH(const gt_settings_block, block, settings->blocks)
        found |= has_rules(block->settings);
    return found;
}

static char *key_of(gt_arena *arena, const char *target, const char *part)
{
    return gt_format(arena, "%s\n%s", target, part);
}

static const char *unit_key(gt_arena *arena, const gt_unit *unit)
{
    bool is_whole = !unit->variant || has_rules(&unit->target->settings);
    return key_of(arena, unit->target->name.text, is_whole ? "" : unit->variant);
}

static void add_piece(splitter *s, const gt_unit *unit, bool wants_cases)
{
    const char *key = unit_key(s->arena, unit);
    if (gt_map_get(s->by_key, key))
        return;
    piece *p = gt_arena_alloc(s->arena, sizeof *p);
    p->key = key;
    gt_map_put(s->arena, s->by_key, key, p);
    GT_PUSH(s->arena, &s->pieces, p);
    gt_strings names =
        wants_cases && unit->target->suite ? gt_unit_known_cases(s->arena, unit) : (gt_strings){0};
    GT_EACH(const char *, name, names)
        gt_map_put(s->arena, &s->by_case, key_of(s->arena, unit->target->name.text, *name), p);
}

/* A case of a combination is named "COMBINATION" or "COMBINATION/case". */
static piece *piece_of_case(const splitter *s, const char *target, const char *name)
{
    char *key = key_of(s->arena, target, name), *part = key + strlen(target) + 1;
    piece *found = gt_map_get(&s->by_case, key);
    while (!found && !(found = gt_map_get(s->by_key, key)) && *part) {
        char *slash = strrchr(part, '/');
        *(slash ? slash : part) = '\0';
    }
    return found;
}

static bool is_selected_device(gt_strings selected, const char *device)
{
    GT_EACH(const char *, name, selected) {
        if (!device || gt_device_is_named(device, *name))
            return true;
    }
    return !selected.count;
}

static void add_time(const splitter *s, const json_t *result)
{
    const char *target = json_string_value(json_object_get(result, "target"));
    const char *name = json_string_value(json_object_get(result, "name"));
    const char *device = json_string_value(json_object_get(result, "device"));
    double seconds = json_number_value(json_object_get(result, "seconds"));
    piece *p = target ? piece_of_case(s, target, name ? name : "") : NULL;
    if (p && seconds > 0 && seconds < GT_LONGEST_RUN && p->time < INT64_MAX / GT_MAX_CASES / 2 &&
        is_selected_device(s->selection->devices, device))
        p->time += (int64_t)(seconds * 1e6);
}

static bool read_timings(const splitter *s, const char *path, gt_error *err)
{
    gt_buffer bytes = {0};
    json_error_t why;
    bool ok = gt_fs_read(path, INT32_MAX, &bytes, err);
    json_t *document = ok ? json_loadb(gt_buffer_text(&bytes), bytes.length, 0, &why) : NULL;
    const json_t *cases = json_object_get(document, "cases"), *result;
    if (ok && !json_is_array(cases))
        ok = GT_FAIL(err, (gt_location){.file = path}, "--timings takes a results.json, and %s",
                     document ? "this has no 'cases'" : "this is not valid JSON");
    size_t i;
    json_array_foreach(cases, i, result)
        add_time(s, result);
    json_decref(document);
    gt_buffer_close(&bytes);
    return ok;
}

/* A piece that has not run before is taken to be an average one. */
static void guess_times(const splitter *s)
{
    int64_t sum = 0, known = 0;
    GT_EACH(piece *const, p, s->pieces) {
        sum += (*p)->time;
        known += (*p)->time > 0;
    }
    GT_EACH(piece *const, p, s->pieces)
        (*p)->time = LEAST_TIME + ((*p)->time || !known ? (*p)->time : sum / known);
}

static int compare_pieces(const void *a, const void *b)
{
    const piece *x = *(piece *const *)a, *y = *(piece *const *)b;
    return x->time != y->time ? (x->time > y->time ? -1 : 1) : strcmp(x->key, y->key);
}

/* The longest first, each to the shard that has least so far. */
static void assign_shards(const splitter *s, int count)
{
    int64_t *loads = gt_arena_alloc(s->arena, (size_t)count * sizeof *loads);
    if (s->pieces.count)
        qsort(s->pieces.items, s->pieces.count, sizeof *s->pieces.items, compare_pieces);
    GT_EACH(piece *const, p, s->pieces) {
        int lightest = 0;
        for (int i = 1; i < count; i++)
            lightest = loads[i] < loads[lightest] ? i : lightest;
        loads[lightest] += (*p)->time;
        (*p)->shard = lightest + 1;
    }
}

/* Hashed as sets, so that order does not matter. */
static const char *fingerprint(const splitter *s, const char *mode)
{
    const gt_strings lists[] = {s->selection->names, s->selection->devices, s->selection->tags};
    uint64_t hash = gt_hash(s->selection->failed, mode);
    for (size_t i = 0; i < GT_COUNT(lists); i++) {
        GT_EACH(const char *const, word, lists[i])
            hash += gt_hash(GT_MAX_SHARDS + 1 + i, *word);
    }
    GT_EACH(piece *const, p, s->pieces)
        hash += gt_hash(gt_hash((uint64_t)(*p)->shard, ""), (*p)->key);
    return gt_format(s->arena, "%016" PRIx64, hash);
}

bool gt_split_make(gt_arena *arena, gt_split_request request, gt_split *split, gt_error *err)
{
    *split = (gt_split){0};
    splitter s = {arena, request.selection, .by_key = &split->pieces};
    /* The history differs between machines, so --failed applies only after the split. */
    gt_selection selection = *request.selection;
    selection.failed = false;
    gt_choices chosen = {0};
    if (!gt_selection_apply(arena, &selection, NULL, gt_units_outline(arena, request.config),
                            &chosen, err))
        return false;
    GT_EACH(const gt_choice, choice, chosen)
        add_piece(&s, choice->unit, request.timings != NULL);
    if (request.timings && !read_timings(&s, request.timings, err))
        return false;
    guess_times(&s);
    assign_shards(&s, request.count);
    split->fingerprint = fingerprint(&s, request.mode);
    return true;
}

int gt_split_shard_of(const gt_split *split, const gt_unit *unit)
{
    gt_arena *scratch = gt_arena_open();
    const piece *p = gt_map_get(&split->pieces, unit_key(scratch, unit));
    gt_arena_close(scratch);
    return p ? p->shard : 1;
}

int gt_split_count_pieces(gt_choices chosen)
{
    gt_arena *scratch = gt_arena_open();
    gt_map keys = {0};
    GT_EACH(const gt_choice, choice, chosen)
        gt_map_put(scratch, &keys, unit_key(scratch, choice->unit), choice);
    int count = (int)keys.count;
    gt_arena_close(scratch);
    return count;
}
