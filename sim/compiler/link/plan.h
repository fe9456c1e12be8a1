/* Works out what a device link must do, from the objects that it is given.
 *
 * Kernels of the source front end are native code, and cannot share functions or variables with
 * PTX. So a relocatable object of the ptx front end that shares any with one of the source front
 * end is replaced by a twin: its file, compiled again through that. */
#pragma once

#include "base/map.h"
#include "objects.h"

typedef struct {
    const gt_object *object;
    const gt_manifest *manifest;
} gt_replaced;

typedef struct {
    GT_LIST(gt_replaced) replaced; /* an id comes twice if two files have copies of its object */
    gt_map shared;                 /* has the names that those define or use on the device */
    gt_strings defined;            /* the symbols that the device link's object defines, weakly */
    GT_LIST(gt_need) required;     /* what kernels need, and no object requires itself */
} gt_link_plan;

gt_link_plan gt_link_plan_make(gt_arena *arena, gt_objects objects);
