/* The readers of the parts of a kernel suite. Private to config/. */
#pragma once

#include "config/kernel/model.h"
#include "config/reader.h"

/* A combination is excluded if each axis of a rule has one of the rule's values for it. */
typedef GT_LIST(gt_sweep) gt_exclusions;

/* A suite while it is being read. */
typedef struct {
    gt_kernel_suite *suite;
    gt_target *target;
    gt_exclusions exclusions;
} gt_kernel_draft;

gt_value_reader gt_read_code;        /* gt_word: a type, or the name of a function */
gt_value_reader gt_read_expression;  /* gt_word */
gt_value_reader gt_read_expressions; /* gt_words */
/* gt_word: an expression, or a list of them, which becomes "{a, b}". */
gt_value_reader gt_read_initializer;
gt_value_reader gt_read_fill;   /* gt_kernel_data */
gt_value_reader gt_read_expect; /* gt_kernel_data */
/* Fails unless the name can be a variable's in the generated program. */
bool gt_read_check_name(gt_reader *reader, gt_word name);

/* Each adds to a gt_kernel_draft. */
gt_value_reader gt_read_kernel_args, gt_read_kernel_buffers, gt_read_kernel_constants;
gt_value_reader gt_read_kernel_sweep, gt_read_kernel_exclude;
gt_entry_reader gt_read_kernel_axis;

/* Once all is read, in this order. The first fills `uses` and `order`; the second, the cases. */
bool gt_kernel_link(gt_reader *reader, gt_kernel_draft *draft);
bool gt_kernel_choose_cases(gt_reader *reader, gt_kernel_draft *draft);

/* The number that a sweep value stands for, which may also be true, false, nan or inf. */
bool gt_kernel_number(const char *text, double *value);
