# The toolkit's headers that need only a line or two. Each must exist, or the compiler would go on
# to find NVIDIA's where that is installed.

function(gt_sim_header name content)
  if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include/${name})
    file(CONFIGURE OUTPUT ${toolkit_dir}/include/${name} CONTENT "@content@" @ONLY)
  endif()
endfunction()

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
  texture_indirect_functions.h crt/host_defines.h crt/device_functions.h crt/math_functions.h)

gt_sim_refusals("cuFFT" cufft.h cufftXt.h cufftw.h cudalibxt.h)
gt_sim_refusals("cuSPARSE" cusparse.h cusparse_v2.h)
gt_sim_refusals("cuSOLVER" cusolverDn.h cusolverMg.h cusolverRf.h cusolverSp.h
  cusolverSp_LOWLEVEL_PREVIEW.h cusolver_common.h)
gt_sim_refusals("cuRAND" curand.h curand_kernel.h curand_mtgp32.h curand_mtgp32_host.h
  curand_mtgp32_kernel.h curand_normal.h curand_uniform.h curand_philox4x32_x.h)
gt_sim_refusals("this interface to cuBLAS" cublas.h cublasXt.h nvblas.h)
gt_sim_refusals("cuDNN" cudnn.h cudnn_adv.h cudnn_backend.h cudnn_cnn.h cudnn_frontend.h
  cudnn_graph.h cudnn_ops.h cudnn_version.h)
gt_sim_refusals("NCCL" nccl.h nccl_device.h)
gt_sim_refusals("NPP" npp.h nppcore.h nppdefs.h nppi.h npps.h)
gt_sim_refusals("nvJPEG" nvjpeg.h)
gt_sim_refusals("NVML" nvml.h)
gt_sim_refusals("CUPTI" cupti.h cupti_activity.h cupti_callbacks.h cupti_target.h)
gt_sim_refusals("compiling at run time" nvrtc.h nvJitLink.h nvvm.h nvPTXCompiler.h nvFatbin.h)
gt_sim_refusals("the driver API" cudaTypedefs.h cudaProfiler.h cuda_occupancy.h)
gt_sim_refusals("graphics interoperation" cuda_gl_interop.h cuda_egl_interop.h
  cuda_vdpau_interop.h cudaGL.h cudaEGL.h cudaVDPAU.h)
gt_sim_refusals("floats of under 16 bits" cuda_fp8.h cuda_fp6.h cuda_fp4.h)
gt_sim_refusals("tensor cores" mma.h)
gt_sim_refusals("asynchronous barriers" cuda_awbarrier.h cuda_awbarrier_primitives.h)
