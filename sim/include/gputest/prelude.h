/* gputest-nvcc reads this before every .cu file. It goes through the search path, so that the
 * compiler takes our headers for the system's and spares them the user's warnings. */
#include <cuda_runtime.h>
