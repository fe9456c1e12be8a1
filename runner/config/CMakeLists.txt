gt_library(gt_config blocks.c cmake.c config.c files.c glob.c needs.c pattern.c reader.c settings.c sim_checks.c
  slurm.c sweep.c yaml.c
  kernel_cases.c kernel_data.c kernel_link.c kernel_names.c kernel_suite.c kernel_sweep.c
  kernel_text.c kernel_tolerance.c kernel_types.c kernel_variables.c
  PUBLIC gt_base
  PRIVATE gputest_harness_headers gt_results gt_platform PkgConfig::yaml PkgConfig::pcre2 m)
gt_unit_test(config config_test.c glob_test.c POSIX glob_posix_test.c PRIVATE gt_config)
gt_unit_test(kernel_suite kernel_suite_test.c kernel_text_test.c PRIVATE gt_config)
gt_fuzzer(config config_fuzz.c PRIVATE gt_config)
gt_fuzzer(kernel_text kernel_text_fuzz.c PRIVATE gt_config)
