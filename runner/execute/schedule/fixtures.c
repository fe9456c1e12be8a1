/* Sets a fixture up before its first user, and tears it down after its last. */
#include "base/path.h"
#include "base/text.h"
#include "config/config.h"
#include "platform/fs.h"
#include "process/capture.h"
#include "process/environment.h"
#include "process/exec.h"
#include "schedule/run.h"

#include <inttypes.h>
#include <string.h>

/* A fixture for one run, one device, or one target on a device. */
struct gt_fixture_instance {
    gt_task task; /* its setup */
    gt_schedule *run;
    const gt_fixture *fixture;
    gt_device_kind kind;
    gt_fixture_set needs; /* direct or not */
    const char *dir, *log;
    const char *definition; /* a digest of all that makes it */
    enum { IDLE, STARTING, READY, FAILED } state;
    size_t users;
    gt_job *first_user;
    GT_LIST(gt_task *) waiting;
    gt_strings env; /* empty unless its setup was started */
    gt_process_tree *processes;
    gt_case failure;
};

static void add_once(gt_arena *arena, gt_fixture_set *set, gt_fixture_instance *instance)
{
    GT_EACH(gt_fixture_instance *, member, *set) {
        if (*member == instance)
            return;
    }
    GT_PUSH(arena, set, instance);
    instance->users++;
}

static gt_fixture_instance *instance_for(gt_schedule *run, const gt_fixture *fixture, gt_job *job);

static gt_fixture_set bind_names(gt_schedule *run, gt_words names, gt_job *job)
{
    gt_fixture_set set = {0};
    GT_EACH(const gt_word, name, names) {
        gt_fixture_instance *instance =
            instance_for(run, gt_config_fixture(run->plan->config, name->text), job);
        GT_EACH(gt_fixture_instance *, needed, instance->needs)
            add_once(run->arena, &set, *needed);
        add_once(run->arena, &set, instance);
    }
    return set;
}

static uint64_t hash_words(uint64_t hash, gt_words words)
{
    GT_EACH(const gt_word, word, words)
        hash = gt_hash(hash, word->text);
    return gt_hash(hash, "");
}

static const char *digest(gt_arena *arena, const gt_fixture_instance *instance)
{
    const gt_fixture *fixture = instance->fixture;
    uint64_t hash = gt_hash(fixture->setup.shell, gt_device_kind_names[instance->kind]);
    hash = hash_words(hash, fixture->setup.words);
    hash = hash_words(hash, fixture->teardown.words);
    hash = hash_words(hash, fixture->env);
    GT_EACH(gt_fixture_instance *const, needed, instance->needs)
        hash = gt_hash(hash, (*needed)->definition);
    return gt_format(arena, "%016" PRIx64 "\n", hash);
}

static void start_setup(gt_task *task);

static gt_fixture_instance *instance_for(gt_schedule *run, const gt_fixture *fixture, gt_job *job)
{
    gt_arena *arena = run->arena;
    const char *key = fixture->name.text;
    if (fixture->scope != GT_SCOPE_RUN)
        key = gt_format(arena, "%s %s %s", key, job->device,
                        fixture->scope == GT_SCOPE_TARGET ? job->unit->target->name.text : "");
    gt_fixture_instance *instance = gt_map_get(&run->fixtures, key);
    if (instance)
        return instance;

    instance = gt_arena_alloc(arena, sizeof *instance);
    gt_map_put(arena, &run->fixtures, key, instance);
    bool follows_user = fixture->scope != GT_SCOPE_RUN;
    *instance = (gt_fixture_instance){
        .task.start = start_setup,
        .run = run,
        .fixture = fixture,
        .kind = gt_fixture_kind(fixture, job->unit->kind),
        .needs = bind_names(run, fixture->needs, job),
        .dir = fixture->cache.value ? gt_path_join(arena, run->options.fixture_cache_dir,
                                                   gt_path_safe_name(arena, key))
                                    : gt_schedule_scratch_path(run, arena),
        .first_user = job,
    };
    if (instance->kind == GT_CUDA)
        instance->task.choices = follows_user && job->gpus ? job->gpus : run->plan->gpus;
    instance->definition = digest(arena, instance);
    return instance;
}

gt_fixture_set gt_fixtures_bind(gt_schedule *run, gt_job *job)
{
    return bind_names(run, job->unit->settings->fixtures, job);
}

static void add_own_variables(gt_arena *arena, const gt_fixture_instance *instance, gt_strings *env)
{
    gt_env_set(arena, env, instance->fixture->variable, instance->dir);
    gt_environment_add_variables(arena, instance->fixture->env, env);
}

void gt_fixtures_add_variables(gt_arena *arena, gt_fixture_set set, gt_strings *env)
{
    GT_EACH(gt_fixture_instance *, instance, set)
        add_own_variables(arena, *instance, env);
}

/* Output goes to a file, not a pipe, since a server that the setup starts keeps writing. */
static void start_command(gt_fixture_instance *instance, bool is_teardown,
                          void (*on_end)(void *, const gt_ending *))
{
    gt_schedule *run = instance->run;
    const gt_fixture *fixture = instance->fixture;
    instance->log = gt_schedule_scratch_path(run, run->arena);
    gt_child_options options = {
        .argv =
            gt_environment_expand_argv(run->arena, is_teardown ? fixture->teardown : fixture->setup,
                                       (gt_words){0}, (gt_strings){0}, instance->env),
        .env = instance->env,
        .timeout = fixture->timeout > 0 ? fixture->timeout : GT_DEFAULT_TIMEOUT,
        .output_path = instance->log,
        .errors_to_file = true,
        .keep_tree = !is_teardown,
        .is_cleanup = is_teardown,
        .label = gt_format(run->arena, "%s of %s", is_teardown ? "teardown" : "setup",
                           fixture->name.text),
        .on_end = on_end,
        .context = instance,
    };
    if (gt_schedule_offer(run, is_teardown ? GT_ROLE_TEARDOWN : GT_ROLE_SETUP, NULL, &options))
        on_end(instance, &(gt_ending){0});
    else
        gt_supervisor_start(run->supervisor, &options);
}

static gt_case describe_failure(const gt_fixture_instance *instance, const char *step,
                                const gt_ending *ending)
{
    gt_arena *arena = instance->run->arena;
    gt_word name = instance->fixture->name;
    const char *message = gt_format(arena, "the %s of fixture '%s' %s", step, name.text,
                                    gt_ending_describe(arena, ending));
    const char *output = gt_capture_file(arena, instance->log);
    return (gt_case){.cause = {GT_CAUSE_FIXTURE_FAILED, message, NULL, name.at.file, name.at.line},
                     .output = *output ? output : NULL,
                     .status = GT_ERROR};
}

static const char *stamp_path(const gt_fixture_instance *instance)
{
    return gt_format(instance->run->arena, "%s.ready", instance->dir);
}

static void settle(gt_fixture_instance *instance, bool is_ready)
{
    gt_schedule *run = instance->run;
    instance->state = is_ready ? READY : FAILED;
    while (instance->waiting.count)
        gt_slots_submit(&run->slots, instance->waiting.items[--instance->waiting.count], true);
    gt_slots_release(&run->slots, &instance->task);
}

static void on_setup_end(void *context, const gt_ending *ending)
{
    gt_fixture_instance *instance = context;
    gt_error err = {0};
    bool ok = gt_ending_is_success(ending);
    instance->processes = ending->tree;
    if (!ok)
        instance->failure = describe_failure(instance, "setup", ending);
    if (ok && instance->fixture->cache.value &&
        !gt_fs_update(stamp_path(instance), instance->definition, &err))
        gt_schedule_abort(instance->run, &err);
    settle(instance, ok);
}

static bool is_cached(const gt_fixture_instance *instance)
{
    return instance->fixture->cache.value && gt_fs_is_dir(instance->dir) &&
           gt_text_equal(gt_fs_read_text(instance->run->arena, stamp_path(instance)),
                         instance->definition);
}

static bool prepare_setup(gt_fixture_instance *instance, gt_error *err)
{
    gt_schedule *run = instance->run;
    const char *tmp = gt_schedule_scratch_path(run, run->arena);
    remove(stamp_path(instance));
    gt_fs_remove_tree(instance->dir);
    if (!gt_fs_make_dirs(instance->dir, err) || !gt_fs_make_dirs(tmp, err))
        return false;
    gt_environment_add_device(run->arena, run, instance->kind, &instance->task, &instance->env);
    gt_env_set(run->arena, &instance->env, "GPUTEST_TMP", tmp);
    gt_fixtures_add_variables(run->arena, instance->needs, &instance->env);
    add_own_variables(run->arena, instance, &instance->env);
    return true;
}

/* Once the run is stopping, no user looks at how this went. */
static void start_setup(gt_task *task)
{
    gt_fixture_instance *instance = (gt_fixture_instance *)task;
    gt_error err = {0};
    if (gt_schedule_stop_cause(instance->run).id || is_cached(instance)) {
        settle(instance, true);
    } else if (!prepare_setup(instance, &err)) {
        gt_schedule_abort(instance->run, &err);
        settle(instance, false);
    } else if (instance->fixture->setup.words.count) {
        start_command(instance, false, on_setup_end);
    } else {
        on_setup_end(instance, &(gt_ending){0});
    }
}

bool gt_fixtures_await(gt_fixture_set set, gt_task *user, const gt_case **failure)
{
    GT_EACH(gt_fixture_instance *, each, set) {
        gt_fixture_instance *instance = *each;
        if (instance->state == READY)
            continue;
        if (instance->state == FAILED) {
            *failure = &instance->failure;
            return false;
        }
        GT_PUSH(instance->run->arena, &instance->waiting, user);
        if (instance->state == IDLE)
            gt_slots_submit(&instance->run->slots, &instance->task, true);
        instance->state = STARTING;
        return true;
    }
    return false;
}

static void retire(gt_fixture_instance *instance)
{
    gt_supervisor_release(instance->run->supervisor, instance->processes);
    if (!instance->fixture->cache.value && !instance->run->options.takeover.take)
        gt_fs_remove_tree(instance->dir);
    gt_fixtures_release(instance->needs);
}

static void on_teardown_end(void *context, const gt_ending *ending)
{
    gt_fixture_instance *instance = context;
    gt_schedule *run = instance->run;
    run->teardowns--;
    /* After a failed setup there may be nothing to tear down, and the failure is already
     * reported. */
    if (!gt_ending_is_success(ending) && !ending->stopped && instance->state == READY) {
        gt_case failure = describe_failure(instance, "teardown", ending);
        const char *name = gt_format(run->arena, "teardown of %s", instance->fixture->name.text);
        gt_job_add_case(run->arena, instance->first_user, name, failure.status, failure.cause)
            ->output = failure.output;
    }
    retire(instance);
}

/* A teardown takes no slot: after an interrupt it must start at once. */
void gt_fixtures_release(gt_fixture_set set)
{
    while (set.count) {
        gt_fixture_instance *instance = set.items[--set.count];
        if (--instance->users > 0)
            continue;
        if (instance->env.count && instance->fixture->teardown.words.count) {
            instance->run->teardowns++;
            start_command(instance, true, on_teardown_end);
        } else {
            retire(instance);
        }
    }
}
