gt_library(gt_redact secrets.c sources.c PUBLIC gt_plan PRIVATE gt_platform)
gt_unit_test(redact secrets_test.c PRIVATE gt_platform gt_redact)
