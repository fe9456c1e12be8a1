gt_library(gt_machine checks.c compilers.c cuda_files.c driver.c framework_fit.c frameworks.c
  front_end.c git.c git_files.c gpus.c limit.c machine.c mingw.c trial.c vcvars.c vswhere.c
  PUBLIC gt_config gt_process gt_results
  PRIVATE gt_diagnose gt_binary PkgConfig::git2 PkgConfig::jansson PkgConfig::uv)
gt_support_files(python probe.py)
gt_unit_test(machine machine_test.c PRIVATE gt_machine)
gt_fuzzer(tool_output tool_output_fuzz.c PRIVATE gt_diagnose gt_machine)
