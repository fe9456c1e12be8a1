#include "diagnose/cases.h"

#include "base/path.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    gt_arena *arena;
    const gt_rules *rules;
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

/* `source` is the case that holds the output, or NULL. */
static gt_explanations explain(const diagnosis *d, const gt_case *result, const gt_case *source)
{
    gt_explainer *explainer = gt_explainer_open(d->rules);
    FILE *log = source && source->log ? fopen(source->log, "rb") : NULL;
    if (log) {
        gt_explainer_read(explainer, log);
        fclose(log);
    } else if (source) {
        gt_explainer_add(explainer, source->output, strlen(source->output));
    }
    /* Of a whole program, the message only says how it ended, or repeats its output. */
    if (result->cause.message && (!source || !result->is_whole_target)) {
        gt_explainer_add(explainer, "\n", 1);
        gt_explainer_add(explainer, result->cause.message, strlen(result->cause.message));
    }
    return gt_explainer_close(explainer, d->arena);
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

/* gputest knows things that the log does not. */
static void add_knowledge(const diagnosis *d, const gt_case *result, gt_cause *cause)
{
    if (gt_text_equal(cause->id, GT_CAUSE_DRIVER_TOO_OLD) &&
        gt_text_equal(d->absence.id, GT_CAUSE_DRIVER_MISSING))
        *cause = d->absence;
    bool hides_gpus = strcmp(result->device, "cpu") == 0 || strcmp(result->device, "hidden") == 0;
    if (hides_gpus && gt_text_equal(cause->id, GT_CAUSE_NO_DEVICE_VISIBLE))
        cause->hint = gt_format(d->arena,
                                "gputest hides the GPUs on %s: let the code do without one, or "
                                "leave %s out of the target's 'devices'",
                                result->device, result->device);
    if (gt_text_equal(result->cause.id, GT_CAUSE_BUILD_FAILED) && result->cause.hint)
        cause->hint = result->cause.hint;
}

static void deepen(const diagnosis *d, gt_case *result, const gt_case *source)
{
    gt_explanations found = explain(d, result, source);
    /* A warning may be why a program fell back to the CPU, but that it did is the failure. */
    bool keeps_cause = gt_text_equal(result->cause.id, GT_CAUSE_GPU_UNUSED);
    if (!found.count || (found.items[0].is_unproven && !keeps_cause))
        return;
    gt_cause shallow = result->cause;
    GT_EACH(const gt_explanation, e, found) {
        gt_cause cause = cause_of(d->arena, e);
        add_knowledge(d, result, &cause);
        GT_PUSH(d->arena, &result->findings, (gt_finding){cause, true});
    }
    if (keeps_cause)
        return;
    result->cause = result->findings.items[result->findings.count - found.count].cause;
    GT_PUSH(d->arena, &result->findings, (gt_finding){shallow, true});
    result->cause.file = shallow.file;
    result->cause.line = shallow.line;
    if (!shallow.file && source)
        find_frame(d, source->output, &result->cause);
    result->is_explained = !found.items[0].is_guess;
    if (found.items[0].is_setup)
        result->status = GT_ERROR;
}

/* The cases of one program share its output, and only one of them holds it. It speaks of a case
 * that the program gave up on, or of all if none passed. Otherwise it may be another's. */
static void deepen_group(const diagnosis *d, gt_case *const *cases, size_t count)
{
    const gt_case *shared = NULL;
    bool any_passed = false;
    for (size_t i = 0; i < count; i++) {
        any_passed |= cases[i]->status == GT_PASSED;
        if (!shared && cases[i]->output && !cases[i]->is_whole_target)
            shared = cases[i];
    }
    for (size_t i = 0; i < count; i++) {
        gt_case *result = cases[i];
        if (!is_shallow(result))
            continue;
        const gt_case *source = result->output ? result : result->is_whole_target ? NULL : shared;
        /* CTest's tests are processes: each has its own output, and no place. */
        bool is_process = result->output && !result->cause.file;
        bool is_own = result->is_whole_target || is_process || !any_passed ||
                      gt_text_equal(result->cause.id, GT_CAUSE_CRASH);
        deepen(d, result, is_own ? source : NULL);
    }
}

void gt_diagnose_cases(gt_arena *arena, const gt_rules *rules, const gt_results *results,
                       gt_cause absence, const char *root)
{
    diagnosis d = {arena, rules, absence, root};
    for (size_t first = 0, end; first < results->cases.count; first = end) {
        end = gt_results_group_end(results, first);
        deepen_group(&d, results->cases.items + first, end - first);
    }
}
