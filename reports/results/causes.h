/* Looks causes up in the table of protocol/causes.h. */
#pragma once

#include "base/list.h"
#include "protocol/causes.h"

/* Root causes first: each class can explain those after it. */
typedef enum {
    GT_CLASS_DEFECT,
    GT_CLASS_SETUP, /* also the class of an id that is not in the table */
    GT_CLASS_SYMPTOM,
    GT_CLASS_SIDE_EFFECT,
    GT_CLASS_NO_RESULT,
} gt_cause_class;

gt_cause_class gt_cause_class_of(const char *id);
/* Whether a case that has both causes is better explained by `id` than by `other`. */
bool gt_cause_is_deeper(const char *id, const char *other);
/* Whether it is often the consequence of another defect. */
bool gt_cause_may_be_effect(const char *id);
/* Every id in the table. */
gt_strings gt_cause_ids(gt_arena *arena);
