gt_library(gt_cobertura cobertura.c PUBLIC gt_results PRIVATE gt_report_text)
