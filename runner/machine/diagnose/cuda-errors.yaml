# A cause for each error of the CUDA runtime and driver that rules.yaml does not have, by its
# number, its names and its words. rules.yaml describes the format.

forms:
  # Where words as common as "invalid argument" are known to be CUDA's.
  messages: |
    {CUDA|CUDA runtime|CUDA driver|CUDA API|CUDA RT|CUDA kernel|cudart} {error|failure|status|exception} {|?|code ?} %
    {CUDA|CUDA runtime|CUDA driver} {error|failure} {at|in} * %
    {cudaError|cudaError_t|CUresult|cudaStatus|cuda_error|CudaAPIError|CUDARuntimeError|CUDADriverError} {|?} %
    {GPUassert|Cuda Runtime|Error [CUDA]|kernel launch failed|CUDA call failed} %
    {cudaGet?|cudaSet?|cudaMalloc?|cudaMem?|cudaFree?|cudaHost?|cudaDevice?|cudaStream?|cudaEvent?|cudaGraph?|cudaIpc?|cudaFunc?|cudaLaunch?|cuInit|cuCtx?|cuMem?|cuModule?|cuLaunch?|cuStream?|cuFunc?|cuEvent?} * %
    {host to device|device to host|to allocate device|to free device|to launch} * error {|code} %
    {THCudaCheck FAIL|cudaSuccess} * %
    thrust::system::system_error ** %

causes:
  capture-unsupported:
    meaning: work that a CUDA graph cannot record was done while a stream was being captured
    remedy: >-
      move synchronisation, cudaMalloc, copies to the host and first-use set-up before the capture
      (run the work once to warm up), use the Async forms on the captured stream, or turn graphs off
    explains: [out-of-memory]
    codes: [900, 901]
    errors: |
      operation not permitted when stream is capturing
      operation failed due to a previous error during capture
      cudaErrorStreamCapture{Unsupported|Invalidated}
      {CUDA_|}ERROR_STREAM_CAPTURE_{UNSUPPORTED|INVALIDATED}
      {Cannot|cannot call|not allowed|not supported|not permitted} * during CUDA graph capture
      {Cannot|Can't|not allowed|not supported|not permitted} * {while|when|during} {|a|the} {|current} {stream is capturing|stream capture|graph capture}
      {during|under} {stream|graph} capture is {|currently} {unsupported|not supported|not allowed}
      stream is capturing, so * {disallowed|not allowed}
      {CUDA error: operation failed due to a previous error|conflicts with a stream capture sequence}
      {cudaStreamCaptureStatusInvalidated|captures_underway.empty()} INTERNAL ASSERT FAILED
      {status != cudaStreamCaptureStatus::cudaStreamCaptureStatusInvalidated|Warp error: stream is not capturing}
      {Attempting CUDA graph capture of step|cannot use the {CUDA Graph|graph capture} feature as requested}
      {Attempt to increase offset for a CUDA generator not in capture mode|Offset increment outside graph capture}
    variants:
      - remedy: >-
          keep the captured work off the legacy default stream: capture on a stream that was made
          with cudaStreamNonBlocking, and pass it to every launch and library call
        codes: [906]
        errors: |
          would make the legacy stream depend on a capturing blocking stream
          {cudaErrorStreamCaptureImplicit|CUDA_ERROR_STREAM_CAPTURE_IMPLICIT}
          CUDA graphs must be captured on a non-default stream
      - remedy: >-
          bring another stream into the capture with an event from the captured one, and join it back
          with another before the capture ends; wait for no event from outside the capture
        codes: [902, 904, 905, 907]
        errors: |
          {would result in a merge of separate capture sequences|capturing stream has unjoined work}
          {dependency created on uncaptured work|on an event last recorded in a capturing stream}
          cudaError{StreamCapture{Merge|Unjoined|Isolation}|CapturedEvent}
          CUDA_ERROR_{STREAM_CAPTURE_{MERGE|UNJOINED|ISOLATION}|CAPTURED_EVENT}
      - remedy: end the capture on the stream and in the thread that began it
        codes: [903, 908]
        errors: |
          {capture was not ended in the same stream|terminate a thread-local capture sequence from another thread}
          {cudaErrorStreamCapture{Unmatched|WrongThread}|CUDA_ERROR_STREAM_CAPTURE_{UNMATCHED|WRONG_THREAD}}

  hardware-fault:
    meaning: the GPU, its memory or a link between GPUs has failed
    remedy: >-
      read the Xid in the kernel's log (dmesg) and nvidia-smi -q; reset the GPU or reboot, and have
      the machine looked at if it happens again
    explains: [illegal-address, kernel-fault, no-device-visible, device-busy]
    codes: [214, 220]
    errors: |
      uncorrectable {ECC|NVLink} error
      {cudaError{ECC|Nvlink}Uncorrectable|CUDA_ERROR_{ECC|NVLINK}_UNCORRECTABLE}
      {GPU has fallen off the bus|GPU is lost. Reboot|NVML_ERROR_GPU_IS_LOST}
    variants:
      - remedy: look for a kernel that overruns another GPU's memory, and for an Xid in the kernel's log (dmesg)
        vague: true
        codes: [226, 911]
        errors: |
          {Invalid access of peer GPU memory over nvlink|async error has occur? in external entity}
          {cudaError{Contained|ExternalDevice}|CUDA_ERROR_{CONTAINED|EXTERNAL_DEVICE}}

  driver-unusable:
    meaning: the driver is installed, but it or a service that it needs is not in working order
    remedy: >-
      run 'gputest doctor' and read the kernel's log (dmesg); after a suspend, reload nvidia_uvm or
      reboot; in a container, check that /dev/nvidia-uvm is there
    explains: [no-device-visible]
    variants:
      - remedy: start nvidia-fabricmanager, of the same version as the driver; a machine with NVSwitch needs it
        codes: [802]
        errors: '{system not yet initialized|cudaErrorSystemNotReady|CUDA_ERROR_SYSTEM_NOT_READY}'
      - remedy: the virtual GPU has no licence; check nvidia-gridd and the licence server (nvidia-smi -q)
        codes: [102]
        errors: '{have valid Grid license|cudaErrorDeviceNotLicensed|CUDA_ERROR_DEVICE_NOT_LICENSED}'
      - remedy: restart the MPS daemon, and check CUDA_MPS_PIPE_DIRECTORY and the daemon's log
        codes: [805, 806, 810]
        errors: |
          {MPS client failed to connect|between the MPS server and the MPS client failed|MPS client has been terminated}
          cudaErrorMps{ConnectionFailed|RpcFailure|ClientTerminated}
          CUDA_ERROR_MPS_{CONNECTION_FAILED|RPC_FAILURE|CLIENT_TERMINATED}
      - remedy: >-
          the system refused a call: check limits on locked memory and open files (ulimit), /dev/shm,
          and what the container or sandbox allows; a driver that was just upgraded needs a reboot
        vague: true
        codes: [304]
        errors: '{OS call failed or operation not supported on this OS|cudaErrorOperatingSystem|CUDA_ERROR_OPERATING_SYSTEM}'
      - vague: true
        codes: [103, 127, 303, 916, 999, 10000]
        messages: '{unknown error|integrity checks failed|shared object initialization failed}'
        errors: |
          startup failure in cuda runtime
          cudaError{Unknown|SoftwareValidityNotEstablished|StartupFailure|ApiFailureBase|SharedObjectInitFailed}
          CUDA_ERROR_{UNKNOWN|SHARED_OBJECT_INIT_FAILED|KEY_ROTATION}

  kernel-fault:
    meaning: a kernel did something that the GPU cannot carry out
    remedy: >-
      find the place with compute-sanitizer, or with 'gputest run --device sim'; the process cannot
      use the GPU again until it is restarted
    variants:
      - vague: true
        errors: '{{CUBLAS|CUSPARSE|CUSOLVER|CUDNN}_STATUS_EXECUTION_FAILED?|CUFFT_EXEC_FAILED}'
      - remedy: >-
          look for a kernel that was built for another GPU, a barrier that not all threads reach, or
          a call through a bad pointer; compute-sanitizer or 'gputest run --device sim' shows the place
        codes: [715, 718, 25]
        messages: '{illegal instruction|invalid program counter}'
        errors: |
          {illegal instruction was encountered|Warp Illegal Instruction|incorrect use of __syncthreads}
          cudaError{IllegalInstruction|InvalidPc|SynchronizationError}
          CUDA_ERROR_{ILLEGAL_INSTRUCTION|INVALID_PC}
      - remedy: recurse less deeply, or raise the limit with cudaDeviceSetLimit(cudaLimitStackSize, ...)
        codes: [714]
        errors: '{hardware stack error|cudaErrorHardwareStackError|CUDA_ERROR_HARDWARE_STACK_ERROR}'
      - remedy: free all tensor memory, with tcgen05.dealloc, before the kernel ends
        codes: [721]
        errors: '{tensor memory not completely freed|cudaErrorTensorMemoryLeak|CUDA_ERROR_TENSOR_MEMORY_LEAK}'

  feature-unsupported:
    meaning: this GPU, driver or platform does not offer what a CUDA call asked for
    remedy: >-
      ask cudaDeviceGetAttribute before using the feature; virtual GPUs, MIG, MPS, WSL and Windows
      lack some, such as IPC, memory pools and concurrent managed access
    vague: true
    codes: [31, 215, 224, 800, 801, 811]
    messages: '{operation not {supported|permitted}|feature not yet implemented}'
    errors: |
      {limit is not supported on this architecture|provided execution affinity is not supported}
      {CUBLAS|CUSPARSE|CUSOLVER|CUDNN}_STATUS_NOT_SUPPORTED
      CUDA Dynamic Parallelism, but the current configuration
      cudaError{NotYetImplemented|UnsupportedLimit|UnsupportedExecAffinity|NotPermitted|NotSupported|CdpNotSupported}
      CUDA_ERROR_{UNSUPPORTED_LIMIT|UNSUPPORTED_EXEC_AFFINITY|NOT_PERMITTED|NOT_SUPPORTED|CDP_NOT_SUPPORTED}
    variants:
      - remedy: >-
          ask cudaDeviceCanAccessPeer first, and copy through the host otherwise (for NCCL, set
          NCCL_P2P_DISABLE=1); a GPU can have at most eight peers without NVSwitch
        codes: [217, 711]
        errors: |
          {peer access is not supported between|peer mapping resources exhausted}
          {cudaError{PeerAccessUnsupported|TooManyPeers}|CUDA_ERROR_{PEER_ACCESS_UNSUPPORTED|TOO_MANY_PEERS}}

  # These often only follow from an earlier failure that the program ignored, so all are vague.
  api-misuse:
    meaning: a CUDA call was given an argument, or made at a time, that it does not accept
    remedy: >-
      check each call's result to find the first that fails, and its pointers, sizes and flags;
      'gputest run --device sim' says what is wrong with them
    vague: true
    codes: [1, 12, 16, 17, 21, 22, 32, 52, 401, 402, 913, 914, 915]
    messages: '{invalid argument|invalid value|operation cannot be performed in the present state}'
    errors: |
      {CUBLAS_STATUS_INVALID_VALUE|CUSPARSE_STATUS_INVALID_VALUE|CUSOLVER_STATUS_INVALID_VALUE|CUDNN_STATUS_BAD_PARAM?|CUFFT_INVALID_?}
      {invalid {host|device} pointer|invalid pitch argument|invalid copy direction for memcpy|invalid address of constant}
      {memory size or pointer value too large to fit|__global__ function call is not configured}
      {introspection would be semantically lossy|function handle is not loaded when calling}
      {resources passed in are not valid resource types|resources are insufficient or non-applicable}
      cudaErrorInvalid{Value|PitchValue|HostPointer|DevicePointer|MemcpyDirection|ResourceType|ResourceConfiguration}
      cudaError{AddressOfConstant|MemoryValueTooLarge|MissingConfiguration|IllegalState|LossyQuery|FunctionNotLoaded}
      CUDA_ERROR_{INVALID_VALUE|ILLEGAL_STATE|LOSSY_QUERY|FUNCTION_NOT_LOADED|INVALID_RESOURCE_{TYPE|CONFIGURATION}}
    variants:
      - remedy: use a stream, event or module only on the GPU that it was made on, and not after it is destroyed
        vague: true
        codes: [400]
        messages: invalid handle
        errors: '{invalid resource handle|cudaErrorInvalidResourceHandle|CUDA_ERROR_INVALID_HANDLE}'
      - remedy: >-
          make a context current in each thread that uses the GPU (cudaSetDevice, cuCtxSetCurrent),
          set its flags before it is used, and use nothing from it after cudaDeviceReset or cuCtxDestroy
        vague: true
        codes: [28, 49, 201, 202, 708, 709]
        messages: '{context is destroyed|context already current}'
        errors: |
          {invalid device context|incompatible driver context|cannot set while device is active}
          device emulation mode and device execution mode cannot be mixed
          cudaError{DeviceUninitialized|IncompatibleDriverContext|SetOnActiveProcess|ContextIsDestroyed|MixedDeviceExecution}
          CUDA_ERROR_{INVALID_CONTEXT|CONTEXT_ALREADY_CURRENT|PRIMARY_CONTEXT_ACTIVE|CONTEXT_IS_DESTROYED}
      - remedy: >-
          the call came after CUDA had shut down: free GPU objects before main returns, not in the
          destructor of a static, or ignore this error there
        vague: true
        codes: [4]
        messages: driver shutting down
        errors: '{cudaErrorCudartUnloading|CUDA_ERROR_DEINITIALIZED}'
      - remedy: enable peer access once for each pair of GPUs; if it was on already, clear the error with cudaGetLastError
        vague: true
        codes: [704, 705]
        errors: |
          peer access {is already enabled|has not been enabled}
          {cudaErrorPeerAccess{Already|Not}Enabled|CUDA_ERROR_PEER_ACCESS_{ALREADY|NOT}_ENABLED}
      - remedy: register each range of host memory once, and unregister it by the same pointer before it is freed
        vague: true
        codes: [712, 713]
        errors: |
          {requested memory range is already mapped|does not correspond to a registered memory region}
          {cudaErrorHostMemory{Already|Not}Registered|CUDA_ERROR_HOST_MEMORY_{ALREADY|NOT}_REGISTERED}
      - remedy: >-
          map a graphics resource or an IPC handle once, before it is used, from a thread whose
          OpenGL or DirectX context is on the same NVIDIA GPU; IPC needs the other process to be alive
        vague: true
        codes: [205, 206, 207, 208, 210, 211, 212, 213, 219]
        messages: '{array is mapped|resource already {mapped|acquired}|resource not mapped}'
        errors: |
          {{mapping|unmapping} of buffer object failed|invalid OpenGL or DirectX context}
          cudaError{{Map|Unmap}BufferObjectFailed|ArrayIsMapped|AlreadyMapped|AlreadyAcquired|NotMapped?|InvalidGraphicsContext}
          CUDA_ERROR_{{MAP|UNMAP}_FAILED|ARRAY_IS_MAPPED|ALREADY_MAPPED|ALREADY_ACQUIRED|NOT_MAPPED?|INVALID_GRAPHICS_CONTEXT}
      - remedy: check that the texture or surface is set up before use, and that its format, filter and read mode fit each other
        vague: true
        codes: [18, 19, 20, 23, 24, 26, 27, 37, 66, 67, 703]
        errors: |
          {invalid {texture|surface} reference|texture is not bound to a pointer|invalid channel descriptor}
          {fetch from texture failed|fetch from a texture that is not bound|launch uses incompatible texturing mode}
          {linear filtering not supported for non-float|read as normalized float not supported}
          kernel uses unsupported, file-scoped {textures|surfaces}
          cudaErrorInvalid{Texture|TextureBinding|ChannelDescriptor|FilterSetting|NormSetting|Surface}
          cudaError{TextureFetchFailed|TextureNotBound|LaunchFileScoped{Tex|Surf}|LaunchIncompatibleTexturing}
          CUDA_ERROR_LAUNCH_INCOMPATIBLE_TEXTURING
      - remedy: >-
          pass the variable itself, not its name or address; give a kernel's name as it is mangled,
          or declare it extern "C"; check the module's path, and that it was built for this GPU
        vague: true
        codes: [13, 43, 44, 45, 301, 302, 500]
        messages: file not found
        errors: |
          {duplicate {global variable|texture|surface} looked up by string name|shared object symbol not found}
          cudaError{InvalidSymbol|Duplicate{Variable|Texture|Surface}Name|FileNotFound|SharedObjectSymbolNotFound|SymbolNotFound}
          CUDA_ERROR_{FILE_NOT_FOUND|SHARED_OBJECT_SYMBOL_NOT_FOUND|NOT_FOUND}
      - remedy: the work had not finished; synchronise with the event or stream first, or ask again later
        vague: true
        codes: [600, 909]
        messages: '{device not ready|wait operation timed out}'
        errors: '{cudaError{NotReady|Timeout}|CUDA_ERROR_{NOT_READY|TIMEOUT}}'
      - remedy: a graph whose shape or kernels have changed cannot be updated; instantiate it again
        vague: true
        codes: [910]
        errors: '{graph update was not performed|cudaErrorGraphExecUpdateFailure|CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE}'
      - remedy: start and stop the profiler once each, and not while another profiling tool is attached
        vague: true
        codes: [5, 6, 7, 8]
        messages: profiler {disabled|not initialized|already started|already stopped}
        errors: |
          cudaErrorProfiler{Disabled|NotInitialized|AlreadyStarted|AlreadyStopped}
          CUDA_ERROR_PROFILER_{DISABLED|NOT_INITIALIZED|ALREADY_STARTED|ALREADY_STOPPED}

  # The causes of rules.yaml get the rest.
  driver-missing:
    codes: [221]

  driver-too-old:
    errors: CUDA_ERROR_CALL_REQUIRES_NEWER_DRIVER

  device-busy:
    codes: [216, 807, 808, 809]
    errors: |
      {MPS server is not ready to accept|hardware resources required to {create MPS client|support device connections}}
      {cudaErrorMpsMaxConnectionsReached|CUDA_ERROR_MPS_{MAX_CONNECTIONS_REACHED|SERVER_NOT_READY}}

  fork-after-init:
    variants:
      - {vague: true, codes: [3], messages: initialization error}

  out-of-memory:
    messages: out of memory

  ptx-too-new:
    variants:
      - {vague: true, codes: [218]}

  arch-not-in-binary:
    variants:
      - vague: true
        codes: [200, 300]
        errors: '{cudaErrorInvalidSource|CUDA_ERROR_INVALID_SOURCE}'
      - remedy: build native code for this GPU (-arch=native), or unset CUDA_DISABLE_PTX_JIT
        codes: [223]
        errors: '{PTX JIT compilation was disabled|cudaErrorJitCompilationDisabled|CUDA_ERROR_JIT_COMPILATION_DISABLED}'

  illegal-address:
    codes: [717]
    errors: '{operation not supported on global/shared address space|CUDA_ERROR_INVALID_ADDRESS_SPACE}'
    messages: misaligned address
    variants:
      - {vague: true, codes: [53, 719], errors: cudaErrorPriorLaunchFailure}

  launch-config-invalid:
    codes: [912]
    errors: due to cluster misconfiguration
    variants:
      - remedy: >-
          launch fewer or shallower grids from kernels, or raise cudaLimitDevRuntimePendingLaunchCount
          or cudaLimitDevRuntimeSyncDepth
        codes: [65, 68, 69]
        errors: |
          {exceed maximum depth of nested launches|exceeds cudaLimitDevRuntimeSyncDepth|exceed cudaLimitDevRuntimePendingLaunchCount}
          cudaError{LaunchMaxDepthExceeded|SyncDepthExceeded|LaunchPendingCountExceeded}
