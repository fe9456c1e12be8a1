gt_library(gt_changes affected.c base.c changes.c commands.c compiled.c hook.c impact.c kernels.c lines.c links.c
  macros.c repository.c sources.c staged.c unreached.c yaml_files.c
  PUBLIC gt_plan PRIVATE gt_deps gt_platform PkgConfig::git2)
gt_unit_test(changes hook_test.c kernels_test.c PRIVATE gt_changes gt_platform)
gt_fuzzer(compiled compiled_fuzz.c PRIVATE gt_changes)
