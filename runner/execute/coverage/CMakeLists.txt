gt_library(gt_coverage collect.c line_file.c listing.c nvcc_stubs.c partial.c tracefile.c unmeasured.c
  PUBLIC gt_plan gt_process gt_results PRIVATE gt_platform PkgConfig::jansson)
gt_unit_test(coverage line_file_test.c listing_test.c nvcc_stubs_test.c PRIVATE gt_coverage)
gt_fuzzer(listing listing_fuzz.c PRIVATE gt_coverage)
