#include "objects.h"

void gt_objects_read(gt_arena *arena, const char *path, gt_objects *objects)
{
    (void)arena, (void)path, (void)objects;
}

bool gt_object_yield(const gt_object *object, gt_error *err)
{
    return GT_FAIL(err, GT_NOWHERE, "cannot edit '%s' on this system", object->path);
}

FILE *gt_object_lock(const gt_object *object)
{
    (void)object;
    return NULL;
}
