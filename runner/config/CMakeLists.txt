gt_library(gt_config config.c files.c glob.c kernel_suite.c needs.c pattern.c reader.c settings.c
  sim_checks.c sweep.c yaml.c PUBLIC gt_base PRIVATE gt_platform PkgConfig::yaml PkgConfig::pcre2)
gt_unit_test(config config_test.c glob_test.c PRIVATE gt_config)
gt_fuzzer(config config_fuzz.c PRIVATE gt_config)
