gt_library(gt_acceptor acceptor.c anchors.c statements.c tried.c
  PUBLIC gt_plan gt_results PRIVATE gt_platform)
gt_unit_test(acceptor acceptor_test.c PRIVATE gt_acceptor)
