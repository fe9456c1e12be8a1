/* The steps of the source front end: a .cu file is preprocessed, rewritten, and compiled as C++. */
#pragma once

#include "driver.h"

/* A command that reads `source`; the caller adds what to make of it. */
gt_strings gt_rewritten_command(gt_driver *driver, gt_input source);
/* If the file is here because clang refused it, the program will tell gputest `refusal`. */
bool gt_rewritten_compile(gt_driver *driver, gt_input source, const char *object,
                          const char *refusal);
bool gt_rewritten_write(gt_driver *driver, gt_input source, const char *output);
