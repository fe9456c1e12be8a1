gt_sim_library(gt_sim_source
  block.c block_state.c faults.c front_end.c grid.c printf.c shared.c warp.c warp_calls.c
  wide_atomics.c worker.c
  ${source_port_sources} USES gt_sim_core gt_sim_debuginfo gt_sim_runtime)
# gcc 12 takes the read in GetCurrentFiber for one through a null pointer.
set_source_files_properties(fiber_windows.c PROPERTIES COMPILE_OPTIONS -Wno-array-bounds)
# These switches keep no shadow stack, so programs must not be marked as fit for one.
set_source_files_properties(fiber_x86_64.c PROPERTIES COMPILE_OPTIONS -fcf-protection=none)
set_source_files_properties(fiber_arm64.c PROPERTIES COMPILE_OPTIONS -mbranch-protection=none)
