// All of the simulator's headers that need no other library, for lint.sh.
#include <cooperative_groups.h>
#include <cub/cub.cuh>
#include <cublasLt.h>
#include <cuda.h>
#include <cuda_occupancy.h>
#include <cuda_pipeline_primitives.h>
#include <curand_kernel.h>
#include <math_constants.h>
#include <mma.h>
#include <nvToolsExt.h>
