/* `gputest list`: what `run` would do. It builds nothing, and writes only the copy for --staged. */
#include "base/text.h"
#include "cli/project.h"
#include "platform/watchdog.h"
#include "results/verdict.h"
#include "text/console.h"
#include "json/json.h"

typedef struct {
    const gt_target *target;
    const char *framework;
    gt_strings devices, cases, tags;
    gt_strings reasons; /* why the changes affect it */
    gt_strings skips;   /* for each device, the cause id if it would be skipped there, else NULL */
} entry;

static void add_cases(gt_arena *arena, const gt_project *project, const gt_job *job, gt_map *seen,
                      entry *e)
{
    const gt_history_entry *last_run = gt_history_find(project->history, job->unit);
    gt_strings names = gt_unit_known_cases(arena, job->unit);
    if (!names.count && last_run)
        names = last_run->cases;
    GT_EACH(const char *, name, names) {
        if (gt_map_get(seen, *name) || !gt_case_filter_accepts(job->filter, *name))
            continue;
        gt_map_put(arena, seen, *name, *name);
        gt_strings_add(arena, &e->cases, *name);
    }
}

/* Jobs come in the order of the chosen units, so `*choice` only moves on. */
static void add_reason(gt_arena *arena, const gt_project *project, const gt_job *job,
                       uint32_t *choice, entry *e)
{
    while (project->request.chosen.items[*choice].unit != job->unit)
        ++*choice;
    gt_strings_add_new(arena, &e->reasons, project->reasons.items[*choice]);
}

/* Gathers the jobs of the target at `*next`, and moves past them. */
static entry describe(gt_arena *arena, const gt_project *project, const gt_plan *plan,
                      uint32_t *next, uint32_t *choice)
{
    const gt_unit *first = plan->jobs.items[*next].unit;
    entry e = {.target = first->target, .framework = gt_unit_framework(first)};
    gt_map seen = {0};
    for (; *next < plan->jobs.count && plan->jobs.items[*next].unit->target == e.target; ++*next) {
        const gt_job *job = &plan->jobs.items[*next];
        const char *device = gt_gpu_count(job->gpus) > 1 ? "cuda" : job->device;
        if (!gt_strings_contain(e.devices, device)) {
            gt_strings_add(arena, &e.devices, device);
            gt_strings_add(arena, &e.skips,
                           job->cases.count ? job->cases.items[0]->cause.id : NULL);
        }
        GT_EACH(const gt_word, tag, job->unit->settings->tags)
            gt_strings_add_new(arena, &e.tags, tag->text);
        add_cases(arena, project, job, &seen, &e);
        if (project->changes)
            add_reason(arena, project, job, choice, &e);
    }
    return e;
}

static void print_entry(gt_arena *arena, const gt_console *console, const entry *e)
{
    const char *name = e->target->name.text;
    gt_console_print(console, GT_BOLD, "%s", name);
    for (uint32_t i = 0; i < e->devices.count; i++) {
        gt_console_print(console, GT_PLAIN, "%s%s", i ? ", " : "  on ", e->devices.items[i]);
        if (e->skips.items[i])
            gt_console_print(console, GT_WARN, " (skipped: %s)", e->skips.items[i]);
    }
    if (e->tags.count)
        gt_console_print(console, GT_DIM, "  tags: %s", gt_strings_join(arena, e->tags, ", "));
    gt_console_print(console, GT_PLAIN, "\n");
    GT_EACH(const char *const, reason, e->reasons)
        gt_console_print(console, GT_DIM, "  why: %s\n", *reason);
    GT_EACH(const char *const, each, e->cases) {
        if (!gt_text_equal(*each, name))
            gt_console_print(console, GT_PLAIN, "  %s/%s\n", name, *each);
    }
    if (!e->cases.count)
        gt_console_print(console, GT_DIM, "  (its cases are known once it has run)\n");
}

static json_t *entry_object(const entry *e)
{
    json_t *skipped = json_object();
    for (uint32_t i = 0; i < e->devices.count; i++) {
        if (e->skips.items[i])
            json_object_set_new(skipped, e->devices.items[i], gt_json_text(e->skips.items[i]));
    }
    return json_pack("{s:o, s:s, s:o, s:o, s:o, s:o, s:o*}", "name",
                     gt_json_text(e->target->name.text), "framework", e->framework, "devices",
                     gt_json_texts(e->devices), "skipped", skipped, "tags", gt_json_texts(e->tags),
                     "cases", gt_json_texts(e->cases), "why",
                     e->reasons.count ? gt_json_texts(e->reasons) : NULL);
}

static void print_plan(const gt_project *project, const gt_plan *plan, bool as_json)
{
    gt_console console = gt_console_open(stdout);
    if (as_json) {
        fputs("{\"devices\": [", stdout);
        for (uint32_t i = 0; i < plan->devices.count; i++)
            gt_json_write(stdout, i ? ",\n  " : "\n  ", gt_json_device(&plan->devices.items[i]));
        fputs("],\n \"targets\": [", stdout);
    }
    for (uint32_t next = 0, choice = 0; next < plan->jobs.count;) {
        gt_arena *scratch = gt_arena_open();
        const char *before = next ? ",\n  " : "\n  ";
        entry e = describe(scratch, project, plan, &next, &choice);
        if (as_json)
            gt_json_write(stdout, before, entry_object(&e));
        else
            print_entry(scratch, &console, &e);
        gt_arena_close(scratch);
    }
    fputs(as_json ? "]}\n" : "", stdout);
}

int gt_command_list(gt_arena *arena, const gt_options *options, gt_project *project, gt_error *err)
{
    if (!gt_project_choose(arena, options, project, err))
        return GT_EXIT_USAGE;
    if (project->unaffected) {
        fprintf(options->json ? stderr : stdout, "%s\n", project->unaffected);
        print_plan(project, &(gt_plan){0}, options->json);
        return GT_EXIT_OK;
    }
    gt_machine_request needs = gt_plan_needs(&project->request);
    needs.config = NULL;
    gt_watchdog_start();
    gt_supervisor *supervisor = gt_supervisor_open();
    const gt_machine *machine = gt_machine_probe(arena, supervisor, needs);
    bool interrupted = gt_supervisor_interrupted(supervisor);
    gt_supervisor_close(supervisor);
    if (interrupted)
        return GT_EXIT_INTERRUPTED;
    if (project->notice)
        fprintf(stderr, "%s\n", project->notice);
    print_plan(project, gt_plan_make(arena, &project->request, machine), options->json);
    return GT_EXIT_OK;
}
