/* CUB's common primitives, written for the simulator. Every algorithm that a template argument
 * chooses gives the same result, so there is one of each. */
#pragma once

#define CUB_VERSION 300000

#include "../gputest/cub_block.h"
#include "../gputest/cub_device.h"
#include "../gputest/cub_layout.h"
#include "../gputest/cub_warp.h"
