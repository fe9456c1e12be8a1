gt_library(gt_sanitize runs.c report.c tool.c PUBLIC gt_acceptor gt_adapters PRIVATE gt_platform)
gt_unit_test(sanitize report_test.c PRIVATE gt_sanitize)
gt_fuzzer(sanitizer_report report_fuzz.c PRIVATE gt_sanitize)
