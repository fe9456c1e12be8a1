/* What the names in a kernel suite's C text stand for. */
#pragma once

#include "config/kernel/model.h"
#include "config/kernel/text.h"

/* -1 if the sweep has no such variable. */
int gt_kernel_find_axis(const gt_kernel_suite *suite, const char *name);

/* The sweep variable that a mention refers to, or -1. Inside the name of a type or a function, a
 * numeric variable matches only where a number is valid, so kernel `scale` can sweep over
 * `scale`. */
int gt_kernel_mentioned_axis(const gt_kernel_suite *suite, gt_mention mention, bool in_a_name);
/* Whether the value must be written in place of the mention, and so be compiled in. */
bool gt_kernel_is_spelled_out(const gt_kernel_suite *suite, int axis, gt_mention mention);

/* Looks `name` up as a full path, then as a sibling field of `from`, which may be NULL, and then as
 * a field name that is unique. NULL if none matches. */
const gt_kernel_variable *gt_kernel_find_variable(const gt_kernel_suite *suite,
                                                  const gt_kernel_variable *from, const char *name);

/* `combination` with each value that is bound later than `binding` set to its first. */
uint32_t gt_kernel_project(const gt_kernel_suite *suite, uint32_t combination, gt_binding binding);
