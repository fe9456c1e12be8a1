/* The API that takes a __device__, __constant__ or __managed__ variable as a symbol. */
#pragma once

#include "state.h"

/* Validates a copy to or from a symbol. `kind` must be `with_host`, device to device or default. */
cudaError_t gt_sim_symbol_check_copy(const void *symbol, size_t size, size_t offset,
                                     enum cudaMemcpyKind kind, enum cudaMemcpyKind with_host);
