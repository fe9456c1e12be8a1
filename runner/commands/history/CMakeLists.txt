gt_library(gt_history command.c journal.c journal_file.c trends.c
  PUBLIC gt_results PRIVATE gt_json gt_plan gt_platform gt_report_text)
gt_unit_test(history history_test.c PRIVATE gt_history)
gt_fuzzer(journal journal_fuzz.c PRIVATE gt_history)
