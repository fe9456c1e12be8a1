gt_library(gt_acceptor acceptor.c code.c tried.c PUBLIC gt_plan gt_results PRIVATE gt_platform)
gt_unit_test(acceptor code_test.c PRIVATE gt_acceptor)
