/* All that a .cu file may use without including anything. */
#pragma once

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <cmath>
#include <cstdlib>
#include <new>

#include "../integer.h"
#include "../texture.h"
#include "atomics.h"
#include "kernel.h"
#include "machine.h"
#include "real.h"
#include "warp.h"
