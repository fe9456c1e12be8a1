/* Where gputest-nvcc keeps what only saves time, below the user's cache folder. What a build makes
 * never depends on the files in it. */
#pragma once

#define GT_NVCC_CACHE "/gputest/nvcc"
