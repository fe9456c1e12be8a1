#include "slurm/queue.h"
#include "testing/unit.h"

GT_TEST(a_task_that_is_not_listed_has_ended_only_if_none_is_left)
{
    gt_slurm_task all[3] = {0};
    gt_slurm_tasks tasks = {all, 3, 3};
    gt_queue_read(gt_test_arena, "CLUSTER: c\n1|COMPLETED|n1\n2-3|PENDING|(Resources)\n", tasks);
    ck_assert(all[0].has_ended && !all[1].has_ended && !all[2].has_ended);
    gt_queue_read(gt_test_arena, "2|TIMEOUT|(TimeLimit)\n9|FAILED|n1\n", tasks);
    ck_assert(all[1].has_ended && all[2].has_ended);
    ck_assert_str_eq(gt_queue_describe_end(&all[1]), "reached its time limit");
    ck_assert_str_eq(gt_queue_describe_end(&all[2]), "left the queue");
}

GT_TEST(a_state_of_a_later_slurm_is_waited_out)
{
    gt_slurm_task task = {0};
    gt_queue_read(gt_test_arena, "1|EXPEDITING|(None)\n", (gt_slurm_tasks){&task, 1, 1});
    ck_assert(!task.has_ended);
    ck_assert_str_eq(task.detail, "(None)");
}

GT_TEST(a_cancelled_task_is_unfinished_even_with_a_whole_report)
{
    gt_report report = {.results.origins = {&(gt_origin){0}, 1, 1}};
    gt_slurm_task all[2] = {{.report = &report}, {.report = &report}};
    gt_queue_read(gt_test_arena, "1|COMPLETED|n1\n2|CANCELLED|n1\n", (gt_slurm_tasks){all, 2, 2});
    ck_assert(gt_queue_is_finished(&all[0]));
    ck_assert(!gt_queue_is_finished(&all[1]));
}
