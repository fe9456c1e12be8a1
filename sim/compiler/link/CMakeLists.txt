# What objects say of their device code, and what follows from that.
gt_library(gt_nvcc_objects manifest.c objects_$<IF:$<PLATFORM_ID:Linux>,linux,none>.c plan.c
  precedence.c
  PUBLIC gt_base PRIVATE gt_platform)
# Running the linker.
gt_library(gt_nvcc_link device_link.c link.c
  PUBLIC gt_nvcc_driver PRIVATE gt_nvcc_objects gt_nvcc_rewritten gt_platform)

gt_unit_test(nvcc_link plan_test.c precedence_test.c PRIVATE gt_nvcc_objects)
gt_fuzzer(nvcc_objects objects_fuzz.c PRIVATE gt_nvcc_objects gt_platform)
