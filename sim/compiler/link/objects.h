/* Reads and edits relocatable objects, alone or in archives. Only Linux has the ptx front end, so
 * elsewhere there are none. */
#pragma once

#include "base/error.h"
#include "manifest.h"

typedef struct {
    const char *name;
    bool is_defined, is_weak;
    size_t entry; /* where in the file it is described */
} gt_symbol;

typedef struct {
    const char *path;           /* of its file, which may be an archive */
    GT_LIST(gt_symbol) symbols; /* but for the local ones */
    gt_manifests manifests;
} gt_object;

typedef GT_LIST(gt_object) gt_objects;

/* Adds the objects of a file. What cannot be read as one is passed over, and left to the linker. */
void gt_objects_read(gt_arena *arena, const char *path, gt_objects *objects);

/* Makes all its definitions weak, in place. The file keeps its time, since it does what it did
 * in any program that does not define them again. */
bool gt_object_yield(const gt_object *object, gt_error *err);

/* Waits until no other process has the lock of this object's file. Closing the result frees it. */
FILE *gt_object_lock(const gt_object *object);
