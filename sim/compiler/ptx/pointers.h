/* What the pointers of an unoptimised function point into, and the accesses through them. */
#pragma once

#include "ir.h"

typedef struct {
    const char *local_type; /* of the variable or parameter that it points into; NULL if unknown */
    bool is_indexed;        /* it may have left that */
} gt_pointer;

typedef struct {
    gt_map by_name;
} gt_pointers;

gt_pointers gt_pointers_trace(gt_arena *arena, const gt_ir_function *function);
gt_pointer gt_pointers_get(const gt_pointers *pointers, const char *value);

typedef struct {
    const char *pointer; /* a value of type ptr; NULL if there is no access */
    const char *type;    /* of a load or a store */
    const char *size;    /* of a copy or a fill: a value of type i64 */
} gt_access;

/* The accesses of one instruction: a copy has two. */
typedef struct {
    gt_access items[2];
    uint32_t count;
} gt_accesses;

gt_accesses gt_pointers_accesses(gt_arena *arena, const gt_ir_line *line);

/* The letter by which inline assembly takes a value of `type`; NULL if it fits no one register. */
const char *gt_pointers_constraint(const char *type);
