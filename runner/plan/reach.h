/* What tests and their fixtures may do with $GPUTEST_BUILD, the folder that holds the programs of
 * all `sources` targets on a kind of device. */
#pragma once

#include "base/map.h"
#include "plan/units.h"

/* A zeroed one is empty. */
typedef struct {
    unsigned kinds;                       /* of the folders in which they may look for a program */
    gt_strings mentions[GT_DEVICE_KINDS]; /* the words of their YAML that hold the variable */
    gt_map known;
} gt_reach;

void gt_reach_add(gt_arena *arena, gt_reach *reach, const gt_config *config, const gt_unit *unit);
/* Whether one of the mentions has a path that ends in the program's name. */
bool gt_reach_names(const gt_reach *reach, gt_device_kind kind, const char *program);
