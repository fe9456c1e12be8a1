gt_library(gt_reports cobertura.c console.c coverage_html.c files.c grid.c json.c junit.c markup.c
  problems.c progress.c sources.c summary.c table.c
  workflow.c
  PUBLIC gt_results PRIVATE gt_platform PkgConfig::jansson)
gt_unit_test(reports reports_test.c PRIVATE gt_reports)
