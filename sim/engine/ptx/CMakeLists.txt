# Each folder may include only the headers of those before it.
set(folders containers syntax link code machine builtins vector lower instructions compile host)
set(uses gt_sim_core gt_sim_coverage gt_sim_debuginfo gt_sim_runtime gt_sim_checks)
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
  list(APPEND uses gt_ptx_${folder})
endforeach()
add_subdirectory(assembler)
add_subdirectory(tests)
