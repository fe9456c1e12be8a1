# What CUDA 12 and 13 took away, with what replaces it. rules.yaml describes the format.

forms:
  # How nvcc, gcc, clang, cl, linkers and loaders say that a name is unknown.
  names: |
    identifier % is undefined
    {use of undeclared identifier|unknown type name|implicit declaration of function|call to undeclared function} %
    % {was not declared in this scope|has not been declared|does not name a type|undeclared|identifier not found}
    {undefined reference to|undefined symbol|unresolved external symbol} %
    {undefined type|incomplete type|enum has no member} %
  headers: |
    % {No such file or directory|file not found}
    cannot open {source|include} file %
  device_properties: |
    cudaDeviceProp {|aka *} has no member {|named} %
    no member named % in {|const} {|struct} cudaDeviceProp
    % is not a member of cudaDeviceProp
    no field % on type cudaDeviceProp
  # Functions that have gained an argument. The driver's have also gained a suffix.
  calls: |
    {no matching function for call to|no instance of overloaded function} %
    {too few arguments to function|incompatible type for argument ? of} {|?} %
    % function does not take ? arguments
  cccl_names: |
    namespace {cub|thrust|cooperative_groups} has no member {|class} %
    % {is not a member of|in namespace} {cub|thrust|cooperative_groups|cg}
    namespace cub::? has no member %

causes:
  # A program that is linked without the runtime lacks its old names along with all the others.
  cuda-library-missing:
    explains: [toolkit-api-removed]

  toolkit-api-removed:
    meaning: the code uses something that this CUDA toolkit no longer has
    remedy: port the code as the toolkit's release notes say, or build it with an older toolkit
    setup: true
    variants:
      - remedy: >-
          CUDA 12 removed texture references: use a cudaTextureObject_t from cudaCreateTextureObject,
          or build with CUDA 11
        errors: |
          {texture is not a template|no template named texture|texture does not name a type}
          no instance of overloaded function {tex1D?|tex2D?|tex3D?} matches the argument list argument types are: (<error-type>
        names: '{cudaBindTexture?|cudaUnbindTexture|cudaGetTextureReference|cudaGetTextureAlignmentOffset|textureReference|__cudaRegisterTexture}'
        headers: '{cuda_texture_types|texture_fetch_functions}.h'
      - remedy: >-
          CUDA 12 removed surface references: use a cudaSurfaceObject_t from cudaCreateSurfaceObject,
          or build with CUDA 11
        errors: '{surface is not a template|no template named surface}'
        names: '{cudaBindSurfaceToArray|cudaGetSurfaceReference|surfaceReference|__cudaRegisterSurface}'
        headers: '{cuda_surface_types|surface_functions}.h'
      - remedy: >-
          CUDA 12 removed cudaDeviceSynchronize from device code: launch what follows into
          cudaStreamTailLaunch, and build every file for the same kind of dynamic parallelism
        codes: [225, 812]
        errors: |
          calling a __host__ function("cudaDeviceSynchronize") from a
          cudaDeviceSynchronize is undefined in device code
          {PTX contains unsupported call to cudaDeviceSynchronize|different versions of CUDA Dynamic Parallelism}
          {cudaError{UnsupportedDevSideSync|CdpVersionMismatch}|CUDA_ERROR_{UNSUPPORTED_DEVSIDE_SYNC|CDP_VERSION_MISMATCH}}
      - remedy: 'CUDA 12 removed cudaDevicePropDontCare: start from a zeroed cudaDeviceProp'
        names: cudaDevicePropDontCare
      - remedy: "CUDA 12 removed the driver's names for sm_20 and sm_21, and CUDA 13 calls sm_101 sm_110: delete or rename their cases"
        names: CU_TARGET_COMPUTE_{20|21|101|101A|101F}
      - remedy: >-
          CUDA 12 renamed the attributes for stream memory operations: drop _V2 from the newer ones,
          and add _V1 to CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS
        names: CU_DEVICE_ATTRIBUTE_CAN_USE_{STREAM_MEM_OPS|64_BIT_STREAM_MEM_OPS_V2|STREAM_WAIT_VALUE_NOR_V2}
      - remedy: 'CUDA 12 removed cudaProfilerInitialize: call only cudaProfilerStart and cudaProfilerStop'
        names: '{cudaProfilerInitialize|cudaOutputMode?|cudaCSV|cudaKeyValuePair}'
      - remedy: >-
          CUDA 12 removed cuSPARSE's older routines: use cusparseSpSV, cusparseSpSM, cusparseSpGEMM,
          cusparseSpMM, cusparseSparseToDense, cusparseDenseToSparse, cusparseGather or cusparseAxpby
        names: |
          {csrsv2|csrsm2|csrgemm2}Info_t
          cusparse{S|D|C|Z|X|Create|Destroy}{csrsv2|csrsm2|csrgemm2}?
          cusparse{S|D|C|Z}{csr2dense|csc2dense|dense2csr|dense2csc|gemmi|axpyi|gthr|gthrz|roti|sctr}
      - remedy: >-
          CUDA 12 renamed cuSPARSE's algorithms: use CUSPARSE_SPMV_ALG_DEFAULT, CUSPARSE_SPMM_ALG_DEFAULT,
          CUSPARSE_CSR2CSC_ALG1 and their like
        names: 'CUSPARSE_{MV_ALG_DEFAULT|MM_ALG_DEFAULT|{CSR|COO}{MV|MM}_ALG?|CSR2CSC_ALG2|ALG_MERGE_PATH}'

      - remedy: 'CUDA 13 removed cudaDeviceProp::clockRate: call cudaDeviceGetAttribute with cudaDevAttrClockRate'
        device_properties: clockRate
      - remedy: 'CUDA 13 removed cudaDeviceProp::memoryClockRate: call cudaDeviceGetAttribute with cudaDevAttrMemoryClockRate'
        device_properties: memoryClockRate
      - remedy: 'CUDA 13 removed cudaDeviceProp::computeMode: call cudaDeviceGetAttribute with cudaDevAttrComputeMode'
        device_properties: computeMode
      - remedy: 'CUDA 13 removed cudaDeviceProp::deviceOverlap: use asyncEngineCount'
        device_properties: deviceOverlap
      - remedy: 'CUDA 13 removed cudaDeviceProp::kernelExecTimeoutEnabled: call cudaDeviceGetAttribute with cudaDevAttrKernelExecTimeout'
        device_properties: kernelExecTimeoutEnabled
      - remedy: 'CUDA 13 removed cudaDeviceProp::maxTexture1DLinear: call cudaDeviceGetTexture1DLinearMaxWidth'
        device_properties: maxTexture1DLinear
      - remedy: >-
          CUDA 13 removed cudaDeviceProp::singleToDoublePrecisionPerfRatio: call cudaDeviceGetAttribute
          with cudaDevAttrSingleToDoublePrecisionPerfRatio
        device_properties: singleToDoublePrecisionPerfRatio
      - remedy: >-
          CUDA 13 removed cooperative launches over several GPUs: call cudaLaunchCooperativeKernel for
          each GPU, and order them with events
        device_properties: cooperativeMultiDeviceLaunch
        names: '{cudaLaunchCooperativeKernelMultiDevice|cudaLaunchParams|cudaDevAttrCooperativeMultiDeviceLaunch|cudaCooperativeLaunchMultiDevice?|cudaCGScopeMultiGrid}'
        cccl_names: '{this_multi_grid|multi_grid_group}'
      - remedy: >-
          CUDA 13 removed the cudaThread functions: use cudaDeviceSynchronize, cudaDeviceReset (for
          cudaThreadExit), cudaDeviceSetLimit, cudaDeviceSetCacheConfig and their like
        names: cudaThread{Synchronize|Exit|{Get|Set}{Limit|CacheConfig}}
      - remedy: >-
          the warp functions without a mask are gone from sm_70 on, and so from CUDA 13: use __shfl_sync,
          __ballot_sync, __any_sync and __all_sync
        errors: Instruction {shfl|vote} without .sync is not supported
        names: __{shfl|shfl_up|shfl_down|shfl_xor|ballot|any|all}
      - remedy: "CUDA 13 removed NPP's global stream: fill in an NppStreamContext, and call the functions that end in _Ctx"
        names: npp{GetStreamContext|GetStream|SetStream}
      - remedy: 'CUDA 13 removed cudaSetDoubleForDevice and cudaSetDoubleForHost: delete the calls'
        names: cudaSetDoubleFor{Device|Host}
      - remedy: 'CUDA 13 renamed that attribute: use cudaDevAttrTimelineSemaphoreInteropSupported'
        names: cudaDevAttrMaxTimelineSemaphoreInteropSupported
      - remedy: >-
          CUDA 13 dropped the _v2 and _v3 from these names: call the plain name, and rebuild what was
          compiled with CUDA 12
        names: |
          cuda{GetDeviceProperties|EventElapsedTime|MemAdvise|MemPrefetchAsync|StreamGetCaptureInfo|StreamUpdateCaptureDependencies}_v{2|3}
          cudaGraph{AddNode|GetEdges|{Add|Remove}Dependencies|NodeGet{Dependencies|DependentNodes}}_v2
          cuda{Signal|Wait}ExternalSemaphoresAsync_v2
      - remedy: >-
          CUDA 13 removed the PFN_ types that have no version: name the one that you ask
          cuGetProcAddress for, as in PFN_cuTensorMapEncodeTiled_v12000 (in CUTLASS, update it)
        names: PFN_cu?
      - remedy: >-
          CUDA 13 changed cudaMemPrefetchAsync and cudaMemAdvise, and the driver's forms of them: pass
          a cudaMemLocation or CUmemLocation in place of the device, and flags of 0 to the prefetch
        errors: '{convert|conversion} * {from|type} {int|CUdevice} {|aka int} to {|const} {cudaMemLocation|CUmemLocation?}'
        calls: '{cudaMem{PrefetchAsync|Advise}|cuMem{PrefetchAsync|Advise}_v2}'
      - remedy: 'CUDA 13 changed cuCtxCreate: pass NULL as its second argument, or use cuDevicePrimaryCtxRetain'
        errors: |
          {too few arguments|no matching function for call to} * cuCtxCreate_v4
          {cuCtxCreate_v4 function does not take 3 arguments|of type CUctxCreateParams|to CUctxCreateParams}
      - remedy: 'CUDA 13 gave the functions for graph edges an argument of type cudaGraphEdgeData: pass NULL before the count'
        errors: |
          {parameter of type|to} {|const} {cudaGraphEdgeData|CUgraphEdgeData}
        calls: |
          {cuda|cu}Graph{AddNode|GetEdges|{Add|Remove}Dependencies|NodeGet{Dependencies|DependentNodes}}{|_v2}
          {cudaStream{GetCaptureInfo|UpdateCaptureDependencies}|cuStream{GetCaptureInfo_v3|UpdateCaptureDependencies_v2}}
      - remedy: >-
          CUDA 13 has no NVTX 2: include <nvtx3/nvToolsExt.h>, and drop -lnvToolsExt (in CMake, link
          CUDA::nvtx3)
        errors: |
          links to {|target} CUDA::nvToolsExt but the target was not found
          {cannot find|unable to find library} -lnvToolsExt
        headers: nvToolsExt{|Cuda|CudaRt}.h
      - remedy: "CUDA 13 removed some of cuFFT's error codes: delete their cases"
        names: CUFFT_{INCOMPLETE_PARAMETER_LIST|PARSE_ERROR|LICENSE_ERROR}
      - remedy: >-
          CUDA 13 (CCCL 3) removed CUB's operators: use cuda::std::plus<>, cuda::maximum<>,
          cuda::minimum<>, cuda::std::equal_to<> and their like
        cccl_names: '{Sum|Max|Min|Equality|Inequality|Difference|Division}'
      - remedy: >-
          CUDA 13 (CCCL 3) removed CUB's iterators: use thrust::transform_iterator, counting_iterator,
          constant_iterator or discard_iterator
        cccl_names: '{{Transform|Counting|Constant}InputIterator|DiscardOutputIterator}'
        headers: cub/iterator/{{transform|counting|constant}_input|discard_output}_iterator.cuh
      - remedy: >-
          CUDA 13 (CCCL 3) removed CUB's helpers: use cuda::ptx::get_sreg_laneid, __syncthreads,
          cuda::ceil_div, cuda::std::numeric_limits, cuda::std::conditional_t and their like
        cccl_names: '{LaneId|WarpId|LaneMask?|CTA_SYNC?|WARP_SYNC|WARP_BALLOT|DivideAndRoundUp|FpLimits|If|Int2Type|BFI|PRMT|SHR_ADD|SHL_ADD|Swap|WARP_ALL|WARP_ANY|SHFL_IDX_SYNC|IADD3|FMUL_RZ|FFMA_RZ|BAR|ThreadTrap|ValueCache|ArrayWrapper|BinaryFlip|IterateThread?}'
        headers: cub/{host/mutex|util_compiler}.cuh
      - remedy: >-
          CUDA 13 (CCCL 3) removed CUB's macros: use cuda::std::max, cuda::std::min, cuda::ceil_div,
          cuda::round_up and cuda::round_down
        names: CUB_{MAX|MIN|QUOTIENT_{CEILING|FLOOR}|ROUND_{UP|DOWN}_NEAREST}
      - remedy: >-
          CUDA 13 (CCCL 3) removed these from Thrust: derive from nothing in place of unary_function
          and binary_function, and use cuda::std::identity, not_fn, optional and their like
        cccl_names: '{unary_function|binary_function|identity|not1|not2|unary_negate|binary_negate|optional|nullopt|null_type|void_t|remove_cvref?}'
        headers: thrust/{optional|limits|type_traits/{void_t|remove_cvref}}.h
      - remedy: >-
          CUDA 13 (CCCL 3) removed thrust::async, cub::DeviceSpmv and cub::GridBarrier: use
          thrust::cuda::par_nosync, cuSPARSE and cooperative groups
        cccl_names: '{DeviceSpmv|GridBarrier?}'
        headers: '{thrust/{async/?|future|event}.h|cub/{device/device_spmv|grid/grid_barrier}.cuh}'
      - remedy: >-
          in CUDA 13, Thrust's headers no longer bring in these names: include their own, such as
          <thrust/distance.h> and <thrust/tuple.h>, or use those of cuda::std
        vague: true
        cccl_names: '{distance|advance|tuple|make_tuple|pair|make_pair}'
      - remedy: 'CUDA 13 (CCCL 3) no longer takes C++14: compile with -std=c++17'
        errors: error {CUB|Thrust|libcu++} requires at least C++{| }17
