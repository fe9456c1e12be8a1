/* The API that takes a __device__, __constant__ or __managed__ variable as a symbol. */
#pragma once

#include "state.h"

/* Host code names the variable at `storage` by the address of its shadow. Any other variable is
 * named by its own address. */
void gt_sim_symbol_bind(const void *shadow, void *storage);

/* Validates a copy to or from a symbol, and replaces that with its storage. `kind` must be
 * `with_host`, device to device or default. */
cudaError_t gt_sim_symbol_check_copy(const void **symbol, size_t size, size_t offset,
                                     enum cudaMemcpyKind kind, enum cudaMemcpyKind with_host);
