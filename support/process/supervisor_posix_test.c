#include "platform/system.h"
#include "process/exec.h"
#include "testing/unit.h"

#include <signal.h>
#include <stdlib.h>

static const gt_exec *run(gt_strings argv, double timeout)
{
    gt_supervisor *supervisor = gt_supervisor_open();
    gt_execs batch = {0};
    const gt_exec *exec = gt_exec_add(gt_test_arena, &batch, argv, timeout);
    gt_exec_all(gt_test_arena, supervisor, batch);
    gt_supervisor_close(supervisor);
    return exec;
}

static const gt_exec *shell(const char *script, double timeout)
{
    return run(gt_system_shell_command(gt_test_arena, script), timeout);
}

GT_TEST(output_and_ending_are_reported)
{
    const gt_exec *exec = shell("echo out; echo err >&2; exit 3", 0);
    ck_assert_str_eq(exec->output, "out\nerr\n");
    ck_assert_str_eq(exec->failure, "exited with status 3");
    GT_ASSERT_CONTAINS(shell("kill -BUS $$", 0)->failure, "SIGBUS");
    GT_ASSERT_CONTAINS(run(gt_strings_split(gt_test_arena, "no-such-program", ""), 0)->failure,
                       "not on PATH");
}

GT_TEST(a_child_gets_default_signals)
{
    signal(SIGUSR1, SIG_IGN);
    GT_ASSERT_CONTAINS(shell("kill -USR1 $$", 0)->failure, "SIGUSR1");
}

GT_TEST(nothing_survives_a_timeout)
{
    const gt_exec *exec =
        shell("trap '' TERM; perl -MPOSIX -e 'setsid; sleep 100' & echo $!; wait", 1);
    ck_assert(exec->timed_out);
    ck_assert_int_ne(kill((int)strtol(exec->output, NULL, 10), 0), 0);
}
