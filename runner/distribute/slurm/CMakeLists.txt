gt_library(gt_slurm array.c losses.c queue.c watch.c PUBLIC gt_merge gt_plan PRIVATE gt_platform gt_process)
gt_unit_test(slurm queue_test.c PRIVATE gt_slurm)
