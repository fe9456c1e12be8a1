/* Reads the rules and variables of a Makefile, without running anything. Any text is accepted. */
#pragma once

#include "base/list.h"
#include "base/map.h"

typedef struct {
    const char *target;
    gt_strings needs;
    gt_strings recipe;   /* its lines, as written */
    bool is_conditional; /* some of it is inside an ifeq or the like */
} gt_make_rule;

/* A variable that an ifeq or ifdef asks about. */
typedef struct {
    const char *name;
    const char *value; /* what it is compared with; NULL for ifdef */
} gt_make_switch;

typedef struct {
    GT_LIST(gt_make_rule *) rules;
    gt_map by_target;
    gt_map variables; /* with both branches of a condition taken, so the last value wins */
    GT_LIST(gt_make_switch) switches;
} gt_makefile;

gt_makefile gt_makefile_read(gt_arena *arena, const char *text);
/* Replaces $(NAME) and ${NAME}. What it cannot work out, such as a function, becomes "$". */
const char *gt_makefile_expand(gt_arena *arena, const gt_makefile *makefile, const char *text);
