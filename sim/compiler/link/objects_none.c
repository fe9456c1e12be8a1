#include "objects.h"

void gt_objects_read(gt_arena *arena, const char *path, gt_objects *objects)
{
    (void)arena, (void)path, (void)objects;
}

bool gt_object_yield(const gt_object *object, gt_error *err)
{
    return GT_FAIL(err, GT_NOWHERE, "cannot edit '%s' on this system", object->path);
}

bool gt_object_prevail(const gt_object *object, const gt_map *variables, gt_error *err)
{
    (void)variables;
    return gt_object_yield(object, err);
}

FILE *gt_object_lock(const gt_object *object)
{
    (void)object;
    return NULL;
}
