/* gcc's header gives __malloc__ an argument, which clang refuses. */
#pragma once

#pragma push_macro("__malloc__")
#define __malloc__(...) __malloc__
#include_next <omp.h>
#pragma pop_macro("__malloc__")
