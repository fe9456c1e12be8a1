gt_library(gt_diagnose cases.c compiler_log.c evidence.c explain.c window.c phrases.c rules.c
  shapes.c severity.c
  PUBLIC gt_base gt_config gt_results PRIVATE gt_platform PkgConfig::pcre2)
gt_support_files(diagnose cuda-errors.yaml removed-names.yaml rules.yaml)
gt_unit_test(diagnose compiler_log_test.c explain_test.c PRIVATE gt_diagnose)
gt_fuzzer(explain explain_fuzz.c PRIVATE gt_diagnose)
gt_fuzzer(rules rules_fuzz.c PRIVATE gt_diagnose)
set_source_files_properties(explain_fuzz.c PROPERTIES
  COMPILE_DEFINITIONS GT_RULES_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
