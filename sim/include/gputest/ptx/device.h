/* All that a .cu file may use without including anything. */
#pragma once

/* These three come first: each must declare its functions before the C++ library does. */
#include "heap.h"

#include "math.h"

#include "libc.h"

#include "../integer.h"
#include "../real.h"
#include "../texture.h"
#include "atomics.h"
#include "clusters.h"
#include "machine.h"
#include "real.h"
#include "warp.h"

/* What clang calls to multiply and divide std::complex. */
#include <__clang_cuda_complex_builtins.h>
