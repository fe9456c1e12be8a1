# The toolkit's headers that need only a line or two. Each must exist, or the compiler would go on
# to find NVIDIA's where that is installed.

# Build scripts read these files as text. They get the toolkit's versions; the compiler gets those
# of the headers that it really includes.
set(versions_in_thrust/version.h "THRUST_VERSION 300000")
set(versions_in_cub/version.cuh "CUB_VERSION 300000")

function(gt_sim_header name content)
  foreach(version IN LISTS versions_in_${name})
    string(APPEND content "#if 0\n#define ${version}\n#endif\n")
  endforeach()
  if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include/${name})
    file(CONFIGURE OUTPUT ${toolkit_dir}/include/${name} CONTENT "@content@" @ONLY)
  endif()
endfunction()

# See include/gputest/release.h.
foreach(minor RANGE 9)
  gt_sim_header(cuda-12.${minor}/gputest_cuda_12.h "#define GT_SIM_CUDA_12 120${minor}0\n")
endforeach()

# gt_sim_aliases(TARGET NAMES...): headers whose contents are in TARGET.
function(gt_sim_aliases target)
  foreach(name IN LISTS ARGN)
    gt_sim_header(${name} "#include <${target}>\n")
  endforeach()
endfunction()

# gt_sim_refusals(FEATURE NAMES...): headers of what the simulator lacks. The rewriter reports the
# line that includes one.
function(gt_sim_refusals feature)
  foreach(name IN LISTS ARGN)
    gt_sim_header(${name} "#ifdef __GPUTEST_REWRITER__
#pragma gputest unsupported \"${feature} (${name})\"
#else
#error \"sim-unsupported: ${feature} (${name})\"
#endif
")
  endforeach()
endfunction()

gt_sim_aliases(cuda_runtime.h
  builtin_types.h common_functions.h cuda_device_runtime_api.h cuda_profiler_api.h
  cuda_surface_types.h cuda_texture_types.h device_atomic_functions.h device_double_functions.h
  device_functions.h device_types.h host_config.h math_functions.h sm_20_atomic_functions.h
  sm_20_intrinsics.h sm_30_intrinsics.h sm_32_atomic_functions.h sm_32_intrinsics.h
  sm_35_atomic_functions.h sm_35_intrinsics.h sm_60_atomic_functions.h sm_61_intrinsics.h
  surface_functions.h surface_indirect_functions.h surface_types.h texture_fetch_functions.h
  texture_indirect_functions.h crt/host_defines.h crt/device_functions.h crt/math_functions.h
  crt/host_config.h crt/common_functions.h)

gt_sim_aliases(cooperative_groups.h
  cooperative_groups/memcpy_async.h cooperative_groups/reduce.h cooperative_groups/scan.h)
gt_sim_aliases(cuda_pipeline_primitives.h cuda_pipeline.h)
gt_sim_aliases(curand_kernel.h curand_discrete.h curand_discrete2.h curand_globals.h curand_lognormal.h
  curand_mrg32k3a.h curand_mtgp32_kernel.h curand_normal.h curand_normal_static.h curand_philox4x32_x.h curand_poisson.h curand_uniform.h)
gt_sim_aliases(curand_mtgp32_host.h curand_mtgp32.h curand_mtgp32dc_p_11213.h)
gt_sim_aliases(cusparse.h cusparse_v2.h)
gt_sim_aliases(cudnn.h cudnn_adv.h cudnn_backend.h cudnn_cnn.h cudnn_graph.h cudnn_ops.h)
gt_sim_aliases(cuda_fp16.h cuda_fp16.hpp)
gt_sim_aliases(cuda_bf16.h cuda_bf16.hpp)
gt_sim_aliases(cuda_fp8.h cuda_fp8.hpp)
gt_sim_aliases(cuda_fp4.h cuda_fp4.hpp cuda_fp6.h cuda_fp6.hpp)
gt_sim_aliases(stdint.h cuda_stdint.h)
gt_sim_aliases(nvToolsExt.h
  nvToolsExtCuda.h nvToolsExtCudaRt.h nvtx3/nvToolsExt.h nvtx3/nvToolsExtCuda.h
  nvtx3/nvToolsExtCudaRt.h)
gt_sim_aliases(npp.h nppcore.h nppdefs.h nppi.h npps.h nppi_arithmetic_and_logical_operations.h
  nppi_color_conversion.h nppi_data_exchange_and_initialization.h nppi_filtering_functions.h nppi_geometry_transforms.h
  nppi_linear_transforms.h nppi_morphological_operations.h nppi_statistics_functions.h nppi_support_functions.h
  nppi_threshold_and_compare_operations.h npps_arithmetic_and_logical_operations.h npps_conversion_functions.h
  npps_filtering_functions.h npps_initialization.h npps_statistics_functions.h npps_support_functions.h)
gt_sim_aliases(cupti.h cupti_activity.h cupti_callbacks.h cupti_driver_cbid.h cupti_events.h cupti_metrics.h
  cupti_pcsampling.h cupti_pmsampling.h cupti_profiler_host.h cupti_profiler_target.h cupti_range_profiler.h
  cupti_result.h cupti_runtime_cbid.h cupti_target.h cupti_version.h nvperf_cuda_host.h nvperf_host.h nvperf_target.h)
gt_sim_aliases(nccl.h nccl_device.h)
gt_sim_aliases(cublas_v2.h nvblas.h)

gt_sim_refusals("cuDNN's C++ front end" cudnn_frontend.h)
gt_sim_refusals("this part of libcu++" cuda/annotated_ptr cuda/barrier cuda/discard_memory
  cuda/latch cuda/memory_resource cuda/pipeline cuda/ptx cuda/semaphore cuda/warp
  cuda/work_stealing cuda/std/barrier cuda/std/latch cuda/std/semaphore)
gt_sim_refusals("Thrust's CUDA system" thrust/system/cuda/memory.h
  thrust/system/cuda/memory_resource.h thrust/system/cuda/vector.h)

# CUB is ours.
foreach(name block/block_adjacent_difference block/block_discontinuity block/block_exchange
    block/block_histogram block/block_load block/block_merge_sort block/block_radix_sort
    block/block_reduce block/block_scan block/block_shuffle block/block_store
    device/device_radix_sort device/device_reduce device/device_scan device/device_select
    thread/thread_operators warp/warp_exchange warp/warp_load warp/warp_reduce warp/warp_scan
    warp/warp_store util_ptx util_type util_debug version config)
  gt_sim_aliases(cub/cub.cuh cub/${name}.cuh)
endforeach()
foreach(name block/block_radix_rank block/block_run_length_decode
    device/device_adjacent_difference device/device_copy device/device_for device/device_histogram
    device/device_memcpy device/device_merge device/device_merge_sort device/device_partition
    device/device_run_length_encode device/device_segmented_radix_sort
    device/device_segmented_reduce device/device_segmented_sort
    device/device_transform iterator/arg_index_input_iterator iterator/counting_input_iterator
    iterator/transform_input_iterator thread/thread_load thread/thread_reduce thread/thread_store
    warp/warp_merge_sort util_allocator util_device)
  gt_sim_refusals("this part of CUB" cub/${name}.cuh)
endforeach()

# gt_sim_pass_through(LIBRARY FOLDER SUFFIX NAMES...): headers that are read from an installed copy.
function(gt_sim_pass_through library folder suffix)
  # Thrust's CUDA system would bring these along. They can follow only its outermost header.
  if(library STREQUAL Thrust)
    set(epilogue "#include <thrust/system/cuda/error.h>
#include <thrust/system/cuda/execution_policy.h>
")
  endif()
  set(remedy "pip install 'nvidia-cuda-cccl==13.0.*' gives it")
  foreach(stem IN LISTS ARGN)
    set(name ${folder}/${stem}${suffix})
    gt_sim_header(${name} "#if __has_include_next(<${name}>)
#include <gputest/source/cccl_enter.h>
#ifndef GT_SIM_IN_CCCL
#define GT_SIM_IN_CCCL
#include_next <${name}>
${epilogue}#undef GT_SIM_IN_CCCL
#else
#include_next <${name}>
#endif
#include <gputest/source/cccl_leave.h>
#elif defined(__GPUTEST_REWRITER__)
#pragma gputest unsupported \"${library} is not installed (${name}); ${remedy}\"
#else
#error \"sim-unsupported: ${library} is not installed (${name}); ${remedy}\"
#endif
")
  endforeach()
endfunction()

gt_sim_aliases(thrust/device_malloc.h thrust/device_free.h)
gt_sim_pass_through(Thrust thrust .h
  addressof adjacent_difference advance allocate_unique binary_search complex copy count
  device_allocator device_delete device_make_unique device_malloc_allocator device_new
  device_new_allocator device_ptr device_reference device_vector distance equal execution_policy
  extrema fill find for_each functional gather generate host_vector inner_product limits logical
  memory merge mismatch optional pair partition random reduce remove replace reverse scan scatter
  sequence set_operations shuffle sort swap system_error tabulate transform transform_reduce
  transform_scan tuple uninitialized_copy uninitialized_fill unique universal_allocator
  universal_ptr universal_vector version zip_function mr/allocator mr/new
  detail/config detail/execution_policy detail/pointer detail/reference
  random/linear_congruential_engine random/normal_distribution random/uniform_int_distribution
  random/uniform_real_distribution system/cpp/execution_policy system/system_error)
gt_sim_pass_through(Thrust thrust/iterator _iterator.h
  constant counting discard offset permutation reverse tabulate_output transform
  transform_input_output transform_output zip)
gt_sim_pass_through(Thrust thrust/iterator .h iterator_adaptor iterator_facade iterator_traits)
gt_sim_pass_through(libcu++ cuda "" atomic bit cmath functional type_traits version)
gt_sim_pass_through(libcu++ cuda/std ""
  array atomic bit bitset cassert cfloat chrono climits cmath complex concepts cstddef cstdint
  cstdlib cstring expected functional initializer_list iterator limits mdspan memory numbers
  numeric optional ratio span tuple type_traits utility variant version)

# The `ptx` front end finds these before CCCL's own. It defines __NVCC__ for the sake of programs,
# but CCCL has to know that the compiler is clang, and then takes the toolkit's version from cuda.h.
foreach(name cuda/std/__cccl/compiler.h nv/target thrust/detail/config/compiler.h
    cub/util_compiler.cuh)
  gt_sim_header(ptx/${name} "#include <gputest/ptx/cccl.h>
#pragma push_macro(\"__NVCC__\")
#pragma push_macro(\"__CUDACC_RTC__\")
#undef __NVCC__
#undef __CUDACC_RTC__
#include_next <${name}>
#pragma pop_macro(\"__CUDACC_RTC__\")
#pragma pop_macro(\"__NVCC__\")
")
endforeach()

# Where the first release installed the headers that only the `source` front end uses.
foreach(name kernel barrier warp atomics machine device operators cccl_enter cccl_leave
    cub_block cub_device cub_layout cub_neighbours cub_types cub_warp
    cub_warp_layout)
  gt_sim_aliases(gputest/source/${name}.h gputest/${name}.h)
endforeach()
