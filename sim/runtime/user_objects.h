/* User objects: a program's resources, which live while it or a graph holds a reference. */
#pragma once

#include "state.h"

/* The references that one graph holds. A zeroed one is empty. */
typedef struct {
    struct gt_sim_held_object *items;
    size_t count;
} gt_sim_held_objects;

/* With `moves`, the references were the caller's. */
cudaError_t gt_sim_objects_hold(gt_sim_held_objects *held, cudaUserObject_t object, unsigned count,
                                bool moves);
cudaError_t gt_sim_objects_drop(gt_sim_held_objects *held, cudaUserObject_t object, unsigned count);
gt_sim_held_objects gt_sim_objects_copy(gt_sim_held_objects held);
void gt_sim_objects_drop_all(gt_sim_held_objects *held);
