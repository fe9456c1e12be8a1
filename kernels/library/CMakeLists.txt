# What `gputest selftest` runs. It keeps this tree's layout, so the suites' paths hold in both.
set(suites ${PROJECT_SOURCE_DIR}/suites/library)
gt_support_files(selftest ${suites}/installed/gputest.yaml)
gt_support_files(selftest/suites/library ${suites}/gputest.yaml ${suites}/reference.c)
gt_support_files(selftest/kernels/library block_reduce.cuh histogram.cu layer_norm.cu matmul.cu
  reduction.cu saxpy.cu scan.cu softmax.cu sort.cu stencil.cu transpose.cu)
