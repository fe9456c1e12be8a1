#include "platform/system.h"
#include "process/capture.h"
#include "process/environment.h"
#include "process/exec.h"
#include "testing/unit.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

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
    const gt_exec *exec = shell("trap '' TERM; setsid sleep 100 & echo $!; wait", 1);
    ck_assert(exec->timed_out);
    ck_assert_int_ne(kill((int)strtol(exec->output, NULL, 10), 0), 0);
}

GT_TEST(the_last_change_to_a_variable_wins)
{
    setenv("KEPT", "1", 1);
    setenv("GONE", "1", 1);
    gt_strings changes = {0};
    GT_STRINGS_ADD(gt_test_arena, &changes, "A=1", "GONE", "A=2", "KEP=3");
    gt_strings all = gt_env_apply(gt_test_arena, changes);
    ck_assert(gt_strings_contain(all, "A=2") && gt_strings_contain(all, "KEPT=1"));
    ck_assert(!gt_strings_contain(all, "A=1") && !gt_strings_contain(all, "GONE=1"));
    ck_assert_str_eq(gt_env_expand(gt_test_arena, changes, "$A $KEPT $GONE"), "2 1 $GONE");
}

GT_TEST(a_capture_keeps_both_ends_however_output_is_cut_up)
{
    enum { MOST = 200000, END = 100 };
    char *text = gt_arena_alloc(gt_test_arena, MOST);
    for (size_t i = 0; i < MOST; i++)
        text[i] = (char)('a' + gt_test_random(26));
    for (int round = 0; round < 200; round++) {
        size_t total = gt_test_random(round % 2 ? MOST : 3 * END);
        gt_capture capture = {0};
        for (size_t at = 0, step; at < total; at += step) {
            step = 1 + gt_test_random(total - at);
            gt_capture_add(&capture, text + at, step);
        }
        const char *kept = gt_capture_text(&capture, gt_test_arena, END);
        size_t end = total < END ? total : END;
        ck_assert_mem_eq(kept, text, end);
        ck_assert_mem_eq(kept + strlen(kept) - end, text + total - end, end);
        ck_assert_int_eq(strstr(kept, "left out") != NULL, total > 2 * END);
        gt_capture_close(&capture);
    }
}
