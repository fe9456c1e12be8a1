gt_library(gt_config config.c files.c glob.c kernel_suite.c needs.c pattern.c reader.c settings.c sweep.c
  yaml.c PUBLIC gt_base PRIVATE gt_platform PkgConfig::yaml PkgConfig::pcre2)
