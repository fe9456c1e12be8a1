# The rules of `gputest explain`. docs/guides/explain.md describes this format. To add to it, put a file of
# the same form beside gputest.yaml, as gputest-rules.yaml, or name one with --rules.
# cuda-errors.yaml and removed-names.yaml are read after this file, and add to it.
#
# In a phrase only words count: not their case, the punctuation between them, or where a line wraps.
#   {a|b}  either      ?  part of a word, or one word      *  a few words      **  a few lines
#
# A cause has phrases of four strengths:
#   errors    it made something fail
#   guesses   something failed, and this is the most likely cause
#   warnings  it is present; told if the failure is about GPUs, or if the log shows no other
#   clues     it may be present; told only if the failure is about GPUs
# Among guesses, warnings or clues, the cause that comes first in this file wins.
# `codes` are error numbers of CUDA, which count as errors in each of the `code_forms` below.
# `variants` are phrases with a remedy of their own. With `vague: true`, they count only if no other cause does.
# `explains` lists the causes that may be mere echoes of this one. `setup: true` marks a cause that
# keeps code from being built or loaded.

causes:
  driver-library-mismatch:
    meaning: the NVIDIA kernel module and the driver's libraries are of different versions
    remedy: >-
      reboot, or reload the module, after a driver upgrade; take stray or compat copies of libcuda
      off the library path (ldconfig -p | grep libcuda)
    explains: [driver-missing, driver-too-old, no-device-visible, checkpoint-needs-gpu]
    codes: [803, 804]
    errors: |
      Driver/library version mismatch
      {NVML_ERROR_LIB_RM_VERSION_MISMATCH|NVMLError_LibRmVersionMismatch}
      RM has detected an NVML/RM version mismatch
      system has unsupported display driver / cuda driver combination
      forward compatibility was attempted on non supported HW
      {cudaErrorSystemDriverMismatch|CUDA_ERROR_SYSTEM_DRIVER_MISMATCH}
      {cudaErrorCompatNotSupportedOnDevice|CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE}
      NVRM: API mismatch
      kernel version * does not match DSO version
      kernel module has version * but this NVIDIA driver component has version

  framework-cpu-only:
    meaning: the framework is a build without GPU support, whatever toolkit is installed
    remedy: >-
      install the framework's CUDA build in its place ('gputest doctor' prints the command), or run
      on the CPU
    explains: [no-device-visible]
    errors: |
      {Torch|PyTorch} {|is|was} not {compiled|built} with {CUDA|GPU} {|enabled|support}
      {has no attribute|cannot import name} _cuda_?
      PyTorch is not linked with support for cuda devices
      Cannot {initialize CUDA|get CUDA generator|get default CUDA generator|get device ?|query ?} without ATen_cuda library
      Could not run 'aten::* with arguments from the {CUDA|SparseCUDA} backend
      type torch.cuda.?Tensor not available
      Tried to instantiate dummy base class {Stream|Event|CUDAGraph|_CudaStreamBase|_CudaEventBase}
      Unknown backend: {gpu|cuda} requested, but no platforms
      Unknown backend {cuda|gpu}
      Backend {cuda|gpu} is not in the list of known backends
      module 'jaxlib.xla_extension' has no attribute 'GpuAllocatorConfig'
      Cannot use GPU because you have installed CPU version PaddlePaddle
      Cannot use CUDAPlace in CPU only version
      use_gpu cannot be set as true while you are using paddlepaddle cpu version
      {XGBoost|LightGBM|CatBoost|OpenCV|MXNet|TensorFlow|JAX|jaxlib|Paddle?|ONNX Runtime|onnxruntime|faiss|Open3D|libtorch|TVM} {|version|is|was|has} not {|been} {compiled|built} with {GPU|CUDA} {|support}
      Invalid Input: 'gpu_hist', valid values are
      {GPU|CUDA} Tree Learner was not enabled in this build
      Compile with USE_CUDA=1 to enable GPU usage
      {Please compile with CUDA enabled|MXNet is not compiled with GPU|Operator ? is not implemented for GPU}
      Cannot use GPU in CPU-only Caffe
      {The library is compiled without CUDA support|The library is compiled without GPU support}
      This CTranslate2 package was not compiled with CUDA support
      module 'faiss' has no attribute {StandardGpuResources|GpuResourcesVector|GpuIndex?|index_cpu_to_gpu|GpuMultipleClonerOptions|GpuClonerOptions}
      Device API {cuda|gpu} is not enabled
      CUDA execution provider is not enabled in this build
      {PyTorch|torch|libtorch|JAX|jaxlib|TensorFlow|XGBoost|LightGBM|OpenCV|MXNet|Paddle?|onnxruntime} {was|is|has been} {built|compiled|installed} without {CUDA|GPU}
      No CUDA-enabled jaxlib
      Cannot use GPU, CuPy is not installed
      {CUDA|GPU} {Tree Learner|backend|support} {was|is} not {enabled|compiled|included} in this {build|version}
      Your {PyTorch|torch|JAX|TensorFlow} {|installation|build} {does not support|has no|lacks} {CUDA|GPU}
      Unable to find an entry point named OrtSessionOptionsAppendExecutionProvider_CUDA
      Unsupported device CUDA:? Set BUILD_CUDA_MODULE=ON
      libcudart functions unavailable. It looks like you have a broken build
      module cv2 has no attribute cuda_?
      preferableBackend != DNN_BACKEND_CUDA
      Asked to use CUDAExecutionProvider * but the available execution providers are
      {MXNetError|mxnet} * GPU is not enabled
      {GROMACS|mdrun|LAMMPS|Kaldi|COLMAP|llama.cpp|ffmpeg} * {compiled|built} without {CUDA|GPU} support
      Package gpu command without GPU package installed
      {CPU-only|CPU only|CPU} {build|version|wheel} of {PyTorch|torch|JAX|jaxlib|TensorFlow|Paddle?|XGBoost|onnxruntime} * {cannot|does not|required|requires}
    warnings: |
      a CUDA-enabled jaxlib is not installed
      Specified provider 'CUDAExecutionProvider' is not in available provider names
      DNN module was not built with CUDA backend
      not compiled with GPU offload support
      {llama.cpp|whisper.cpp} was compiled without {GPU|CUDA|cuBLAS}
      installed {torch|PyTorch} {is|build is} {a|the|} CPU-only
      Distributed package doesn't have NCCL built in
    clues: |
      {torch|PyTorch} * {0|1|2}+cpu
      torch.version.cuda {|is} None
      CUDA used to build PyTorch: None
      {is_built_with_cuda|built with CUDA|is_compiled_with_cuda} False
      {tensorflow-cpu|tensorflow_cpu|cpuonly}
      is_cuda_build False

  driver-too-old:
    meaning: the NVIDIA driver is older than the CUDA version that the program needs
    remedy: >-
      upgrade the driver, or use a build for a CUDA no newer than nvidia-smi shows; if nvidia-smi
      does not run, there is no driver at all, which CUDA reports in the same words
    explains: [no-device-visible, checkpoint-needs-gpu]
    codes: [35, 36]
    errors: |
      CUDA driver version is insufficient
      driver version is insufficient for {CUDA|the CUDA} runtime
      {cudaErrorInsufficientDriver|CUDA_ERROR_INSUFFICIENT_DRIVER|cudaErrorCallRequiresNewerDriver}
      API call is not supported in the installed CUDA driver
      NVIDIA driver on your system is too old
      {CUDA|NVIDIA|GPU} driver {|version} is too old
      CUDA initialization failure with error: 35
      unsatisfied condition: cuda
      please update your driver to a newer version, or use an earlier cuda container
      This container was built for NVIDIA Driver Release * or later, but
      Driver does not support the required nvenc API version
      minimum required Nvidia driver for nvenc is
      Insufficient {CUDA|NVIDIA} driver
      installed CUDA driver is older than the CUDA runtime
      undefined symbol: {cuTensorMapEncode?|cuGetProcAddress?|cuLaunchKernelEx|cuModuleGetFunctionCount|cuLibrary?|cuGreenCtx?|nvmlDeviceGet?_v?|cuMemCreate}
      {requires|needs} {|a|an} {|NVIDIA|CUDA} driver {|version} * {or newer|or later|or higher} * {found|installed|detected|have}
      undefined symbol: {cuCtxCreate_v?|cuStreamGetCaptureInfo_v?|cuDeviceGetUuid_v?|cuGraph?|cuKernel?|cuMulticast?|cuFuncGetName}
      {libcuda.so|libnvidia-ml.so} * undefined symbol
      {requires|needs} a newer {|NVIDIA|CUDA} driver
      {NVIDIA|CUDA} driver {|version} * {is older than|is lower than|is below|is less than} the {minimum|required}

  driver-missing:
    meaning: no NVIDIA driver can be reached
    remedy: >-
      install or load the driver until nvidia-smi works; start a container with --gpus all; keep GPU
      calls out of build steps
    explains: [driver-too-old, no-device-visible]
    codes: [34]
    errors: |
      Error loading {nvcuda.dll|nvml.dll}
      Found no NVIDIA driver on your system
      NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver
      {libcuda.so|libcuda.so.1|libnvidia-ml.so|libnvidia-ml.so.1}: cannot open shared object file
      {Could not|Couldn't|Cannot|Can't|Failed to|Unable to} {load|open|find|dlopen|locate} {|library|module|dynamic library|shared library} {libcuda.so|nvcuda.dll|libnvidia-ml.so|nvml.dll|libcuda.dylib}
      {libcuda.so|libcuda.so.1|nvcuda.dll|nvml.dll|libnvidia-ml.so.1} {|was|is} {not found|missing|cannot found|cannot be found|could not be found}
      libcuda.so.1, needed by * not found
      libcuda.so.1: file too short
      {CUDA|NVIDIA} driver library {cannot|could not} be found
      NVIDIA-SMI couldn't find libnvidia-ml.so library
      NVML Shared Library Not Found
      {NVMLError_LibraryNotFound|NVMLError_DriverNotLoaded|NVML_ERROR_DRIVER_NOT_LOADED|NVML_ERROR_LIBRARY_NOT_FOUND}
      {NVML|nvml error|nvmlInit} * Driver Not Loaded
      CUDA driver is a stub library
      {cudaErrorStubLibrary|CUDA_ERROR_STUB_LIBRARY}
      could not select device driver * with capabilities: * gpu
      {unknown or invalid runtime name: nvidia|Unknown runtime specified nvidia}
      nvidia-container-cli: initialization error: {load library failed|driver error|WSL environment detected but no adapters}
      unresolvable CDI devices nvidia.com/gpu
      failed to discover GPU vendor from CDI
      Module nvidia not found in directory
      could not insert {nvidia|nvidia_uvm|nvidia_current}
      {NVIDIA|CUDA} driver {|is|was} not {installed|loaded|found}
      no {NVIDIA|CUDA} driver {|is|was} {installed|loaded|found|detected}
      GPU access blocked by the operating system
      {cannot find|unable to find library} -lcuda
      {PTX JIT compiler library not found|CUDA_ERROR_JIT_COMPILER_NOT_FOUND|cudaErrorJitCompilerNotFound}
      cuInit: UNKNOWN ERROR {303|34}
      {Could not|Couldn't|Failed to|Unable to} {load|open|find} {|the} {CUDA|NVIDIA} driver
      {nvidia kernel module|NVIDIA kernel driver} {|is} {not loaded|missing|not found}
    guesses: |
      0 active drivers * There should only be one
      CUDA driver initialization failed, you might not have a CUDA gpu
      CUDA unknown error - this may be due to an incorrectly set up environment
      {/dev/nvidiactl|/dev/nvidia-uvm|/dev/nvidia0}: no such file or directory
    warnings: |
      NVIDIA Driver was not detected
      kernel driver does not appear to be running on this host
      /proc/driver/nvidia/version does not exist
      was unable to find libcuda.so DSO
      nvidia-smi {command not found|not found|is not recognized|No such file or directory|executable file not found}
      {No such file or directory|command not found|The term} nvidia-smi
      CUDA driver version: {0|0.0} {|runtime}
      libcuda reported version is: {Not found|NOT_FOUND}
      cuInit: {UNKNOWN ERROR|CUresult} (-1)
    clues: |
      Could not find cuda drivers on your machine
      cannot access /dev/nvidia?

  no-device-visible:
    meaning: the driver offers this process no GPU
    remedy: >-
      check CUDA_VISIBLE_DEVICES, the job's GPU request (such as --gres=gpu:1) and the container's
      device list; 'gputest doctor' shows all three
    codes: [100, 38]
    errors: |
      no CUDA-capable device {is|was} {detected|available|found}
      No CUDA GPUs are available
      {cudaErrorNoDevice|CUDA_ERROR_NO_DEVICE}
      cuda runtime error (38)
      CUDA initialization failure with error: 100
      No visible GPU devices
      ProcessGroupNCCL is only supported with GPUs, no GPUs found
      CUDA_VISIBLE_DEVICES is set to empty string
      Failed to initialize NVML: Unknown Error
      Invalid CUDA device=? requested ** torch.cuda.device_count(): 0
      {Cuda|CudaError|DriverError|Err} NoDevice
    guesses: |
      {No supported gpu backend found|No supported devices found for platform CUDA}
      You requested gpu: * But your machine only has: []
      {?Error|Exception} * no ? {GPU|GPUs|CUDA device|CUDA devices} ? {found|detected|available|visible}
      {?Error|Exception|fatal} * {CUDA|GPU|GPU device} {|is} {not available|unavailable}
      {?Error|Exception|fatal} * {could not|cannot|unable to|failed to} {find|detect} {a|any} {GPU|GPUs|CUDA device|CUDA devices}
      {CUDAAccelerator can not run on your system|GPUAccelerator can not run on your system}
    warnings: |
      No devices were found
      {no|0} {CUDA|CUDA-capable|CUDA-enabled|NVIDIA} {device|devices|GPU|GPUs} {|is|are|was|were} {found|detected|available|visible}
      {Detected|found} 0 CUDA {|Capable} {device|devices}
      no devices supporting CUDA
      You are using GPU version Paddle, but your CUDA device is not set properly
    clues: |
      CUDA_VISIBLE_DEVICES {NoDevFiles|is empty}
      NVIDIA_VISIBLE_DEVICES {void|none}
      CUDA_VISIBLE_DEVICES is set to -1

  toolkit-framework-mismatch:
    meaning: the CUDA toolkit or cuDNN is not a version that the framework was built for
    remedy: >-
      install the toolkit or cuDNN that the framework was built for, or the framework's build for
      this toolkit; look for a second copy on LD_LIBRARY_PATH
    setup: true
    explains: [no-device-visible, cuda-library-missing]
    errors: |
      The detected CUDA version * mismatches the version that was used to compile
      Loaded runtime CuDNN library: * but source was compiled with
      cuDNN version {incompatibility|mismatch}
      PyTorch was compiled against * but {found runtime version|linked against}
      Installed CUDA version * does not match the version torch was compiled with
      Cuda extensions are being compiled with a version of Cuda that does not match
      Detected that PyTorch and ? were compiled with different CUDA {|major} versions
      Found {CUDA|cuDNN|cuBLAS|cuFFT|cuSOLVER|cuSPARSE|cuPTI} version ? but JAX was built against
      Outdated {CUDA|cuDNN|cuBLAS|cuFFT|cuSOLVER|cuSPARSE|cuPTI} installation found
      CUDAMismatchException
      {CUDNN_STATUS_VERSION_MISMATCH|CUDNN_STATUS_SUBLIBRARY_VERSION_MISMATCH}
      undefined symbol: {__nvJitLink?|nvJitLink?|cublas?|cudnn?|cusparse?|cusolver?|cupti?|_ZN5cudnn?|_ZN?cudnn?|cudaGetDriverEntryPoint?|cudaGraph?}
      symbol ? version {libcublasLt|libcublas|libcudart|libcudnn?|libnvJitLink|libcusparse}.so.? not defined in file
      version {libcublasLt|libcublas|libcudart|libcudnn?|libnvJitLink|libcusparse}.so.* not found * required by
      FindCUDA says CUDA version is * but the CUDA headers say
      PyTorch requires {CUDA|cuDNN} * or above
      CUDA compiler and CUDA toolkit headers are incompatible
      {nvcc|CUDA toolkit} version * does not match * {torch|PyTorch}
      TensorRT was linked against * but loaded * major
      {CUDA|CUDA toolkit|CUDA runtime|nvcc} {version|versions} {mismatch|do not match}
      {torch|PyTorch|TensorFlow|JAX|CuPy|Paddle} {was|is} {built|compiled} {with|for|against} {CUDA|cuDNN} * but * {found|installed|detected|nvcc|you have}
      libcudnn?.so * undefined symbol
    warnings: |
      The installed Paddle is compiled with CUDNN * but CUDNN version in your machine is
      CuPy may not function correctly because multiple CuPy packages are installed

  extension-cpu-only:
    meaning: an add-on was built without its GPU kernels, as happens where there is no toolkit or GPU
    remedy: >-
      install the add-on's CUDA wheel for this framework version, or rebuild it where nvcc is:
      FORCE_CUDA=1 pip install --force-reinstall --no-cache-dir --no-build-isolation --no-deps NAME
    errors: |
      {find_spec|load_library|PathFinder|torch_sparse|torch_scatter|torch_cluster|torch_spline_conv|torch_geometric|?_cuda|?_cpu} ** NoneType object has no attribute origin
      Could not run * with arguments from the CUDA backend
      {Not|isn't|wasn't} compiled with {GPU|CUDA} {|support}
      implementation for device cuda:? not found
      xFormers wasn't {build|built} with CUDA support
      Device API {cuda|gpu} is not enabled. Please install the cuda version of dgl
      {extension|extensions|ops|operators|kernels|module|torchvision|torchaudio} {was|were|is|are} {built|compiled|installed} without {CUDA|GPU}
      {extension|extensions|ops|operators|kernels} {was|were|is|are} not {built|compiled} with {CUDA|GPU}
      Could not find module ?_cuda in
      {libbitsandbytes_cpu.so|libsbitsandbytes_cpu.so}: undefined symbol
      Attempted to use ? in CPU-only version of bitsandbytes
      CPU-only version of bitsandbytes
      {Cuda|GPU} {is not|not} {availabel|supported in this build}
      spconv ** not implemented for CPU ONLY build
      not implemented for CPU ONLY build
      MinkowskiEngine was compiled with CPU_ONLY flag
      {compiled|built} {with|for} CPU only * CUDA
      {CUDA|GPU} {version|implementation|kernel|kernels|op|ops} {|of ?} {|is|was|are|were} not {compiled|built}
      Operator ? does not support cuda device
      {requires cuda extensions|apex was installed without --cuda_ext}
      Horovod has not been built with {GPU|NCCL|CUDA}
      {k2|torchaudio|torchvision|pytorch3d|kaolin|mmcv|pyg-lib|spconv|warprnnt|DGL} * {compiled|built} without {CUDA|GPU}
    guesses: |
      NoneType object has no attribute origin
      {No module named|cannot import name} {?_cuda|?_cuda_?|amp_C}
      {compiled|built} without {CUDA|GPU} support
      {not|wasn't} built with {CUDA|GPU} support
    warnings: |
      installed version of bitsandbytes was compiled without GPU support
      Failed to load custom C++ ops. Running on CPU mode Only
      CUDA {extension|kernels} {|is|are} not {installed|built}
      {Compiling|Building} ? without CUDA

  nvcc-missing:
    meaning: the build needs nvcc, the CUDA compiler, and cannot find it
    remedy: >-
      install the CUDA toolkit (in a container, a -devel image), then set CUDA_HOME and put
      $CUDA_HOME/bin on PATH, or set CUDACXX
    setup: true
    explains: [cuda-header-missing]
    errors: |
      Could not find {|a} suitable CUDA compiler
      {nvcc|nvcc.exe} {command not found|not found|No such file or directory|is not recognized|executable file not found|was not found|is not found|could not be found|is not installed|is not available|is not on PATH|is not in PATH|not in PATH}
      {No such file or directory|command not found|Permission denied|Not a directory} {nvcc|?/?/?/?/?/?/bin/nvcc|?/?/bin/nvcc|bin/nvcc}
      No such file or directory: '*/bin/nvcc'
      {Could not|Couldn't|Cannot|Can't|Failed to|Unable to|Did not} {find|locate|execute|run|spawn|invoke} {|the|a|compiler|program|executable|CUDA compiler} {nvcc|nvcc.exe}
      {Could not|Couldn't|Cannot|Failed to|Unable to} {find|locate} {|the|a} CUDA {compiler|toolkit|installation|SDK|root|home}
      {Program nvcc found: NO|nvcc binary could not be located|nvcc was not found}
      Command ? {which|where} nvcc returned non-zero exit status
      Unknown compiler(s): [[nvcc
      No CMAKE_CUDA_COMPILER could be found
      {CMAKE_CUDA_COMPILER-NOTFOUND|CUDA_NVCC_EXECUTABLE-NOTFOUND|CUDA_TOOLKIT_ROOT_DIR-NOTFOUND}
      The CMAKE_CUDA_COMPILER: ** is not a full path
      CMAKE_CUDA_COMPILER not set, after EnableLanguage
      Could not find compiler set in environment variable CUDACXX
      Could NOT find CUDA (missing: {CUDA_TOOLKIT_ROOT_DIR|CUDA_NVCC_EXECUTABLE}
      {Specify CUDA_TOOLKIT_ROOT_DIR|CUDA_TOOLKIT_ROOT_DIR not found or specified}
      No CUDA toolset found
      The CUDA Toolkit * directory * does not exist
      CUDA {Toolkit|compiler} {|was|is} not found
      {CUDA_HOME|CUDA_PATH|CUDA_ROOT} {environment variable is not set|does not exist|is not set|not set|is None}
      Your installed Caffe2 version uses CUDA but I cannot find the CUDA libraries
      {Couldn't|Could not|Cannot|Failed to} {invoke|find|launch|find a suitable version of} ptxas
      No PTX compilation provider is available
      {nvcc|nvcc.exe} * {code: 2, kind: NotFound|WinError 2|ENOENT}
      spawn nvcc ENOENT
      {Failed to find tool. Is nvcc installed|error invoking nvcc --version|Cannot find CUDA_HOME|CUDA_HOME is not defined}
      {no|missing} {nvcc|CUDA compiler|CUDA toolkit} {|was|is} {found|available|installed}
      {bin/nvcc|CUDA_HOME} ** unsupported operand type(s) for +: NoneType and str
      {CUDA|nvcc} {Toolkit|compiler|installation} {cannot|could not} be found
    guesses: |
      Failed to detect a default CUDA architecture
      Your CUDA environment is invalid
    warnings: |
      The CUDA compiler identification is unknown
      Looking for a CUDA compiler - NOTFOUND
      Could NOT find CUDAToolkit
      nvcc: Permission denied
      which: no nvcc in

  host-compiler-unsupported:
    meaning: this CUDA toolkit does not accept the version of the host compiler
    remedy: >-
      choose an older host compiler (nvcc -ccbin g++-N, or CUDAHOSTCXX for CMake), or move to a
      newer toolkit; 'gputest doctor' tries those that are installed
    setup: true
    explains: [nvcc-missing, host-compiler-missing]
    errors: |
      unsupported {GNU|clang|Microsoft Visual Studio|ICC|pgc++|nvc++|xlC} {version|configuration}
      {gcc|clang} versions later than * are not supported
      clang version must be less than
      Host compiler targets unsupported OS
      The version * of the host compiler * is not supported
      nvcc cannot find a supported {version of Microsoft Visual Studio|cl version}
      is {greater than the maximum|less than the minimum} required version by CUDA
      STL1002: Unexpected compiler version, expected CUDA
      std_function.h * parameter packs not expanded with
      identifier {_Float32|_Float64|_Float128|_Float32x|__builtin_dynamic_object_size|__builtin_ia32_ldtilecfg|__builtin_ia32_serialize} is undefined
      mathcalls.h * exception specification is incompatible with that of previous function
      You're trying to build PyTorch with a too old version of GCC
      {GCC|clang|MSVC|compiler} * is not {supported by|compatible with} {|this|your} {CUDA|nvcc}
      No supported gcc/g++ host compiler found
      {unsupported|incompatible} {host compiler|gcc version|MSVC version}
      {CUDA|nvcc} * does not support {|this version of} {gcc|g++|clang|MSVC|Visual Studio}

  host-compiler-missing:
    meaning: nvcc or a kernel JIT needs a host C and C++ compiler, and none is usable
    remedy: >-
      on Windows, run from a Visual Studio developer prompt (vcvarsall.bat x64) so that cl is on
      PATH; elsewhere install gcc and g++ of one version, or set CC and CXX
    setup: true
    explains: [nvcc-missing]
    errors: |
      building ?cuda? extension ** Microsoft Visual C++ 14.0 {or greater is|is} required
      Cannot find compiler {cl.exe|cl|gcc|g++|clang} in PATH
      Failed to preprocess host compiler properties
      nvcc fatal: {Could not set up the environment for Microsoft Visual Studio|Microsoft Visual Studio configuration file}
      Command {where|which} {cl|cl.exe|c++|g++|gcc} returned non-zero exit status
      Failed to find {C|C++|a C|a C++} compiler
      {No working C++ compiler found|InvalidCxxCompiler}
      Compiler: {cl|g++|gcc|clang++} is not found
      {gcc|g++|c++|cc} No such file or directory ** nvcc
      nvcc ** {gcc|g++|c++|cc} No such file or directory
      {cannot execute|error trying to exec} cc1plus
      {triton|cupy|pycuda|cpp_extension|_inductor|nvcc} ** {No such file or directory|command not found} {gcc|g++|c++|cc|cl|clang}
      {triton|cupy|pycuda|cpp_extension|_inductor|nvcc|cuda} ** {gcc|g++|c++|cl|cl.exe} {command not found|not found|is not recognized}
      {cuda|nvcc|cpp_extension|torch} ** Microsoft Visual C++ 14.0 {or greater is|is} required
      {cl.exe|cl} is not recognized as {an internal|the name|a name}
      {cl.exe not found|cl.exe was not found|cl.exe could not be found|command cl.exe failed: None|command cl.exe failed: No such file}
      {Could not|Cannot|Unable to} {find|locate} {cl.exe|vcvarsall.bat|MSVC}
      {CUDA|nvcc} ** No CMAKE_CXX_COMPILER could be found
      {nvcc|CUDA} * {no|cannot find a|could not find a} host compiler
    warnings: |
      Error checking compiler version for {cl|c++|g++}

  compiler-killed:
    meaning: a compiler or linker was killed or could not allocate, nearly always for want of host memory
    remedy: >-
      run fewer compiles at once (-j, MAX_JOBS, CMAKE_BUILD_PARALLEL_LEVEL, nvcc --threads), build
      for fewer GPU architectures, or give the machine or container more memory or swap
    setup: true
    explains: [nvcc-missing]
    errors: |
      {cicc|ptxas|cudafe++|cudafe|nvlink|fatbinary|nvcc|gcc|g++} died due to signal 9
      Killed signal terminated program {cc1plus|cc1|lto1|as|ld}
      internal compiler error: Killed
      ld terminated with signal 9
      clang? error: unable to execute command: Killed
      {cc1plus|cc1}: out of memory allocating
      virtual memory exhausted: Cannot allocate memory
      {C1060: compiler is out of heap space|C1002: compiler is out of heap space|C1076: compiler limit}
      {ptxas|nvlink|nvcc} fatal: Memory allocation failure
      Catastrophic error: out of memory
      LLVM ERROR: out of memory ** {nvcc|cicc}
      FAILED: [code=137] * {cu|cpp|cc|c|cxx}.{o|obj}
      Killed process ? ({cicc|ptxas|cudafe++|cc1plus})
      o] {Error 137|Killed}
      command * nvcc failed with exit {code|status} {137|-9}
      {ptxas|cicc} {terminated by signal 9|failed with error code -9}
      Killed {|?_PATH/}{cicc|ptxas|cudafe++|nvlink|nvcc|cc1plus}
      {cicc|ptxas|cudafe++|nvlink} died with status {0xC0000017|0xC000012D}
      {nvcc|ptxas|cicc} * {signal: 9, SIGKILL|died with <Signals.SIGKILL}
      {Compiling|Linking} * failed: (Killed)
      {cannot execute|error trying to exec} {cc1plus|cc1}: {vfork|fork|posix_spawn?|execv?}: Cannot allocate memory
      {final link failed|failed to set dynamic section sizes|error adding symbols}: memory exhausted
      LNK1102: out of memory
    guesses: |
      {nvcc|Building CUDA object} ** {Killed ninja: build stopped|Killed FAILED:}
      {nvcc|-gencode|--generate-code} ** {cu.o|cuda.o} Killed
      {Killed|Error 137} ** {Error compiling objects for extension|Error building extension}
      {-gencode|--generate-code|TORCH_EXTENSION_NAME} ** Killed ** {FAILED|ninja: build stopped|nvcc}

  arch-unsupported-by-toolkit:
    meaning: nvcc, NVRTC or ptxas does not know the GPU architecture that it was asked for
    remedy: >-
      choose among those that 'nvcc --list-gpu-code' prints (in -arch, CMAKE_CUDA_ARCHITECTURES or
      TORCH_CUDA_ARCH_LIST), or use a toolkit that has it
    setup: true
    explains: [nvcc-missing]
    errors: |
      Unsupported {gpu|CUDA gpu|CUDA} architecture
      Value {sm_?|compute_?|native|all|all-major} is not defined for option {gpu-architecture|gpu-name|gpu-code|arch}
      invalid value for --gpu-architecture
      Unknown CUDA {arch|Architecture Name}
      {Unknown|Unsupported} {arch|architecture|target|.target|gpu code} {sm_?|compute_?}
      ptxas {|too old|does not support} * {does not support CC|too old. Falling back}
      {ptxas does not support CC|SM version specified by .target is higher than default SM version assumed}
      libnvvm: error: -arch=compute_? is an unsupported option
      {sm_?|compute_?} is not a recognized processor for this target
      GPU compute capability * is not supported (requires
      PTX .version * does not support .target sm_?
      GPU arch sm_? is supported by CUDA versions between
      {No supported GPU compute capabilities found|computeCapability not supported}
      too old to be supported by the triton GPU compiler
      {CUDA|nvcc|NVRTC|ptxas} * does not support {|architecture|arch|target} {sm_?|compute_?}

  ptx-too-new:
    meaning: the PTX came from a newer toolkit than the driver or assembler can read
    remedy: >-
      upgrade the driver, compile with a toolkit no newer than nvidia-smi shows, or build native
      code for this GPU (-arch=native)
    explains: [arch-not-in-binary]
    codes: [222]
    errors: |
      provided PTX was compiled with an unsupported toolchain
      {cudaErrorUnsupportedPtxVersion|CUDA_ERROR_UNSUPPORTED_PTX_VERSION}
      Unsupported .version * current version is
      {unsupported PTX version|PTX version is not supported|PTX ISA version * not supported}
    guesses: |
      {a PTX JIT compilation failed|CUDA_ERROR_INVALID_PTX|cudaErrorInvalidPtx}
    warnings: |
      driver's CUDA version is * which is older than the {ptxas CUDA|PTX compiler} version

  arch-not-in-binary:
    meaning: the program holds no device code that this GPU can run
    remedy: >-
      rebuild with this GPU's architecture (-arch=native, CMAKE_CUDA_ARCHITECTURES,
      TORCH_CUDA_ARCH_LIST), or install a build that has it; 'gputest inspect' lists what a file holds
    explains: [no-device-visible]
    codes: [209, 98]
    errors: |
      no kernel image is available
      {cudaErrorNoKernelImageForDevice|CUDA_ERROR_NO_BINARY_FOR_GPU|cudaErrorInvalidDeviceFunction}
      {invalid device function|no binary for GPU}
      {CUBLAS_STATUS_ARCH_MISMATCH|CUDNN_STATUS_ARCH_MISMATCH|CUDNN_STATUS_NOT_SUPPORTED_ARCH_MISMATCH|CUSPARSE_STATUS_ARCH_MISMATCH}
      has no device code compatible with CUDA arch
      kernel * is for sm?-sm?, but was built for sm?
      Kokkos::Cuda::initialize ERROR: * compiled for compute capability
      This program was not compiled for SM
      is not compiled with the same GPU architecture
      Target GPU SM ? is not supported by this TensorRT release
      {NoBinaryForGpu|NoKernelImageForDevice}
      {compiled|built} for {the wrong|a different|another} {GPU|CUDA} architecture
      {not|wasn't} {compiled|built} for {this|your|the current} {GPU|accelerator|compute capability|GPU architecture}
      binary does not include support for the CUDA architecture
      Kokkos * likely mismatch of architecture
    guesses: |
      {device kernel image is invalid|CUDA_ERROR_INVALID_IMAGE|cudaErrorInvalidKernelImage}
      {named symbol not found|invalid device symbol|no kernel found to launch}
      only supports Ampere GPUs or newer
      engine plan file is generated on an incompatible device
    warnings: |
      with CUDA capability sm_? is not compatible with the current PyTorch installation
      PyTorch no longer supports this GPU because it is too old
      Minimum and Maximum cuda capability supported by this version of PyTorch
      minimum required Cuda capability is
      GPU architecture in your current machine is * which is not compatible with Paddle installation
    clues: |
      TensorFlow was not built with CUDA kernel binaries compatible with compute capability

  cuda-library-missing:
    meaning: a library of the CUDA toolkit, or cuDNN, is not found when linking or loading
    remedy: >-
      install the major version that the message names, and put its folder on LD_LIBRARY_PATH (PATH
      on Windows; -L when linking)
    setup: true
    explains: [no-device-visible]
    errors: |
      links to CUDA::? but the target was not found
      links to target CUDA::? but the target was not found
      {libcudart|libcublas?|libcudnn?|libcufft?|libcurand|libcusolver?|libcusparse?|libnvrtc|libnvrtc-builtins|libnvJitLink|libnvToolsExt|libcupti|libnccl|libnpp?|libnvjpeg|libcutensor?|libnvinfer?|libnvonnxparser|libnvvm|libcufile|libnvshmem?}.so {|?|?.?|?.?.?} {cannot open shared object file|not found|is not found|No such file or directory|cannot be loaded}
      {Could not|Couldn't|Cannot|Failed to|Unable to} {load|open|find|dlopen|locate} {|library|module|dynamic library|shared library} {libcudart|libcublas?|libcudnn?|libcufft|libcurand|libcusolver|libcusparse?|libnvrtc|libnccl|libnvvm|libnvinfer}
      {Could not|Cannot|Failed to|Unable to} {load|find|locate} {|library|module|dynamic library} {cudart64_?|cublas64_?|cublasLt64_?|cudnn64_?|cudnn_?|cufft64_?|curand64_?|cusolver64_?|cusparse64_?|nvrtc64_?|zlibwapi}.dll
      {cudart64_?|cublas64_?|cublasLt64_?|cudnn64_?|cudnn_?|cufft64_?|curand64_?|cusolver64_?|cusparse64_?|nvrtc64_?|nvinfer?}.dll {|was|is|which is} {not found|missing}
      {libcudart|libcublas?|libcudnn?|libcusparse|libnvrtc|libnccl}.so * not found in the system path
      {libcudart|libcublas?|libcudnn?|libcusparse|libcufft|libcurand|libnvrtc|libnccl}.so.* needed by * not found
      {cannot find|unable to find library|library not found for} -l{cudart?|cudadevrt|cublas?|cudnn?|cufft?|curand?|cusolver?|cusparse?|nvrtc?|nvToolsExt|nvJitLink|nccl?|culibos|npp?|nvinfer?|cupti}
      cannot open {|input} file {cudart?|cublas?|cudnn?|cufft|curand|cusolver|cusparse|nvrtc|cudadevrt}.lib
      failed to open {libnvrtc-builtins|nvrtc-builtins64_?}
      Unable to load any of {libcudnn?|cudnn?}
      {Unable to load|Could not load|Cannot load} {cuDNN|cuBLAS|cuSPARSE|cuSOLVER|cuFFT|cuPTI} {Is it installed|shared library|library}
      The {cuDNN|cuBLAS|cuSPARSE|cuSOLVER|cuFFT} library was not found
      libNVVM cannot be found
      Could NOT find {CUDNN|cuDNN|NCCL}
      Could NOT find {CUDA|CUDAToolkit} (missing: {CUDA_CUDART?|CUDA_CUDART_LIBRARY}
      {CUDA_cublas_?|CUDA_CUDART_?|CUDA_cufft_?|CUDA_curand_?|CUDA_cusparse_?|CUDA_npp?|CUDNN_LIBRARY?} {ADVANCED|NOTFOUND}
      The third-party dynamic library * that Paddle depends on is not configured correctly
      LoadLibrary failed with error 126 * when trying to load ** onnxruntime_providers_cuda.dll
      {CUDNN_STATUS_SUBLIBRARY_LOADING_FAILED|Failed to find nvToolsExt}
      {libdevice not found at|cannot find libdevice for|Missing libdevice file}
      Couldn't open CUDA library {libcublas?|libcudnn?|libcufft|libcurand|libcupti|cublas64_?|cudnn64_?|cufft64_?|curand64_?}
      {cuDNN|cuBLAS|NCCL|CUDA runtime|cudart} {library|libraries} {|is|was|are|were} {not found|missing|not installed}
      {Could not|Cannot|Unable to|Failed to} {find|locate} {|any|the} {libcudnn?|libcublas?|libcudart?|cuDNN|cudart|CUDA runtime library|CUDA libraries}
      Error loading * {cudnn?|cublas?|cusparse?|cufft?|cusolver?|curand?|nvrtc?|caffe2_nvrtc|c10_cuda|torch_cuda}.dll or one of its dependencies
      {Library not loaded|Failure finding} * {libcudart|libcublas?|libcudnn?|libnvrtc|libcurand|libcusparse|nvrtc?.dll}
      nvrtc: error: failed to load builtins
      {Could not find module|failed to open} {nvvm.dll|nvvm64_?.dll|nvvm}
    guesses: |
      cupy ** DLL load failed * The specified module could not be found
    warnings: |
      Cannot dlopen some GPU libraries
      Failed to create CUDAExecutionProvider
      Can't find libdevice directory
    variants:
      - remedy: >-
          link the CUDA runtime: add -lcudart after the objects, with -L$CUDA_HOME/lib64 (in CMake,
          CUDA::cudart), or link with nvcc
        errors: |
          {undefined reference to|undefined symbol|unresolved external symbol} {cudaMalloc|cudaFree|cudaMemcpy}
          _{cudaMalloc|cudaFree|cudaMemcpy}, referenced from
        guesses: |
          {undefined reference to|undefined symbol|unresolved external symbol} {cuda{Malloc?|Free|FreeHost|FreeAsync|Mem?|Host?|Launch?|Func?|GetDevice?|GetError?|GetLastError|PeekAtLastError|SetDevice|DeviceSynchronize|DeviceReset|DeviceGet?|Stream?|Event?}|__cuda{RegisterFat?|RegisterFunction|RegisterVar|Unregister?|PushCall?|PopCall?}}
      - remedy: >-
          objects that were compiled with -rdc need a device link: link with nvcc, or add the output
          of nvcc -dlink (in CMake, set CUDA_RESOLVE_DEVICE_SYMBOLS)
        guesses: '{undefined reference to|undefined symbol|unresolved external symbol} __cudaRegisterLinkedBinary?'
      - remedy: link the driver's library, with -lcuda -L$CUDA_HOME/lib64/stubs (in CMake, CUDA::cuda_driver)
        guesses: '{undefined reference to|unresolved external symbol} cu{Init|DeviceGet?|Ctx?|Module?|MemAlloc?|MemFree?|Memcpy?|LaunchKernel?|GetError?|TensorMap?}'
      - remedy: link the library that the name starts with, as in -lcublas, after the objects (in CMake, CUDA::cublas)
        guesses: '{undefined reference to|unresolved external symbol} {cublas?|cufft?|curand?|cusolver?|cusparse?|cudnn?|nvrtc?|nccl?}'

  cuda-header-missing:
    meaning: a compile cannot find a CUDA header
    remedy: >-
      install the toolkit's development packages (in a container, a -devel image), and add
      $CUDA_HOME/include to the include path; from CUDA 13 on, Thrust, CUB and libcu++ are in
      $CUDA_HOME/include/cccl (in CMake, link CCCL::CCCL)
    setup: true
    errors: |
      {cuda.h|cuda_runtime?.h|cuda_{fp16|bf16|fp8|profiler_api|gl_interop|pipeline|occupancy|device_runtime_api}.h|cudaTypedefs.h|cublas?.h|cudnn?.h|cusparse?.h|cusolver?.h|cufft?.h|curand?.h|cupti?.h|nvrtc.h|nccl.h|nvml.h|nvToolsExt?.h|nvjpeg.h|NvInfer?.h|cuComplex.h|cooperative_groups.h|vector_types.h|driver_types.h|device_launch_parameters.h|helper_cuda.h|crt/host_?.h|nv/target|thrust/?.h|thrust/?/?.h|cub/?.cuh|cub/?/?.cuh|cuda/std/?|mma.h} {No such file or directory|file not found|not found}
      {cannot|could not} open {source|include} file {cuda.h|cuda_runtime?.h|cuda_{fp16|bf16|fp8|profiler_api|gl_interop|pipeline|occupancy|device_runtime_api}.h|cudaTypedefs.h|cublas?.h|cudnn?.h|cusparse?.h|cusolver?.h|cufft?.h|curand?.h|nvrtc.h|nccl.h|nvToolsExt.h|cuComplex.h|cooperative_groups.h|vector_types.h|device_launch_parameters.h|crt/host_?.h|nv/target|thrust/?|cub/?|cuda/std/?|mma.h}
      {Could not|Cannot|Failed to|Unable to} find {|any|the} {cuda.h|cuda_runtime?.h|cudnn?.h|cublas?.h|nccl.h|CUDA headers|CUDA header}
      Could NOT find {CUDA|CUDAToolkit} (missing: {CUDA_INCLUDE_DIRS|CUDAToolkit_INCLUDE_DIR?}
      Failed to auto-detect CUDA root directory

  abi-mismatch:
    meaning: a compiled extension expects the symbols of another framework version or C++ ABI
    remedy: >-
      reinstall the extension's build for exactly this framework version, or rebuild it:
      pip install --force-reinstall --no-cache-dir --no-build-isolation --no-deps NAME
    setup: true
    errors: |
      {undefined symbol|Symbol not found} {_ZN|_ZNK|_ZNR|_ZNKR|_ZTIN|_ZTVN|_ZTSN|__ZN|__ZNK}{2at|3c10|5torch|6caffe2|10tensorflow|3tsl|3xla|6paddle|3phi|4absl}?
      undefined symbol: {c10|at|torch|caffe2|tensorflow|_Z?torch?|_Z?tensorflow?|_Z?N2at6Tensor?|_Z?N3c10?|THPVariable?|_Z?THPVariable?|THC?|torch_?|aoti_torch_?}
      undefined reference to {c10|at|torch|tensorflow}::* {__cxx11|abi:cxx11}
      operator {torchvision|torchaudio}::? does not exist
      Couldn't load custom C++ ops. This can happen if your PyTorch and torchvision versions are incompatible
      {libtorch_cuda_cu|libtorch_cuda_cpp}.so: cannot open shared object file
      {torch|flash_attn?|xformers|mmcv|detectron2} ** DLL load failed * The specified procedure could not be found
      jaxlib version * is {newer than and incompatible with|incompatible with} jax version
      Mismatched PJRT plugin PJRT API version
      No such operator {torchvision|torchaudio}
      {torch|torchaudio|torchvision|torchtext} ** WinError 127] The specified procedure could not be found
      {extension|library|wheel|ops|kernels} {was|were} {built|compiled} {with|for|against} {PyTorch|torch|TensorFlow} * but * {installed|you have|running|found}
    guesses: |
      {torch?|?_cuda?|flash_attn?|vllm|xformers|mmcv|detectron2|apex|deepspeed|tensorflow?|jaxlib|horovod} * so: undefined symbol: _Z?
      undefined reference to {c10|at|torch}::* std::string
    warnings: |
      xFormers can't load C++/CUDA extensions. xFormers was built for

  device-busy:
    meaning: the GPU refuses a new context, usually because it is in exclusive mode and held
    remedy: >-
      see what holds it (nvidia-smi) and wait, give each process its own GPU, or ask for shared mode
      (nvidia-smi -c DEFAULT) or MPS
    explains: [no-device-visible]
    codes: [46]
    errors: |
      CUDA-capable {device|devices|device(s)} {is|are|is/are} busy or unavailable
      {cudaErrorDevicesUnavailable|CUDA_ERROR_DEVICE_UNAVAILABLE|CUDA_ERROR_DEVICES_UNAVAILABLE}
      {cudaErrorDeviceAlreadyInUse|CUDA_ERROR_CONTEXT_ALREADY_IN_USE}
      exclusive-thread device already in use
      {GPU|device} ? is {busy|in use} * exclusive
      device ordinal 0: * cuDevicePrimaryCtxRetain: CUDA_ERROR_INVALID_DEVICE {|invalid device ordinal}
      {cuDevicePrimaryCtxRetain|cuCtxCreate?} * {device busy|devices unavailable|device unavailable}
      {Failed to create CUDA context|Could not create context|no available GPU} * {exclusive mode|compute exclusive|compute-exclusive}
      Failed to create CUDA context, no more unused GPUs
      {cudaErrorMpsMaxClientsReached|CUDA_ERROR_MPS_MAX_CLIENTS_REACHED|cudaErrorMpsServerNotReady}
      {Cuda|CudaError|DriverError|Err} {DevicesUnavailable|DeviceUnavailable|ContextAlreadyInUse}
    clues: |
      Compute Mode: {Exclusive_Process|Prohibited}

  fork-after-init:
    meaning: a process used the GPU after being forked from one that had started CUDA
    remedy: >-
      start workers with spawn or exec (multiprocessing.set_start_method("spawn")), or leave CUDA
      untouched until after the fork
    explains: [no-device-visible]
    errors: |
      Cannot re-initialize CUDA in forked subprocess
      CUDA {|was} initialized before forking
      {fork?|ForkProcess|ForkPoolWorker|multiprocessing|DataLoader worker|_bootstrap|RemoteTraceback} ** {CUDA error: initialization error|cudaErrorInitializationError|CUDA_ERROR_NOT_INITIALIZED|CUDA failure 3: initialization error}
      CUDA {|context|runtime} * {cannot|can't} be {used|initialized|re-initialized} {after|in} {|a} {fork|forked|forking}
      can't create new processes if CUDA is already initialized
      CUDA has been initialized before * forked subprocess
    guesses: |
      {CUDA error: initialization error|cudaErrorInitializationError|CUDA_ERROR_NOT_INITIALIZED}
      {CUDA|CUDA runtime|CUDA driver} {error|failure} {|code} 3 {|*} initialization error
      {cuda?|cuInit} * {failed|error} * initialization error
      THCudaCheck FAIL * initialization error
      {CUDA|cuInit} {error|failure} {|code} 3

  invalid-device-ordinal:
    meaning: the code asked for a GPU index beyond those that it can see
    remedy: >-
      count from 0 within CUDA_VISIBLE_DEVICES, and start no more ranks than there are GPUs
    explains: [no-device-visible]
    codes: [101]
    errors: |
      invalid device ordinal
      {cudaErrorInvalidDevice|CUDA_ERROR_INVALID_DEVICE}
      AssertionError: Invalid device id
      Attempting to deserialize object on CUDA device ? but torch.cuda.device_count() is
      device >= 0 && device < num_gpus
      Duplicate GPU detected: rank
      visible_device_list listed an invalid {GPU|Device} id
      You requested {gpu|GPUs}: * But your machine only has: [0
      Invalid CUDAPlace(?), must inside
      Device id must be less than GPU count
      {Invalid|invalid CUDA} {device|GPU} {ID|index} * must be between 0
      {GPU|CUDA device|cuda:} {|index|id|ordinal} ? {|is} out of range
      number of required GPUs exceeds the total number of available GPUs
      World size * is larger than the number of available GPUs
      Invalid CUDA --device
      {Invalid GPU Id|Invalid gpu_id|Invalid CUDA device id|Invalid CUDA device index|Invalid device_id}
      Starting from gpu id: ? there are only ? available devices
      assigned to /device:GPU:? but available devices are * device:GPU:0
      {select_device|cuda.gpus} ** IndexError: list index out of range
      {GPU|CUDA device|cuda:} ? {does not exist|was requested but only|requested, but only}
      {local rank|local_rank|device id|device index|gpu_id} ? * {exceeds|is greater than|is larger than|is out of bounds for} * {GPUs|GPU count|device count|CUDA devices}

  launch-timeout:
    meaning: the display's watchdog ended a kernel that ran too long
    remedy: >-
      split the work into shorter kernels, use a GPU that drives no display, or raise the limit
      (TdrDelay on Windows)
    explains: [illegal-address]
    codes: [702]
    errors: |
      launch timed out and was terminated
      {cudaErrorLaunchTimeout|CUDA_ERROR_LAUNCH_TIMEOUT}
      {cuCtxSynchronize|cuStreamSynchronize|cuMemcpy?} failed: launch timeout
      Launch exceeded timeout in cu?
      {Cuda|CudaError|DriverError|Err} LaunchTimeout
      {kernel|CUDA} * {killed|terminated|reset} by the {display watchdog|watchdog timer|TDR}
    warnings: |
      Display driver nvlddmkm stopped responding

  device-assert:
    meaning: an assertion inside a kernel failed, often on an index or label that is out of range
    remedy: >-
      rerun on the CPU, or with CUDA_LAUNCH_BLOCKING=1, to find the bad input; the process cannot
      use the GPU again until it is restarted
    explains: [illegal-address]
    codes: [710]
    errors: |
      device-side assert triggered
      {cudaErrorAssert|CUDA_ERROR_ASSERT}
      block: [?,?,?], thread: [?,?,?] Assertion
      Error: * cu:? Assertion * failed
      {Cuda|CudaError|DriverError} AssertError
    guesses: |
      exception was thrown during kernel execution

  out-of-memory:
    meaning: an allocation in GPU memory failed
    remedy: >-
      use a smaller batch or model, run fewer processes on each GPU, and end leftover ones
      (nvidia-smi lists them)
    explains: [no-device-visible]
    codes: [2]
    errors: |
      {CUDA|GPU|CUDA error|CUDA failure|CUDA failure 2|CUDA error 2|Cuda Runtime|CUDA driver error|CUDA runtime error|GPUassert|CUDA failed with error|Triton Error [CUDA]|CUDA Error Code 2} {|is|ran} out of memory
      {cudaErrorMemoryAllocation|CUDA_ERROR_OUT_OF_MEMORY|torch.OutOfMemoryError|cuda.OutOfMemoryError|cuda.memory.OutOfMemoryError}
      {cudaMalloc?|cuMemAlloc?|cuMemCreate|cuCtxCreate?|cuDevicePrimaryCtxRetain|cudaSetDevice|cudaMemGetInfo|cudaGetDeviceCount|cudaStreamCreate?|cudaSuccess|CUDA error|CUDA runtime error|CUDA call} * out of memory
      Out of memory allocating * bytes (allocated so far
      {OOM when allocating tensor|OOM when allocating} ** {GPU_?_bfc|device:GPU}
      RESOURCE_EXHAUSTED: {Out of memory|Failed to allocate request for}
      ResourceExhaustedError ** {device:GPU|GPU_?_bfc|failed to allocate memory}
      {CUBLAS_STATUS_ALLOC_FAILED|CUDNN_STATUS_ALLOC_FAILED|CUSPARSE_STATUS_ALLOC_FAILED|CUFFT_ALLOC_FAILED|CUSOLVER_STATUS_ALLOC_FAILED|CURAND_STATUS_ALLOCATION_FAILED|CUDNN_STATUS_INTERNAL_ERROR_DEVICE_ALLOCATION_FAILED}
      {BFCArena|bfc_arena.cc} ** Failed to allocate memory for requested buffer
      {Out of memory error on GPU|out of memory on {device|GPU}|out of GPU memory|out of device memory|GPU memory exhausted|not enough GPU memory|insufficient GPU memory}
      {failed|unable} to allocate {CUDA?|GPU|device} {buffer|memory}
      {std::bad_alloc: out_of_memory|rmm::out_of_memory|Kokkos failed to allocate memory * Cuda}
      No available memory for the cache blocks
      Free memory on device * is less than desired GPU memory utilization
      Allocation on device {|?} would exceed allowed memory
      Error Code 2: OutOfMemory
      {Out of GPU memory|ran out of VRAM|out of VRAM|CUDA OOM|GPU OOM}
      torch.? OutOfMemoryError: Allocation on device
      Failed to allocate * bytes {on|of} {device|GPU|CUDA}
      {Cuda|CudaError|DriverError} OutOfMemory
      Dst tensor is not initialized
      KV cache * larger than the {available KV cache memory|maximum number of tokens that can be stored}
      Make sure you have enough GPU RAM
      {RMM_ERROR_OUT_OF_MEMORY|{RMM|bad_alloc|out_of_memory} * {Maximum pool size exceeded|Exceeded memory limit}}
      {rmm::bad_alloc|thrust::system::detail::bad_alloc|CNMEM_STATUS_OUT_OF_MEMORY}
      {thrust::system::system_error|thrust::system_error|parallel_for failed|temporary_buffer::allocate} ** {failed: out of memory|get_temporary_buffer failed}
      Kokkos ERROR: Cuda{|UVM} memory space failed to allocate
      {Memory allocation error on worker|Arena out of memory|Out of gpu memory. Free}
      umpire::out_of_memory_error
      {ggml_cuda_pool?|ggml_cuda_device_malloc|ggml_backend_cuda_buffer_type_alloc_buffer} * {failed|out of memory}
      Requested amount of GPU memory * could not be allocated
      {CUDA|GPU} {|memory} allocation failed
      {not enough|insufficient|no more} {|free} {GPU|device|video|CUDA} memory
      Cannot allocate * memory on GPU
      Accelerator Fatal Error: call to cuMemAlloc returned error 2
      {Out of memory allocating * bytes of device memory|Failed to CUDA calloc}
      {Error allocating|Could not allocate|Cannot allocate|Failed to allocate|Unable to allocate} * {of|from|in} {device|GPU|CUDA} {|?} memory
      {Device|Video|VRAM} {out of memory|memory allocation * failed}
      {GPU OutOfMemory|?_DEVICE_OUT_OF_MEMORY|?_OUT_OF_DEVICE_MEMORY|GpuRetryOOM|GpuSplitAndRetryOOM}
      {not enough|insufficient} {|free} VRAM
      {BFCArena|bfc_arena.cc} ** is smaller than requested bytes
      {RESOURCE_EXHAUSTED|Resource exhausted}: {Error allocating device buffer|Failed to allocate request for|Failed to instantiate CUDA graph}
      Failed to allocate * bytes for new constant
      StandardGpuResources: alloc fail
      cuFFT failed to allocate GPU
      {cuda_lib/memory_pool|cu-allocator.cc} * {Out of memory|Failed to allocate}
      Not enough memory. Please try to increase --mem-fraction-static
    guesses: |
      CUBLAS_STATUS_NOT_INITIALIZED
      Could not create cudnn handle: {CUDNN_STATUS_INTERNAL_ERROR|CUDNN_STATUS_NOT_INITIALIZED}
      {CUDA|GPU|VRAM|cuda:?} * {out of memory trying|OOM error|not enough memory|insufficient memory}
      Unable to find a valid cuDNN algorithm to run convolution
      {cudaMalloc|cuMemAlloc} failed
      error loading model: unable to allocate backend buffer
      OOM when allocating tensor with shape
      NVML_SUCCESS == r INTERNAL ASSERT FAILED * CUDACachingAllocator
    warnings: |
      Allocator (GPU_?_bfc) ran out of memory trying to allocate

  illegal-address:
    meaning: a kernel read or wrote memory that it does not own
    remedy: >-
      find the first bad access with compute-sanitizer, or with 'gputest run --device sim', and fix
      the index or lifetime; the process cannot use the GPU again until it is restarted
    codes: [700, 716, 77]
    errors: |
      illegal memory access {was encountered|in|detected}
      CUDA {|error} illegal {memory access|address}
      {cudaErrorIllegalAddress|ErrorIllegalAddress|CUDA_ERROR_ILLEGAL_ADDRESS|cudaErrorMisalignedAddress|CUDA_ERROR_MISALIGNED_ADDRESS|cudaErrorInvalidAddressSpace}
      {CUDA|cuda?|GPUassert} * misaligned address
      Invalid {__global__|__shared__|__local__} {read|write|atomic} of size
      {Warp Illegal Address|Warp Out-of-range Address|Warp Misaligned Address|Warp MMU Fault|Device Illegal Address}
      Illegal address {in|during} {cu?|kernel execution}
      Xid ** 31, ** MMU Fault
      {Cuda|CudaError|DriverError} {IllegalAddress|MisalignedAddress}
      Out-of-range Shared or Local Address
    guesses: |
      {unspecified launch failure|cudaErrorLaunchFailure|CUDA_ERROR_LAUNCH_FAILED}

  launch-config-invalid:
    meaning: a launch asked for a grid, block, registers or shared memory that the GPU cannot give
    remedy: >-
      skip launches with nothing to do, and shrink blocks, tiles or stages to the device's limits
      (1,024 threads a block; 65,535 blocks in y and z; 48 KB of shared memory without opting in)
    codes: [9, 701, 720]
    errors: |
      invalid configuration argument
      too many resources requested for launch
      {cudaErrorInvalidConfiguration|cudaErrorLaunchOutOfResources|CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES}
      {cudaErrorCooperativeLaunchTooLarge|CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE|too many blocks in cooperative launch}
      out of resource: {shared memory|threads|registers|tensor memory}
      uses too much shared data
      cuLaunchKernel {failed|results in|returned|error} {|with} {CUDA_ERROR_INVALID_VALUE|invalid value|invalid argument|launch out of resources}
      {Shared memory size limit exceeded|Requested too large team size|could not find a valid team size}
      {cudaFuncSetAttribute|MaxDynamicSharedMemorySize} ** {invalid argument|cudaErrorInvalidValue}
      Failed to launch CUDA kernel ** {CUDA_ERROR_INVALID_VALUE|invalid argument}
      {exceeds|exceeded|larger than|greater than} {|the} {max|maximum|device|allowed|limit of} {|allowed|number of|CUDA} {threads per block|blocksize|CUDA block size|grid size|grid dimension|grid dimensions|shared memory per block|dynamic shared memory}
      {Number of threads|Number of blocks|Amount of dynamic shared memory} * exceeds {kernel|device} limit
      {Grid|Block} dimensions {should be non-null|CuDim3 * are not positive}
      {Kernel launch|Launch} needs more blocks * than allowed by hardware
      too many threads {per|in a|in} block
      Failed to configure kernel dynamic shared memory
      {launchKernel|function._launch|Function.__call__|cuFuncSetBlockShape} ** {CUDA_ERROR_INVALID_VALUE|failed: invalid argument}
      cuFuncSetBlockShape failed: invalid {argument|value}
      {cudaErrorInvalidClusterSize|CUDA_ERROR_INVALID_CLUSTER_SIZE}
      {Cuda|CudaError|DriverError} LaunchOutOfResources
      Check failed: work_element_count > 0
    guesses: |
      {kernel launch|launch of kernel|launch failed|cudaLaunchKernel} * {invalid argument|cudaErrorInvalidValue}
      Triton Error [CUDA]: invalid argument

  checkpoint-needs-gpu:
    meaning: a file that was saved from a GPU is being loaded where no GPU is in use
    remedy: >-
      map it to the CPU as it is loaded (torch.load(path, map_location="cpu"), or the restore
      arguments), or save host copies
    explains: [framework-cpu-only, no-device-visible, driver-missing]
    errors: |
      Attempting to deserialize object on a CUDA device
      Attempting to deserialize object on CUDA device ? but torch.cuda.device_count() is 0
      {_cuda_deserialize|default_restore_location|restore_location|_rebuild_device_tensor_from_?|jit.load|import_ir_module?|load_learner} ** {Torch not compiled with CUDA enabled|Found no NVIDIA driver|No CUDA GPUs are available|no attribute _cuda_?|CUDA driver version is insufficient|cuda runtime error (35)|cuda runtime error (38)}
      {jit.load|import_ir_module?|jit/_serialization.py|torch::jit::load} ** Could not run aten::empty_strided with arguments from the CUDA backend
      {pickle.load?|joblib.load|__setstate__|load_state|load_checkpoint} ** {No CUDA GPUs are available|cudaErrorNoDevice|cudaErrorInsufficientDriver|Found no NVIDIA driver}
      Device {cuda|gpu}:? was not found in jax.local_devices
      {SingleDeviceSharding with Device|available devices are different from the devices used to save the checkpoint} {|cuda}
      {import_meta_graph|saver.restore|restore|load_model|saved_model} ** Cannot assign a device * explicitly assigned to /device:GPU
      {checkpoint|model|file|weights} {was|were} saved {on|from} {|a} {GPU|CUDA} * {no GPU|not available|no CUDA}
      {__setstate__|pickle.load?|joblib.load|Unserialize?} ** {there are only 0 available devices|XGBoost version not compiled with GPU support}
      Unknown tree updater grow_gpu_hist
      {pickle.load?|joblib.load|__setstate__|Unpickler} ** CUDA driver version is insufficient {|for CUDA runtime version}
      {pickle.load?|joblib.load|__setstate__|Unpickler} ** {no CUDA-capable device is detected|Torch not compiled with CUDA enabled}
      {sharding|checkpoint} ** {cuda|gpu}:? * not found in {|the} {available|local} devices
      Topology mismatch detected. The checkpoint was saved with a different topology
      {NotImplementedError|RuntimeError}: Could not run aten::empty_strided with arguments from the CUDA backend
      No OpKernel was registered to support Op CudnnRNN? ** Registered devices: [CPU
    guesses: |
      sharding passed to deserialization should be specified, concrete
      {load|loading|restore|restoring|deserialize} * {saved|trained|serialized} {on|with} {|a} {GPU|CUDA} * {CPU|no GPU|not available}

  mixed-devices:
    meaning: one operation was given data that lives on different devices
    remedy: move all inputs and weights to one device first, as with x.to(device)
    errors: |
      Input type (torch.?Tensor) and {weight|bias} type (torch.cuda.?
      Input type (torch.cuda.?) and {weight|bias} type (torch.?Tensor) should be the same
      Input type (CUDA?Type) and weight type (CPU?Type)
      Input type (CPU?Type) and weight type (CUDA?Type)
      Expected object of {device type|backend} {cuda|cpu} but got {device type|backend} {cpu|cuda}
      Expected object of type torch.?Tensor but found type torch.cuda.?Tensor
      Expected object of type torch.cuda.?Tensor but found type torch.?Tensor
      expected {device|backend} {cuda|cpu} * but got {device|backend}
      indices should be either on cpu or on the same device as the indexed tensor
      Input and {parameter|hidden} tensors are not at the same device
      Tensor for * is on CPU, but expected {|it|them} to be on GPU
      {Tensor on device * is not on the expected device|arguments are located on different GPUs}
      Expected tensor for * to have the same device as tensor for
      module must have its parameters and buffers on device
      Expected a {cuda|cpu} device type for generator but found
      can't convert {cuda|cuda:?} {|device type} tensor to numpy
      Pointer argument * cannot be accessed from Triton (cpu tensor
      {must be a CUDA tensor|must be on CUDA|to be a CUDA tensor, but got}
      {All|all input} tensors must be on {the same device|devices[0]|the same GPU}
      The values for attribute device do not match
      Unhandled FakeTensor Device Propagation for * found two different devices
      Attempted to set the storage of a tensor on device * to a storage on different device
      Received incompatible devices for {jitted|pjitted|jit} computation
      primitive arguments must be colocated on the same device
      Implicit conversion to a {NumPy array|host NumPy array} {|via __array__} is not allowed
      cupy ** Unsupported type <class 'numpy.ndarray'>
      {Array device must be same as the current device|The device where the array resides * is different from the current device}
      Trying to access resource ** located in device ** from device
      {found at least two devices|Cannot compare between tensors on different devices|lengths argument should be a 1D CPU int64 tensor, but got 1D cuda}
      {tensors|inputs|arrays|operands} {are|were} on different {devices|GPUs}
      {must|should} be on the same {device|GPU}
      {is on|got} {cpu|cuda:?} {|but} * different from other tensors on
      Expected * to be on {cuda|cpu|GPU} * but {got|found|it is on} {cpu|cuda}
      to be on the same {device|GPU}
      Cannot assign * on device ? * to a graph on device
      Expected ?.is_cuda() to be true, but got false
      Expected tensor to have {CUDA|CPU} Backend, but got tensor with
      no data transfer registered for copying tensors from

# How programs print an error number, which takes the place of the %.
code_forms: |
  {CUDA|CUDA runtime|CUDA driver|CUDA API|CUDA RT|cudart} {error|failure|status|err} {|code} %
  {cudaError|cudaError_t|CUresult|cudaStatus|cuda_error|CudaAPIError} {|code} %
  {CUDA|CUDA ?|kernel launch} failed with {error|code|error code|status} %
  {cudaGet?|cudaSet?|cudaMalloc?|cudaMem?|cudaFree|cuda?Synchronize|cudaLaunch?|cuInit|cuCtx?|cuMem?|cuModule?|cuLaunch?} {returned|failed|failed with|error} {|error|code|error code|status} %
  {cuda?Synchronize|cu?Synchronize|cudaMalloc?|cudaMemcpy?|cudaLaunch?|cuMemAlloc?|cuLaunchKernel} * {failed with|returned} {error|code|error code|status} %
  {cudaGetLastError|cudaPeekAtLastError}() = %
  == {cudaSuccess|CUDA_SUCCESS} (% vs. 0)
  {THCudaCheck FAIL|CUDA error at|CUDA error in} * {error|code} %

# Failures for want of a GPU that do not say why there is none; see also `gpu_failure` below. They
# make warnings and clues count.
symptoms: |
  {gpus|gpu_devices|physical_devices|list_physical_devices}[0] ** IndexError: list index out of range
  name {_C|bare_metal_version} is not defined
  has no attribute {cquantize_?|cget_?|cadam?|cdequantize_?}
  {DNN library initialization failed|DNN library is not found|Failed to get convolution algorithm}
  Cannot assign a device for operation
  CMake Error * (message): * {CUDA|cuDNN|nvcc}
  CMAKE_CUDA_ARCHITECTURES must be {non-empty|valid}
  {Blas GEMM launch failed|Blas xGEMM launch failed|Attempting to perform BLAS operation using StreamExecutor}
  onnxruntime.capi ** ImportError: cannot import name
  {JIT compilation failed|unhandled cuda error}

# Lines that hold one of these are only warnings, since programs go on after them.
tolerated: |
  failed call to cuInit
  {ggml_cuda_init|ggml_init_cublas}: failed to initialize CUDA
  {falling back to|fall back to|fallback to|falls back to|continuing on|continuing with|running on|switching to|defaulting to|using|will use} {|the} CPU
  {retrying|will retry|trying again|halving|skipping batch|skipping this batch|recovered from}
  Could not load dynamic library * dlerror {|* cannot open shared object file|* not found}
  {nvcc --version|nvidia-smi} || {true|echo} ** {not found|NVIDIA-SMI has failed}
  {cuda_driver.cc|cuda_executor.cc} * failed to allocate * from device
  {building|compiling|configuring} {without CUDA|without GPU|CPU only|CPU-only|for CPU|the CPU|only the CPU}
  {disabling|skipping} {CUDA|GPU|the CUDA|the GPU}
  trying {|with} {|a} {batch size|smaller}
  Skipped: driver-missing ** no NVIDIA driver is installed

# Lines that hold one of these show nothing.
harmless: |
  The caller indicates that this is not a failure
  Ignore above cudart dlerror if you do not have a GPU
  {libnvinfer|libnvinfer_plugin}.so.? dlerror
  Unable to initialize backend {rocm|tpu|tpu_driver|plugin}
  {expected error|expected failure|as expected|error was expected|caught expected|expected exception}
  {request|req|response|url|headers|remotes|remote|repo|event|ray|node|self}.origin ** NoneType object has no attribute origin
  PFN_cu?_v?
  OOM when allocating tensor ** {device:CPU:0 by allocator|by allocator cpu|by allocator mklcpu}
  {cudaMallocHost|cudaHostAlloc|cudaHostRegister|pinned memory} * out of memory

# What kind of line a line is. These are regular expressions (PCRE2).
lines:
  # What CI systems and launchers put before each line. Any number of them are taken off.
  prefix: |
    \[?\d{4}-\d\d-\d\d[T ][\d:.,]++(Z|[+-]\d\d:?\d\d)?\]?:?( \d\d[OE][ +]| ?)
    [A-Z][a-z]{2} [ \d]\d [\d:]{8} \S++ \S+: ?
    \[[a-zA-Z][\w.-]*+/[\w ./-]++\] ( *+\| )?
    \[\d\d:\d\d:\d\d(\.\d+)?\] ?
    \d\d:\d\d:\d\d(?= ) {1,2}
    \x20*+\#\d++ \d++\.\d++ ?
    \x20{0,3}\d{1,4}(: |>)
    \[(rank\d+|\d+,\d+|default\d+|gw\d+)\](<std\w+>)?: ?
    \([\w .:-]{0,40}pid=\d+[^)]*+\) ?
    (ERROR|INFO|WARNING) \d\d-\d\d [\d:]++ \[[^\]]*+\] ?
    [a-zA-Z][\w.-]{0,40}+ {1,20}+\|( |$)
    [\w -]{1,40}+\t[\w ./-]{1,60}+\t(?=\d{4}-)
    \x20*+E {2,}+
    \x20*+(FAILED|ERROR) [\w/.-]++::[\w:]++\[[^\]]*+\]
    \#\#\[error\]

  # Source code and commands that the log only quotes.
  source: |
    ^\s*+File "[^"]*+", line \d+
    ^[\s>]*+(raise \w|throw \w|(async )?def \w+\(|@pytest\.|(except|if|elif|with)\b.*:\s*$)
    ^[\s>]++assert[ (]
    ^[\s>]*+(f?printf?|TORCH_CHECK|(EXPECT|ASSERT)_\w+|(warnings|logger|logging|pytest|self)\.\w+)\(
    ^\s{4,}+[frb]?("[^"]*+"|'[^']*+')[,)]*\s*$
    ^\s++(#|//) 
    ^\s*+\d++ \|( |$)
    ^\xe2\x94\x82\s++(\xe2\x9d\xb1 +)?\d++ 
    ^\s*+(\++|\$|\#\#\[group\]Run) +(e?grep|echo|rg|if)\b
    ^\s*+(e?grep -|echo ["']|g?make(\[\d+\])?: \*\*\* \[(?!.*\.o\] (Error 137|Killed)))
    ^(\s{2,}+|-++> *+)\d++( |$)
    ^\s*+(HEAD is now at|Commit message:|Merge (pull request|branch)|Regex: |Expected: )
    ^(AssertionError: )?assert ['"].*['"] (not )?in\b

  # Tests that passed or were skipped, the names of tests, and gputest's own line of checks.
  passing: |
    \b(PASSED|SKIPPED|XFAIL|XPASS|SKIP)\b
    \.\.\. (ok|skipped|expected failure)\b
    \.{3} *+(Passed|\*\*\*Skipped)\b
    ^\s*+\[ +(OK|RUN) +\]
    ^\s*+(ok \d+|Start +\d+:|--- PASS|PASS:|[Ss]kipping test|\xe2\x9c[\x93\x94])
    ^\s*+([\w/.-]++::[\w:]++\[[^\]]*+\]? *+(FAILED|ERROR|\w{0,6}$)|_{3,}+ )
    ^checks(: |  )

  warning: |
    (?i)(error|fatal|exception)\b(*COMMIT)(*FAIL)|warn(ing)?\b
    ^\s*+[WI] \S+:\d+\]
    ^\s*+-- [A-Z]
    ^\s*+[WI]\d{4} [\d:.]+ 
    ^[^\[]{0,30}+\[([WI][ :\]]|INFO\]|DEBUG\])
    ^[\[\d :.,\]-]*+(INFO|DEBUG|[Nn]ote|NOTE|[Hh]int)\b(?!.*\wError: )

  # A failure that says what went wrong.
  failure: |
    \w(Error|Exception)(:|$)
    \b([Ee]rror|ERROR|[Ff]atal|FATAL|panic)( [A-Z]+\d+| \#\d+)? *+:
    \b(Assertion .* failed|undefined reference|Segmentation fault|CMake Error|[Mm]ismatch|command not found|No such file or directory|Permission denied|timed out|Timeout|Killed)\b
    : Failure$
    ^\s*+(assert |not ok |FAIL:)

  # A failure that only follows from another.
  aftermath: |
    (?i)\b(exit(ed)?( with)?( exit)? (code|status)|returned (non-zero|\d+ exit)|job failed|build stopped|subprocess-exited-with-error|ChildFailedError|errors occurred)\b
    make(\[\d+\])?: \*\*\*
    \b(CalledProcessError|Error (building|compiling objects for) extension|metadata-generation-failed|Failed (building wheel|to build)|[Ee]ngine core initialization failed)\b
    \b\d+ (failed|errors?)\b

  # A failure for want of a GPU that does not say why there is none.
  gpu_failure: |
    (?i)(error|exception|fail(ed|ure)?|fatal|assert|abort(ing)?)\b.*(?<![\w/\\\[.=-])(cuda|gpus?|cudnn|nvidia|nccl|nvcc)(?![\w/\\\]-]|:\d|\.(?!is_av|device_c)\w)
    (?i)\b((gpu|cuda|cudnn|nvcc)( device| toolkit)?s? (is |are |was )?required|requires? (a |an nvidia )?(gpu|cuda)\b|require-gpu|found 0 (usable )?gpus)
    (?i)(error|assert).*(ExecutionProvider|list_physical_devices|device:GPU|_gpu\b|gpu_available|'gpu')
    \bCU(BLAS|DNN|SOLVER|SPARSE)_STATUS_(?!SUCCESS)

  success: |
    ^[= ]*+\d+ passed(, \d+ (skipped|warnings?|xfailed|deselected))* in 
    ^(100% tests passed|\[  PASSED  \]|OK( \(.*\))?$|Build succeeded|Job succeeded|Finished: SUCCESS)
    (?i)\b(all (\d+ )?tests passed|(finished|completed) successfully|exit(ed with)? (code|status):? 0)\b

  # What a test prints between these two was expected.
  test_start: ^\s*+\[ RUN +\]
  test_passed: ^\s*+\[ +(OK|SKIPPED) +\] \S+ \(
