#include "diagnose/cases.h"

#include "base/path.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    gt_arena *arena;
    gt_explainer *explainer;
    gt_cause absence;
    const char *root;
} diagnosis;

static bool is_shallow(const gt_case *result)
{
    return gt_case_is_bad(result) && !gt_case_is_check(result) &&
           gt_cause_class_of(result->cause.id) == GT_CLASS_SYMPTOM;
}

bool gt_diagnose_is_needed(const gt_results *results)
{
    GT_EACH(gt_case *const, result, results->cases) {
        if (is_shallow(*result))
            return true;
    }
    return false;
}

static gt_cause cause_of(gt_arena *arena, const gt_explanation *e)
{
    const char *message = !e->meaning
                              ? e->evidence
                              : gt_format(arena, "%s%s\n%s", e->is_guess ? "most likely, " : "",
                                          e->meaning, e->evidence);
    return (gt_cause){e->id, message, .hint = e->remedy};
}

gt_cause gt_diagnose_with_installed_rules(gt_arena *arena, const char *log)
{
    if (!*log)
        return (gt_cause){0};
    gt_error err = {0};
    gt_rules *rules = gt_rules_open(gt_rules_files(arena, NULL), &err);
    gt_explanations found = rules ? gt_explain_text(arena, rules, log) : (gt_explanations){0};
    gt_rules_close(rules);
    gt_error_clear(&err);
    return found.count ? cause_of(arena, &found.items[0]) : (gt_cause){0};
}

/* `source` is the case that holds the output, or NULL; `message` may be NULL too. */
static gt_explanations explain(const diagnosis *d, const gt_case *source, const char *message)
{
    FILE *log = source && source->log ? fopen(source->log, "rb") : NULL;
    if (log) {
        gt_explainer_read(d->explainer, log);
        fclose(log);
    } else if (source) {
        gt_explainer_add(d->explainer, source->output, strlen(source->output));
    }
    if (message) {
        gt_explainer_add(d->explainer, "\n", 1);
        gt_explainer_add(d->explainer, message, strlen(message));
    }
    return gt_explainer_finish(d->explainer, d->arena);
}

/* The last frame of a Python traceback that is in the project, and not in a package there. */
static void find_frame(const diagnosis *d, const char *output, gt_cause *cause)
{
    static const char lead[] = "File \"", middle[] = "\", line ";
    for (const char *at = output; (at = strstr(at, lead));) {
        at += strlen(lead);
        size_t length = strcspn(at, "\"\n");
        if (!gt_text_starts_with(at + length, middle))
            continue;
        const char *path = gt_arena_strndup(d->arena, at, length);
        const char *file = gt_path_inside(d->root, gt_path_join(d->arena, d->root, path));
        if (file && *file != '<' && !strstr(file, "-packages/") && !strstr(file, "lib/python")) {
            cause->file = file;
            cause->line = (int)(strtol(at + length + strlen(middle), NULL, 10) & INT32_MAX);
        }
    }
}

/* No driver would help where gputest itself keeps the GPUs away. NULL for any other cause. */
static const char *hint_without_gpu(gt_arena *arena, const char *device, const char *id)
{
    bool lacks_device = gt_text_equal(id, GT_CAUSE_NO_DEVICE_VISIBLE);
    bool blames_driver = gt_text_equal(id, GT_CAUSE_DRIVER_MISSING) ||
                         gt_text_equal(id, GT_CAUSE_DRIVER_TOO_OLD) ||
                         gt_text_equal(id, GT_CAUSE_DRIVER_LIBRARY_MISMATCH);
    if (strcmp(device, "sim") == 0 && blames_driver)
        return "this code calls NVIDIA's own runtime or driver, which sim cannot serve: build it "
               "with gputest-nvcc, or leave sim out of the target's 'devices'";
    if ((strcmp(device, "cpu") == 0 && (lacks_device || blames_driver)) ||
        (strcmp(device, "hidden") == 0 && lacks_device))
        return gt_format(arena,
                         "gputest hides the GPUs on %s: let the code do without one, or leave %s "
                         "out of the target's 'devices'",
                         device, device);
    return NULL;
}

/* gputest knows things that the log does not. */
static void add_knowledge(const diagnosis *d, const gt_case *result, gt_cause *cause)
{
    if (gt_text_equal(cause->id, GT_CAUSE_DRIVER_TOO_OLD) &&
        gt_text_equal(d->absence.id, GT_CAUSE_DRIVER_MISSING))
        *cause = d->absence;
    const char *hint = hint_without_gpu(d->arena, result->device, cause->id);
    if (hint)
        cause->hint = hint;
    if (gt_text_equal(result->cause.id, GT_CAUSE_BUILD_FAILED) && result->cause.hint)
        cause->hint = result->cause.hint;
}

/* `frame` has the place that the output shows, if any. */
static void record(const diagnosis *d, gt_case *result, gt_explanations found, gt_cause frame)
{
    /* A warning may be why a program fell back to the CPU. */
    bool fell_back = gt_text_equal(result->cause.id, GT_CAUSE_GPU_UNUSED);
    if (!found.count || found.items[0].is_vague || (found.items[0].is_unproven && !fell_back))
        return;
    gt_facts facts = {0};
    GT_EACH(const gt_explanation, e, found) {
        gt_cause cause = cause_of(d->arena, e);
        add_knowledge(d, result, &cause);
        if (!result->cause.file && e == found.items && !fell_back) {
            cause.file = frame.file;
            cause.line = frame.line;
        }
        gt_facts_add(d->arena, &facts, e->is_setup ? GT_FACT_SETUP_DIAGNOSIS : GT_FACT_DIAGNOSIS,
                     cause);
    }
    result->is_explained = !fell_back && !found.items[0].is_guess;
    gt_case_record_all(d->arena, result, facts);
}

/* What the output that a program's cases share says. It is read once, however many failed. */
typedef struct {
    const gt_case *source; /* NULL if there is none */
    bool was_read;
    gt_explanations found;
    gt_cause frame;
} shared_output;

static void explain_by_own_output(const diagnosis *d, gt_case *result)
{
    gt_cause frame = {0};
    find_frame(d, result->output, &frame);
    /* Of a whole program, the message only says how it ended, or repeats its output. */
    record(d, result, explain(d, result, result->is_whole_target ? NULL : result->cause.message),
           frame);
}

static void explain_by_message(const diagnosis *d, gt_case *result, shared_output *shared)
{
    gt_explanations found = explain(d, NULL, result->cause.message);
    if (!shared || !shared->source) {
        record(d, result, found, (gt_cause){0});
        return;
    }
    if (!shared->was_read) {
        shared->found = explain(d, shared->source, NULL);
        find_frame(d, shared->source->output, &shared->frame);
        shared->was_read = true;
    }
    record(d, result, found.count && !found.items[0].is_unproven ? found : shared->found,
           shared->frame);
}

/* The cases of one program share its output, and only one of them holds it. It is used for a case
 * that the program abandoned, or for all if none passed. Otherwise it may belong to another
 * case. */
static void explain_group(const diagnosis *d, gt_case *const *cases, size_t count)
{
    shared_output shared = {0};
    bool any_passed = false;
    for (size_t i = 0; i < count; i++) {
        any_passed |= cases[i]->status == GT_PASSED;
        if (!shared.source && cases[i]->output && !cases[i]->is_whole_target)
            shared.source = cases[i];
    }
    for (size_t i = 0; i < count; i++) {
        gt_case *result = cases[i];
        if (!is_shallow(result))
            continue;
        /* CTest's tests are processes: each has its own output, and no place. */
        bool is_process = result->output && !result->cause.file;
        bool is_own = result->is_whole_target || is_process || !any_passed ||
                      gt_text_equal(result->cause.id, GT_CAUSE_CRASH);
        if (is_own && result->output)
            explain_by_own_output(d, result);
        else
            explain_by_message(d, result, is_own && !result->is_whole_target ? &shared : NULL);
    }
}

void gt_diagnose_cases(gt_arena *arena, const gt_rules *rules, const gt_results *results,
                       gt_cause absence, const char *root)
{
    diagnosis d = {arena, gt_explainer_open(rules), absence, root};
    for (size_t first = 0, end; first < results->cases.count; first = end) {
        end = gt_results_group_end(results, first);
        explain_group(&d, results->cases.items + first, end - first);
    }
    gt_explainer_close(d.explainer, arena);
}
