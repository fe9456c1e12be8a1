gt_library(gt_config accepted.c blocks.c cmake.c config.c files.c glob.c needs.c pattern.c reader.c settings.c sim_checks.c
  slurm.c sweep.c yaml.c
  kernel/cases.c kernel/data.c kernel/link.c kernel/names.c kernel/suite.c kernel/sweep.c
  kernel/text.c kernel/tolerance.c kernel/types.c kernel/variables.c
  SUBFOLDERS kernel
  PUBLIC gt_base
  PRIVATE gt_protocol gt_results gt_platform PkgConfig::yaml PkgConfig::pcre2 m)
gt_unit_test(config config_test.c glob_test.c POSIX glob_posix_test.c PRIVATE gt_config)
gt_unit_test(kernel_suite kernel/suite_test.c kernel/text_test.c PRIVATE gt_config)
gt_fuzzer(config config_fuzz.c PRIVATE gt_config)
gt_fuzzer(kernel_text kernel/text_fuzz.c PRIVATE gt_config)
