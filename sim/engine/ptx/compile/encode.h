/* Turns a program's instructions into the ops that the interpreter runs. */
#pragma once

#include "code/builder.h"

void gt_ptx_encode(gt_ptx_builder *b, gt_ptx_routine *prologue);
