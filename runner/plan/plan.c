#include "plan/plan.h"

#include "base/text.h"
#include "config/config.h"
#include "machine/framework_fit.h"
#include "plan/unported.h"
#include "platform/system.h"

#include <math.h>
#include <string.h>

typedef struct {
    gt_arena *arena;
    const gt_plan_request *request;
    const gt_machine *machine;
    gt_plan *plan;
    gt_cause old_driver;
    unsigned next_gpu; /* for --spread */
} planner;

int gt_gpu_first(uint64_t gpus)
{
    int gpu = 0;
    while (gpus && !(gpus >> gpu & 1))
        gpu++;
    return gpu;
}

int gt_gpu_count(uint64_t gpus)
{
    int count = 0;
    for (; gpus; gpus &= gpus - 1)
        count++;
    return count;
}

int gt_unit_gpus(const gt_unit *unit)
{
    if (unit->settings->gpus.given)
        return unit->settings->gpus.value;
    /* With one GPU, no context could be on another. */
    return unit->kind == GT_SIM && gt_unit_gpu_use(unit) & GT_USE_OWN ? 2 : 1;
}

unsigned gt_unit_gpu_use(const gt_unit *unit)
{
    static const unsigned masks[GT_DEVICE_KINDS] = {
        [GT_CPU] = GT_USE_NONE,
        [GT_SIM] = GT_USE_REQUIRED | GT_USE_OWN | GT_USE_NONE,
        [GT_CUDA] = GT_USE_REQUIRED | GT_USE_OWN | GT_USE_NONE,
    };
    return unit->settings->gpu_use & masks[unit->kind];
}

const char *gt_unit_sim_engine(const gt_unit *unit)
{
    const char *name = unit->settings->sim_engine;
    name = name ? name : gt_system_getenv("GPUTEST_SIM_ENGINE");
    return name ? name : "auto";
}

int gt_unit_sim_arch(const gt_unit *unit)
{
    return unit->settings->sim_arch.given ? unit->settings->sim_arch.value : 90;
}

const char *gt_plan_gpu_id(const gt_plan *plan, int gpu)
{
    char id[16];
    snprintf(id, sizeof id, "cuda:%d", gpu);
    GT_EACH(const gt_device, device, plan->devices) {
        if (strcmp(device->id, id) == 0)
            return device->id;
    }
    return "cuda";
}

gt_case *gt_job_add_case(gt_arena *arena, gt_job *job, const char *name, gt_status status,
                         gt_cause cause)
{
    gt_case *result = gt_arena_alloc(arena, sizeof *result);
    *result = (gt_case){job->unit->target->name.text,
                        name,
                        job->device,
                        cause,
                        .launches = -1,
                        .status = status,
                        .is_whole_target = true,
                        .is_selectable = name == job->unit->variant};
    GT_PUSH(arena, &job->cases, result);
    return result;
}

gt_case *gt_job_settle(gt_arena *arena, gt_job *job, gt_status status, gt_cause cause)
{
    GT_EACH(gt_case *, earlier, job->cases) {
        if (gt_case_is_bad(*earlier)) {
            gt_case_record(arena, *earlier, gt_fact_kind_of(status), cause);
            return *earlier;
        }
    }
    job->cases.count = 0;
    return gt_job_add_case(arena, job, gt_unit_name(job->unit), status, cause);
}

static bool is_held(gt_arena *scratch, const gt_map *held, const char *name, bool may_be_inside)
{
    char *stem = gt_arena_strdup(scratch, name), *slash;
    while (!gt_map_get(held, stem) && may_be_inside && (slash = strrchr(stem, '/')))
        *slash = '\0';
    return gt_map_get(held, stem) != NULL;
}

bool gt_job_widen_filter(gt_job *job, const char *prefix, gt_strings names)
{
    if (!job->filter || !job->filter->failures.count)
        return false;
    gt_arena *scratch = gt_arena_open();
    gt_map held = {0};
    GT_EACH(const char *, name, names)
        gt_map_put(scratch, &held, *name, *name);
    const char *lost = NULL;
    GT_EACH(const char *const, name, job->filter->failures) {
        if (gt_text_starts_with(*name, prefix) && !is_held(scratch, &held, *name, job->is_split))
            lost = *name;
    }
    gt_arena_close(scratch);
    if (!lost)
        return false;
    gt_job *owner = job->whole ? job->whole : job;
    owner->lost_failure = lost;
    owner->filter = job->filter = job->filter->wider;
    return true;
}

/* `seen` keeps a fixture that many others need from being visited through each. */
static bool any_made_on_gpu(gt_arena *scratch, const gt_config *config, gt_words names,
                            gt_strings *seen)
{
    GT_EACH(const gt_word, name, names) {
        if (gt_strings_contain(*seen, name->text))
            continue;
        gt_strings_add(scratch, seen, name->text);
        const gt_fixture *fixture = gt_config_fixture(config, name->text);
        if ((fixture->device.given && fixture->device.value == GT_CUDA) ||
            any_made_on_gpu(scratch, config, fixture->needs, seen))
            return true;
    }
    return false;
}

static bool has_gpu_fixture(const gt_config *config, const gt_unit *unit)
{
    if (!unit->settings->fixtures.count)
        return false;
    gt_arena *scratch = gt_arena_open();
    gt_strings seen = {0};
    bool found = any_made_on_gpu(scratch, config, unit->settings->fixtures, &seen);
    gt_arena_close(scratch);
    return found;
}

bool gt_unit_needs_gpu(const gt_config *config, const gt_unit *unit)
{
    return unit->kind == GT_CUDA || has_gpu_fixture(config, unit) ||
           (unit->kind == GT_CPU && gt_unit_gpu_use(unit));
}

static bool uses_nvcc(const gt_unit *unit)
{
    return gt_unit_is_built(unit) && (unit->kind == GT_CUDA || unit->kind == GT_HIDDEN);
}

static void add_compilers(const gt_unit *unit, gt_machine_request *needs)
{
    /* On sim, a command may compile as it runs, and its counts need their gcov. */
    needs->host_compilers |= gt_unit_is_built(unit) || unit->kind == GT_SIM;
    needs->front_end |= unit->kind == GT_SIM;
    needs->nvcc |= uses_nvcc(unit);
    needs->gpus |= uses_nvcc(unit);
}

static gt_reach reach_of(gt_arena *arena, const gt_config *config, gt_choices choices)
{
    gt_reach reach = {0};
    GT_EACH(const gt_choice, choice, choices)
        gt_reach_add(arena, &reach, config, choice->unit);
    return reach;
}

/* A program that a command could start may be built even if its target is not chosen. */
static void add_reachable_programs(const gt_plan_request *request, gt_machine_request *needs)
{
    gt_arena *scratch = gt_arena_open();
    gt_reach reach = reach_of(scratch, request->config, request->chosen);
    GT_EACH(const gt_unit *const, each, request->units) {
        const gt_unit *unit = *each;
        if (unit->inputs && (reach.kinds & GT_DEVICE_BIT(unit->kind)))
            add_compilers(unit, needs);
    }
    gt_arena_close(scratch);
}

gt_machine_request gt_plan_needs(const gt_plan_request *request)
{
    gt_machine_request needs = {.config = request->config};
    GT_EACH(const gt_choice, choice, request->chosen) {
        add_compilers(choice->unit, &needs);
        needs.gpus |= gt_unit_needs_gpu(request->config, choice->unit);
    }
    add_reachable_programs(request, &needs);
    return needs;
}

static void add_gpu_columns(planner *p, bool has_units)
{
    const gt_gpus *gpus = &p->machine->gpus;
    uint64_t named = 0, all = gpus->list.count ? UINT64_MAX >> (GT_MAX_GPUS - gpus->list.count) : 0;
    gt_strings absent = {0};
    GT_EACH(const char *const, name, p->request->selection->devices) {
        gt_device_kind kind;
        int gpu;
        if (!gt_selection_parse_device(*name, &kind, &gpu) || kind != GT_CUDA)
            continue;
        if (gpu >= (int)gpus->list.count)
            gt_strings_add_new(p->arena, &absent, *name);
        else
            named |= gpu < 0 ? all : UINT64_C(1) << gpu;
    }
    p->plan->gpus = named || absent.count ? named : all;
    if (!has_units)
        return;
    if (!gpus->list.count) {
        GT_PUSH(p->arena, &p->plan->devices, (gt_device){.id = "cuda", .absence = gpus->absence});
        return;
    }
    for (uint32_t i = 0; i < gpus->list.count; i++) {
        if (p->plan->gpus >> i & 1)
            GT_PUSH(p->arena, &p->plan->devices,
                    (gt_device){.id = gt_format(p->arena, "cuda:%u", i),
                                .name = gpus->list.items[i].name,
                                .arch = gpus->list.items[i].arch});
    }
    GT_EACH(const char *, name, absent) {
        gt_cause cause = {GT_CAUSE_INVALID_DEVICE_ORDINAL,
                          gt_format(p->arena, "there is no %s: the last GPU here is cuda:%u", *name,
                                    gpus->list.count - 1),
                          .hint = "GPUs count from 0 among those that CUDA_VISIBLE_DEVICES allows"};
        GT_PUSH(p->arena, &p->plan->devices, (gt_device){.id = *name, .absence = cause});
    }
}

static void add_columns(planner *p)
{
    unsigned kinds = 0;
    GT_EACH(const gt_choice, choice, p->request->chosen)
        kinds |= GT_DEVICE_BIT(choice->unit->kind);
    for (gt_device_kind kind = GT_CPU; kind < GT_DEVICE_KINDS; kind++) {
        if (kind == GT_CUDA)
            add_gpu_columns(p, kinds & GT_DEVICE_BIT(kind));
        else if (kinds & GT_DEVICE_BIT(kind))
            GT_PUSH(p->arena, &p->plan->devices, (gt_device){.id = gt_device_kind_names[kind]});
    }
}

static gt_cause missing_compiler(gt_arena *arena, const gt_machine *machine, const gt_unit *unit)
{
    if (uses_nvcc(unit) && machine->nvcc->problem.id)
        return machine->nvcc->problem;
    if (unit->kind == GT_SIM && machine->cxx->problem.id)
        return machine->cxx->problem;
    if (unit->kind == GT_SIM && machine->front_end.engine == GT_ENGINE_SOURCE &&
        gt_engine_parse(gt_unit_sim_engine(unit)) == GT_ENGINE_PTX)
        return (gt_cause){
            GT_CAUSE_HOST_COMPILER_MISSING,
            gt_format(arena, "the ptx front end cannot be used: %s", machine->front_end.reason),
            .hint = "install clang 18 or later, or set 'sim: {engine: auto}'"};
    if (!unit->inputs)
        return (gt_cause){0};
    GT_EACH(const gt_word, source, unit->inputs->sources) {
        gt_language language = gt_config_language(source->text);
        const gt_compiler *compiler = gt_machine_host(machine, unit->kind, language != GT_C);
        if (compiler->problem.id && (language != GT_CUDA_CXX || unit->kind == GT_CPU))
            return compiler->problem;
    }
    return (gt_cause){0};
}

static gt_cause arch_too_low(const planner *p, const gt_unit *unit, const char *device, int arch)
{
    if (arch >= unit->settings->min_arch.value)
        return (gt_cause){0};
    return (gt_cause){GT_CAUSE_ARCH_NOT_IN_BINARY,
                      .message = gt_format(p->arena, "it needs sm_%d (min_arch), and %s is sm_%d",
                                           unit->settings->min_arch.value, device, arch)};
}

static bool is_too_old_for_nvcc(const planner *p, const gt_unit *unit, int arch)
{
    return uses_nvcc(unit) && !gt_compiler_nearest_arch(p->machine->nvcc, arch);
}

static gt_cause too_old_for_nvcc(const planner *p, const gt_device *column)
{
    return (gt_cause){GT_CAUSE_ARCH_UNSUPPORTED_BY_TOOLKIT,
                      gt_format(p->arena, "nvcc builds for %s and later, and %s is sm_%d",
                                p->machine->nvcc->archs.items[0], column->id, column->arch),
                      .hint =
                          "use an older toolkit, or leave that GPU out of CUDA_VISIBLE_DEVICES"};
}

bool gt_plan_can_compile(gt_arena *arena, const gt_plan *plan, const gt_unit *unit)
{
    return !missing_compiler(arena, plan->machine, unit).id &&
           !gt_unit_unported(plan->machine, unit).id;
}

/* Why the unit can be neither built nor run. */
static gt_cause why_cannot_build(const planner *p, const gt_unit *unit)
{
    const gt_machine *needed =
        p->request->runner && !gt_unit_is_built(unit) ? p->request->runner : p->machine;
    GT_EACH(const gt_word, name, unit->settings->needs) {
        const gt_case *check = gt_machine_check(needed, name->text);
        if (check && check->status != GT_PASSED)
            return check->cause;
    }
    gt_cause cause =
        gt_unit_is_built(unit) ? missing_compiler(p->arena, p->machine, unit) : (gt_cause){0};
    if (!cause.id)
        cause = gt_unit_unported(p->machine, unit);
    if (!cause.id && unit->kind == GT_SIM)
        cause = arch_too_low(p, unit, "sim", gt_unit_sim_arch(unit));
    return cause;
}

static uint64_t fit_gpus(const planner *p, const gt_unit *unit)
{
    uint64_t fit = 0;
    for (uint32_t i = 0; i < p->machine->gpus.list.count; i++) {
        int arch = p->machine->gpus.list.items[i].arch;
        if (arch >= unit->settings->min_arch.value && !is_too_old_for_nvcc(p, unit, arch))
            fit |= UINT64_C(1) << i;
    }
    return fit & p->plan->gpus;
}

/* A framework that is needed with CUDA, but whose build cannot use this GPU. */
static gt_cause incompatible_framework(const planner *p, const gt_unit *unit, int arch)
{
    GT_EACH(gt_check *const, check, p->plan->config->checks) {
        const gt_framework *framework = gt_machine_framework(p->machine, (*check)->name.text);
        GT_EACH(const gt_word, name, unit->settings->needs) {
            gt_cause cause = {0};
            if (framework && (*check)->cuda.value && strcmp(name->text, framework->name) == 0)
                cause = gt_framework_refuse_gpu(p->arena, framework, &p->machine->gpus, arch);
            if (cause.id)
                return cause;
        }
    }
    return (gt_cause){0};
}

/* Why the unit, though it is built, cannot run in that column. */
static gt_cause why_cannot_run(const planner *p, const gt_job *job, const gt_device *column)
{
    const gt_unit *unit = job->unit;
    if (column->absence.id)
        return column->absence;
    if (!p->plan->gpus && has_gpu_fixture(p->plan->config, unit))
        return p->machine->gpus.absence.id
                   ? p->machine->gpus.absence
                   : (gt_cause){GT_CAUSE_NO_DEVICE_VISIBLE, .message = "its fixture needs a GPU"};
    if (unit->kind != GT_CUDA)
        return (gt_cause){0};
    if (gt_unit_is_built(unit) && p->old_driver.id)
        return p->old_driver;
    gt_cause cause = arch_too_low(p, unit, column->id, column->arch);
    if (!cause.id && is_too_old_for_nvcc(p, unit, column->arch))
        cause = too_old_for_nvcc(p, column);
    if (!cause.id)
        cause = incompatible_framework(p, unit, column->arch);
    int fit = gt_gpu_count(job->peers);
    if (!cause.id && fit < gt_unit_gpus(unit))
        cause =
            (gt_cause){GT_CAUSE_NO_DEVICE_VISIBLE,
                       .message = gt_format(p->arena, "it needs %d GPUs, and only %d can be used",
                                            gt_unit_gpus(unit), fit)};
    return cause;
}

/* Its program would only be asked for the names of its cases. */
static void settle_by_rule(planner *p, gt_job *job)
{
    gt_strings names = gt_unit_known_cases(p->arena, job->unit);
    if (!names.count)
        gt_strings_add(p->arena, &names, gt_unit_name(job->unit));
    GT_EACH(const char *, name, names) {
        if (names.count > 1 && !gt_case_filter_accepts(job->filter, *name))
            continue;
        gt_cause cause = {GT_CAUSE_SKIPPED_BY_TEST,
                          .message = gt_unit_rule(job->unit, *name)->skip.text};
        gt_case *result = gt_job_add_case(p->arena, job, *name, GT_SKIPPED, cause);
        result->is_whole_target = !job->unit->target->suite;
        result->is_selectable |= !result->is_whole_target;
    }
}

/* Another target's command may start a program that is no test itself. */
static bool is_needless(const planner *p, const gt_unit *unit)
{
    return gt_unit_is_built(unit) && gt_unit_is_all_skipped(p->arena, unit) &&
           !(unit->inputs && p->plan->reach.kinds & GT_DEVICE_BIT(unit->kind));
}

static void add_job(planner *p, const gt_choice *choice, const gt_device *column, uint64_t gpus)
{
    const gt_unit *unit = choice->unit;
    const gt_history_entry *last_run = gt_history_find(p->request->history, unit);
    gt_job job = {.unit = unit, .filter = choice->filter, .device = column->id, .gpus = gpus};
    job.peers = unit->kind == GT_CUDA ? fit_gpus(p, unit) : 0;
    /* What has never run might be the slowest of all. */
    job.expected_seconds = last_run ? last_run->seconds : HUGE_VAL;

    job.reaches =
        reach_of(p->arena, p->plan->config, (gt_choices){(gt_choice *)choice, 1, 1}).kinds;

    gt_cause cause = why_cannot_build(p, unit);
    bool is_skipped = is_needless(p, unit);
    job.wants_build = gt_unit_is_built(unit) && !cause.id && !is_skipped;
    if (!cause.id)
        cause = why_cannot_run(p, &job, column);
    job.wants_build &= !cause.id || !unit->settings->build_needs_gpu.value;
    if (cause.id)
        gt_job_settle(p->arena, &job, GT_SKIPPED, cause);
    else if (is_skipped)
        settle_by_rule(p, &job);
    GT_PUSH(p->arena, &p->plan->jobs, job);
}

/* The GPUs that a spread unit may start on. Fixtures belong to a column, so a unit that has some
 * gets its GPU now; and so does a CMake project, whose parts must agree on one. */
static uint64_t spread_choices(planner *p, const gt_unit *unit)
{
    uint64_t choices = fit_gpus(p, unit);
    if (!choices)
        return UINT64_C(1) << gt_gpu_first(p->plan->gpus);
    if (!unit->settings->fixtures.count && !gt_unit_is_cmake(unit))
        return choices;
    for (unsigned turn = p->next_gpu++ % (unsigned)gt_gpu_count(choices); turn; turn--)
        choices &= choices - 1;
    return UINT64_C(1) << gt_gpu_first(choices);
}

static void add_jobs(planner *p, const gt_choice *choice)
{
    bool spread = p->request->spread && choice->unit->kind == GT_CUDA && p->plan->gpus;
    uint64_t choices = spread ? spread_choices(p, choice->unit) : 0;
    GT_EACH(const gt_device, column, p->plan->devices) {
        gt_device_kind kind;
        int gpu;
        gt_selection_parse_device(column->id, &kind, &gpu);
        if (kind != choice->unit->kind || (spread && gpu != gt_gpu_first(choices)))
            continue;
        uint64_t own = gpu >= 0 && !column->absence.id ? UINT64_C(1) << gpu : 0;
        add_job(p, choice, column, spread ? choices : own);
    }
}

gt_plan *gt_plan_make(gt_arena *arena, const gt_plan_request *request, const gt_machine *machine)
{
    gt_plan *plan = gt_arena_alloc(arena, sizeof *plan);
    *plan = (gt_plan){.config = request->config,
                      .machine = machine,
                      .tags = request->selection->tags,
                      .has_all_devices = !request->selection->devices.count,
                      .reach = reach_of(arena, request->config, request->chosen)};
    planner p = {.arena = arena, .request = request, .machine = machine, .plan = plan};
    if (machine->nvcc)
        p.old_driver = gt_gpus_refuse_toolkit(arena, &machine->gpus, machine->nvcc->version);
    add_columns(&p);
    plan->jobs.capacity = request->chosen.count;
    plan->jobs.items = gt_arena_alloc(arena, plan->jobs.capacity * sizeof *plan->jobs.items);
    GT_EACH(const gt_choice, choice, request->chosen)
        add_jobs(&p, choice);
    return plan;
}
