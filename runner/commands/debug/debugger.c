#include "debug/debugger.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "process/environment.h"
#include "protocol/debugger.h"

#include <string.h>

#define QUOTED(name) #name
#define NAME_OF(name) QUOTED(name)

/* Plain commands, since a gdb may have no Python. The frames above the user's are the simulator's.
 */
// clang-format off
static const char stop_at_findings[] =
    "break " NAME_OF(GT_STOP_FUNCTION) "\n"
    "commands\n"
    "  silent\n"
    "  set $gputest_address = *(unsigned long long *)&" NAME_OF(GT_STOP_ADDRESS) "\n"
    "  while $gputest_address && (unsigned long long)$pc - $gputest_address > 1\n"
    "    up-silently\n"
    "  end\n"
    "  frame\n"
    "  info locals\n"
    "end\n";
// clang-format on

static const char follow_children[] = "set detach-on-fork off\n"
                                      "set schedule-multiple on\n"
                                      "set print inferior-events off\n";

/* gdb comes back whenever one of the processes has ended. */
static const char outlast_children[] = "while $_thread == 0\n"
                                       "  with print inferior-events off -- inferior 1\n"
                                       "  if $_thread == 0\n"
                                       "    loop_break\n"
                                       "  end\n"
                                       "  continue\n"
                                       "end\n";

const char *gt_debugger_name(gt_device_kind kind)
{
    return kind == GT_CUDA ? "cuda-gdb" : "gdb";
}

/* Each of these functions is called from the test's own frame. */
static void stop_at_assertions(gt_buffer *out, const char *framework)
{
    static const struct {
        const char *framework, *function;
    } reporters[] = {
        {"check", "__wrap__ck_assert_failed"},
        {"check", "_ck_assert_failed"},
        {"gtest", "testing::internal::AssertHelper::operator="},
    };
    for (size_t i = 0; i < GT_COUNT(reporters); i++) {
        if (strcmp(reporters[i].framework, framework) == 0)
            gt_buffer_printf(out, "break %s\ncommands\n  silent\n  up\n  info locals\nend\n",
                             reporters[i].function);
    }
}

static const char *script_for(gt_arena *arena, const gt_debugger *debugger, const gt_unit *unit,
                              bool has_children)
{
    bool interpreter_faults =
        debugger->engine == GT_ENGINE_PTX && debugger->finding && !debugger->finding->site;
    gt_buffer out = {0};
    gt_buffer_puts(&out, "set confirm off\nset pagination off\nset breakpoint pending on\n"
                         "set print thread-events off\nset print symbol-loading off\n");
    gt_buffer_puts(&out, debugger->kind == GT_SIM ? stop_at_findings : "");
    gt_buffer_puts(&out, debugger->kind == GT_CUDA ? "set cuda api_failures stop\n" : "");
    /* The simulator's handler knows which thread of the kernel it was. */
    gt_buffer_puts(&out, interpreter_faults ? "handle SIGSEGV SIGBUS nostop noprint pass\n" : "");
    if (!debugger->finding)
        stop_at_assertions(&out, gt_unit_framework(unit));
    gt_buffer_printf(&out, "%srun\n%s", has_children ? follow_children : "",
                     has_children ? outlast_children : "");
    return gt_buffer_finish(&out, arena);
}

static const char *stop_rule(gt_arena *arena, const gt_debugger *debugger)
{
    const gt_finding *finding = debugger->finding;
    if (!finding)
        return debugger->had_trial ? "faults" : GT_STOP_AT_ANY;
    const char *kernel = finding->site ? finding->site->kernel : NULL;
    return gt_format(arena, "%s %d %u%s%s", finding->cause.id, finding->cause.line,
                     finding->site ? finding->site->ways : 0, kernel ? " " : "",
                     kernel ? kernel : "");
}

static void add_variables(gt_arena *arena, const gt_debugger *debugger, const gt_unit *unit,
                          gt_strings *env)
{
    const char *framework = gt_unit_framework(unit);
    if (strcmp(framework, "check") == 0)
        GT_STRINGS_ADD(arena, env, "CK_FORK=no", "CK_TIMEOUT_MULTIPLIER=0");
    if (strcmp(framework, "pytest") == 0) {
        const char *options = gt_env_get(*env, "PYTEST_ADDOPTS");
        gt_env_set(arena, env, "PYTEST_ADDOPTS",
                   gt_format(arena, "%s --capture=no", options ? options : ""));
    }
    if (debugger->kind != GT_SIM)
        return;
    GT_STRINGS_ADD(arena, env, "GPUTEST_SIM_THREADS=1", "GPUTEST_SIM_BUDGET=0");
    gt_env_set(arena, env, GT_STOP_VARIABLE, stop_rule(arena, debugger));
}

/* These would change the debugger itself, which has a loader and a Python too. */
static bool is_for_program_only(const char *variable)
{
    return gt_text_starts_with(variable, "LD_") || gt_text_starts_with(variable, "DYLD_") ||
           gt_text_starts_with(variable, "PYTHON");
}

static gt_strings move_variables(gt_arena *arena, gt_strings env, gt_strings *argv)
{
    gt_strings kept = {0};
    GT_EACH(const char *, variable, env) {
        if (!is_for_program_only(*variable))
            gt_strings_add(arena, &kept, *variable);
        else
            GT_STRINGS_ADD(arena, argv, "-ex",
                           gt_format(arena, "%s environment %s",
                                     strchr(*variable, '=') ? "set" : "unset", *variable));
    }
    return kept;
}

static bool is_script(gt_arena *arena, const gt_child_options *process)
{
    const char *name = process->argv.items[0];
    const char *path = gt_path_has_dir(name)
                           ? gt_path_join(arena, process->dir ? process->dir : ".", name)
                           : gt_system_find_program(arena, name, gt_env_get(process->env, "PATH"));
    char start[2] = {0};
    FILE *file = path ? gt_fs_open(path, GT_FS_READ) : NULL;
    bool has_start = file && fread(start, 1, sizeof start, file) == sizeof start;
    if (file)
        fclose(file);
    return has_start && memcmp(start, "#!", sizeof start) == 0;
}

bool gt_debugger_wrap(gt_arena *arena, const gt_debugger *debugger, const gt_unit *unit,
                      gt_child_options *process, gt_error *err)
{
    bool is_interpreted = is_script(arena, process);
    bool has_children =
        is_interpreted || (unit->settings->command.words.count && !unit->target->suite);
    if (!gt_fs_update(debugger->script, script_for(arena, debugger, unit, has_children), err))
        return false;
    gt_strings argv = {0}, env = {0};
    gt_strings_add_all(arena, &env, process->env);
    add_variables(arena, debugger, unit, &env);
    GT_STRINGS_ADD(arena, &argv, debugger->program, "-q");
    process->env = move_variables(arena, env, &argv);
    GT_STRINGS_ADD(arena, &argv, "-x", debugger->script, "--args");
    if (is_interpreted) /* which gdb cannot load */
        gt_strings_add(arena, &argv, "env");
    gt_strings_add_all(arena, &argv, process->argv);
    process->argv = argv;
    return true;
}
