/* The device link, which nvcc's builds of relocatable code all have: as -dlink, or within a link.
 * The engine links PTX itself, so this has only the work that plan.h describes. */
#pragma once

#include "compiler/driver.h"

/* `inputs` are a link's files and flags. `*object` gets the path of a new object that must be
 * linked with them, or NULL if none is needed. */
bool gt_device_link(gt_driver *driver, gt_strings inputs, const char **object);
/* Writes that object to `output`, or else an empty one. */
bool gt_device_link_write(gt_driver *driver, gt_strings inputs, const char *output);
