/* Tells whether a program can run without arguments. Private to init/. */
#pragma once

#include "init/signature.h"

/* True if main() asserts that it has arguments, leaves when it has none, or reads one without ever
 * counting them. `parameters` and `body` are what its brackets hold. `refusal` gets the statement
 * that gives up, if there is one. */
bool gt_main_needs_arguments(gt_token_range parameters, gt_token_range body,
                             gt_token_range *refusal);
