gt_sim_library(gt_sim_debuginfo
  places.c
  ${debuginfo_port_sources} USES gt_sim_core)

gt_unit_test(line_table line_table_test.c line_table.c PRIVATE gt_sim_headers)
gt_fuzzer(line_table line_table_fuzz.c line_table.c PRIVATE gt_sim_headers)
