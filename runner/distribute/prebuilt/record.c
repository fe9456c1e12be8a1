#include "prebuilt/record.h"

#include "base/text.h"

#include <inttypes.h>
#include <string.h>

const char *gt_build_record_path(gt_prebuilt_site site)
{
    return gt_format(site.arena, "%s/built.json", site.build_dir);
}

const char *gt_build_record_key(gt_arena *arena, const gt_unit *unit)
{
    uint64_t hash =
        gt_hash(gt_hash(0, unit->target->name.text), unit->variant ? unit->variant : "");
    return gt_format(arena, "%016" PRIx64 "-%s", hash, gt_device_kind_names[unit->kind]);
}

const char *gt_build_record_settings(gt_arena *arena, const gt_unit *unit)
{
    uint64_t hash = gt_words_hash(0, unit->own_include_dirs);
    hash = gt_inputs_hash(hash, unit->inputs ? unit->inputs : &(gt_inputs){0});
    return gt_format(arena, "%016" PRIx64, hash);
}

/* JSON holds only UTF-8, so any other text is a list of its bytes. */
json_t *gt_build_record_text(const char *text)
{
    json_t *value = text ? json_string(text) : NULL;
    if (value || !text)
        return value;
    for (value = json_array(); *text; text++)
        json_array_append_new(value, json_integer((unsigned char)*text));
    return value;
}

const char *gt_build_record_as_text(gt_arena *arena, const json_t *value)
{
    if (!json_is_array(value))
        return gt_arena_strdup(arena, json_string_value(value));
    char *text = gt_arena_alloc(arena, json_array_size(value) + 1);
    for (size_t i = 0; i < json_array_size(value); i++)
        text[i] = (char)json_integer_value(json_array_get(value, i));
    return text;
}

const char *gt_build_record_get_text(gt_arena *arena, const json_t *object, const char *key)
{
    return gt_build_record_as_text(arena, json_object_get(object, key));
}

json_t *gt_build_record_texts(gt_strings texts)
{
    json_t *array = json_array();
    GT_EACH(const char *, text, texts)
        json_array_append_new(array, gt_build_record_text(*text));
    return array;
}

gt_strings gt_build_record_get_texts(gt_arena *arena, const json_t *object, const char *key)
{
    gt_strings texts = {0};
    const json_t *array = json_object_get(object, key);
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *text = gt_build_record_as_text(arena, json_array_get(array, i));
        if (text)
            gt_strings_add(arena, &texts, text);
    }
    return texts;
}

json_t *gt_build_record_cause(gt_cause cause)
{
    return json_pack("{s:o*, s:o*, s:o*, s:o*, s:i}", "id", gt_build_record_text(cause.id),
                     "message", gt_build_record_text(cause.message), "hint",
                     gt_build_record_text(cause.hint), "file", gt_build_record_text(cause.file),
                     "line", cause.line);
}

gt_cause gt_build_record_as_cause(gt_arena *arena, const json_t *object)
{
    gt_cause cause = {gt_build_record_get_text(arena, object, "id"),
                      gt_build_record_get_text(arena, object, "message"),
                      gt_build_record_get_text(arena, object, "hint"),
                      gt_build_record_get_text(arena, object, "file"),
                      (int)(json_integer_value(json_object_get(object, "line")) & INT32_MAX)};
    cause.message = cause.message ? cause.message : "";
    return cause;
}

json_t *gt_build_record_case(const gt_case *result)
{
    return json_pack("{s:o, s:s, s:o, s:o*}", "name", gt_build_record_text(result->name), "status",
                     gt_status_names[result->status], "cause", gt_build_record_cause(result->cause),
                     "output", gt_build_record_text(result->output));
}

gt_case gt_build_record_as_case(gt_arena *arena, const json_t *object)
{
    gt_case result = {.name = gt_build_record_get_text(arena, object, "name"),
                      .cause = gt_build_record_as_cause(arena, json_object_get(object, "cause")),
                      .output = gt_build_record_get_text(arena, object, "output"),
                      .launches = -1,
                      .status =
                          gt_status_parse(json_string_value(json_object_get(object, "status")))};
    if (result.status == GT_STATUSES)
        result.status = GT_ERROR;
    if (result.status != GT_PASSED && !result.cause.id)
        result.cause.id = GT_CAUSE_BUILD_FAILED;
    return result;
}

void gt_build_record_settle(gt_arena *arena, gt_job *job, const json_t *object)
{
    gt_case result = gt_build_record_as_case(arena, object);
    result.cause.id = result.cause.id ? result.cause.id : GT_CAUSE_BUILD_FAILED;
    gt_job_settle(arena, job, result.status == GT_SKIPPED ? GT_SKIPPED : GT_ERROR, result.cause)
        ->output = result.output;
}
