/* The table of causes. Reports, the record file and gputest.yaml name a cause by its id. A
 * project's own rules for `gputest explain` may add ids, so code compares ids as strings. */
#pragma once

/* X(NAME, id, class), where the class is a gt_cause_class of results/causes.h. */
#define GT_CAUSES(X)                                                                               \
    /* Defects that a checker or a kernel suite names, each of which can cause those after it. */  \
    X(BARRIER_DIVERGENCE, "barrier-divergence", DEFECT)                                            \
    X(WRONG_DEVICE, "wrong-device", DEFECT)                                                        \
    X(INTEGER_OVERFLOW, "integer-overflow", DEFECT)                                                \
    X(GLOBAL_OOB, "global-oob", DEFECT)                                                            \
    X(SHARED_OOB, "shared-oob", DEFECT)                                                            \
    X(USE_AFTER_FREE, "use-after-free", DEFECT)                                                    \
    X(HOST_POINTER, "host-pointer", DEFECT)                                                        \
    X(MISALIGNED, "misaligned", DEFECT)                                                            \
    X(ILLEGAL_ADDRESS, "illegal-address", DEFECT)                                                  \
    X(STREAM_RACE, "stream-race", DEFECT)                                                          \
    X(ASYNC_HAZARD, "async-hazard", DEFECT)                                                        \
    X(SHARED_RACE, "shared-race", DEFECT)                                                          \
    X(GLOBAL_RACE, "global-race", DEFECT)                                                          \
    X(UNINIT_READ, "uninit-read", DEFECT)                                                          \
    X(BAD_SHIFT, "bad-shift", DEFECT)                                                              \
    X(FLOAT_OVERFLOW, "float-overflow", DEFECT)                                                    \
    X(UNCHECKED_LAUNCH, "unchecked-launch", DEFECT)                                                \
    X(AUTOTUNE_HAZARD, "autotune-hazard", DEFECT)                                                  \
    X(DEVICE_ASSERT, "device-assert", DEFECT)                                                      \
    X(INPUT_MODIFIED, "input-modified", DEFECT)                                                    \
    X(UNWRITTEN_OUTPUT, "unwritten-output", DEFECT)                                                \
    X(MISMATCH, "mismatch", DEFECT)                                                                \
    /* The machine, the toolchain or the installed packages are at fault; or the code misuses      \
     * them. */                                                                                    \
    X(ABI_MISMATCH, "abi-mismatch", SETUP)                                                         \
    X(API_MISUSE, "api-misuse", SETUP)                                                             \
    X(ARCH_NOT_IN_BINARY, "arch-not-in-binary", SETUP)                                             \
    X(ARCH_UNSUPPORTED_BY_TOOLKIT, "arch-unsupported-by-toolkit", SETUP)                           \
    X(BUILD_CPU_ONLY, "build-cpu-only", SETUP)                                                     \
    X(CAPTURE_UNSUPPORTED, "capture-unsupported", SETUP)                                           \
    X(CHECKPOINT_NEEDS_GPU, "checkpoint-needs-gpu", SETUP)                                         \
    X(COMPILER_KILLED, "compiler-killed", SETUP)                                                   \
    X(CUDA_HEADER_MISSING, "cuda-header-missing", SETUP)                                           \
    X(CUDA_LIBRARY_MISSING, "cuda-library-missing", SETUP)                                         \
    X(DEVICE_BUSY, "device-busy", SETUP)                                                           \
    X(DRIVER_LIBRARY_MISMATCH, "driver-library-mismatch", SETUP)                                   \
    X(DRIVER_MISSING, "driver-missing", SETUP)                                                     \
    X(DRIVER_TOO_OLD, "driver-too-old", SETUP)                                                     \
    X(DRIVER_UNUSABLE, "driver-unusable", SETUP)                                                   \
    X(EXTENSION_CPU_ONLY, "extension-cpu-only", SETUP)                                             \
    X(FEATURE_UNSUPPORTED, "feature-unsupported", SETUP)                                           \
    X(FORK_AFTER_INIT, "fork-after-init", SETUP)                                                   \
    X(FRAMEWORK_CPU_ONLY, "framework-cpu-only", SETUP)                                             \
    X(FRAMEWORK_MISSING, "framework-missing", SETUP)                                               \
    X(HARDWARE_FAULT, "hardware-fault", SETUP)                                                     \
    X(HOST_COMPILER_MISSING, "host-compiler-missing", SETUP)                                       \
    X(HOST_COMPILER_UNSUPPORTED, "host-compiler-unsupported", SETUP)                               \
    X(INVALID_DEVICE_ORDINAL, "invalid-device-ordinal", SETUP)                                     \
    X(KERNEL_FAULT, "kernel-fault", SETUP)                                                         \
    X(LAUNCH_CONFIG_INVALID, "launch-config-invalid", SETUP)                                       \
    X(LAUNCH_TIMEOUT, "launch-timeout", SETUP)                                                     \
    X(MIXED_DEVICES, "mixed-devices", SETUP)                                                       \
    X(NO_DEVICE_VISIBLE, "no-device-visible", SETUP)                                               \
    X(NVCC_MISSING, "nvcc-missing", SETUP)                                                         \
    X(OUT_OF_MEMORY, "out-of-memory", SETUP)                                                       \
    X(PTX_TOO_NEW, "ptx-too-new", SETUP)                                                           \
    X(TOOLKIT_API_REMOVED, "toolkit-api-removed", SETUP)                                           \
    X(TOOLKIT_FRAMEWORK_MISMATCH, "toolkit-framework-mismatch", SETUP)                             \
    X(VERSION_OUT_OF_RANGE, "version-out-of-range", SETUP)                                         \
    /* Symptoms, behind which a case's output may show one of the causes above. */                 \
    X(ASSERTION, "assertion", SYMPTOM)                                                             \
    X(CRASH, "crash", SYMPTOM)                                                                     \
    X(TIMEOUT, "timeout", SYMPTOM)                                                                 \
    X(BUILD_FAILED, "build-failed", SYMPTOM)                                                       \
    X(COMMAND_MISSING, "command-missing", SYMPTOM)                                                 \
    X(FIXTURE_FAILED, "fixture-failed", SYMPTOM)                                                   \
    X(GPU_UNUSED, "gpu-unused", SYMPTOM)                                                           \
    /* Faults that explain no other. */                                                            \
    X(STRAY_CONTEXT, "stray-context", SIDE_EFFECT)                                                 \
    X(LEAK, "leak", SIDE_EFFECT)                                                                   \
    X(LEFTOVER_PROCESS, "leftover-process", SIDE_EFFECT)                                           \
    /* Why a case did not run to its end, or its result is not known. */                           \
    X(SKIPPED_BY_TEST, "skipped-by-test", NO_RESULT)                                               \
    X(NOT_RUN, "not-run", NO_RESULT)                                                               \
    X(INTERRUPTED, "interrupted", NO_RESULT)                                                       \
    X(SIM_UNSUPPORTED, "sim-unsupported", NO_RESULT)                                               \
    X(SIM_TOO_SLOW, "sim-too-slow", NO_RESULT)                                                     \
    X(GPU_UNWATCHED, "gpu-unwatched", NO_RESULT)                                                   \
    X(NOTHING_COMPARED, "nothing-compared", NO_RESULT)                                             \
    X(NOT_BUILT, "not-built", NO_RESULT)                                                           \
    X(TASK_LOST, "task-lost", NO_RESULT)                                                           \
    X(REPORT_MISSING, "report-missing", NO_RESULT)                                                 \
    X(REPORT_UNFINISHED, "report-unfinished", NO_RESULT)

/* Causes that are often the consequence of another defect, as a mismatch is of a race. */
#define GT_EFFECTS                                                                                 \
    GT_CAUSE_ILLEGAL_ADDRESS, GT_CAUSE_DEVICE_ASSERT, GT_CAUSE_UNWRITTEN_OUTPUT,                   \
        GT_CAUSE_MISMATCH, GT_CAUSE_ASSERTION, GT_CAUSE_CRASH

#define GT_DECLARE_CAUSE(name, id, class) static const char GT_CAUSE_##name[] = id;
GT_CAUSES(GT_DECLARE_CAUSE)
#undef GT_DECLARE_CAUSE
