/* The calls for one type of node are the general ones, with these as their parameters. */
#pragma once

#include "call.h"

#define GT_CU_KERNEL_NODE(parameters)                                                              \
    (&(CUgraphNodeParams){CU_GRAPH_NODE_TYPE_KERNEL, .kernel = *(parameters)})
#define GT_CU_COPY_NODE(parameters, context)                                                       \
    (&(CUgraphNodeParams){CU_GRAPH_NODE_TYPE_MEMCPY,                                               \
                          .memcpy = {.copyCtx = (context), .copyParams = *(parameters)}})
