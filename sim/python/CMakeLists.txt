gt_sim_library(gt_sim_python bridge.c cuda_12.c runs.c tuning.c USES gt_sim_core gt_sim_debuginfo gt_sim_runtime gt_sim_checks)
gt_unit_test(sim_python runs_test.c runs.c PRIVATE gt_sim_runtime_headers gt_sim_headers)

# The folder that gputest puts first on PYTHONPATH.
file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} sitecustomize.py gputest_sim/*.py)
foreach(module IN LISTS modules)
  configure_file(${module} ${toolkit_dir}/python/${module} COPYONLY)
endforeach()
