add_subdirectory(page)
gt_library(gt_reports cobertura.c console.c coverage_html.c files.c grid.c json.c junit.c markup.c
  problems.c progress.c rerun.c sources.c summary.c table.c
  workflow.c
  page/causes.c page/coverage.c page/data.c page/document.c page/excerpts.c page/grouping.c
  page/listing.c page/machine.c page/overview.c page/page.c page/targets.c
  PUBLIC gt_results PRIVATE gt_page_assets gt_platform PkgConfig::jansson)
gt_unit_test(reports reports_test.c PRIVATE gt_reports)
gt_unit_test(page page/page_test.c PRIVATE gt_reports)
