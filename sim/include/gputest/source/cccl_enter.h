/* Thrust and libcu++ are used where they are installed, as host libraries: between this header and
 * cccl_leave.h they see a plain C++ compiler. The two nest. */

#undef THRUST_DEVICE_SYSTEM
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CPP

/* They would take our 16-bit floats for NVIDIA's, and reach into them. */
#ifndef CCCL_DISABLE_FP16_SUPPORT
#define CCCL_DISABLE_FP16_SUPPORT
#endif

#pragma push_macro("__CUDACC__")
#pragma push_macro("__NVCC__")
#pragma push_macro("__CUDA_ARCH__")
#pragma push_macro("__CUDA_ARCH_LIST__")
#pragma push_macro("__CUDACC_VER_MAJOR__")
#undef __CUDACC__
#undef __NVCC__
#undef __CUDA_ARCH__
#undef __CUDA_ARCH_LIST__
#undef __CUDACC_VER_MAJOR__
