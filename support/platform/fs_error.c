#include "platform/fs.h"

#include <errno.h>
#include <string.h>

bool gt_fs_fail(gt_error *err, const char *action, const char *path)
{
    return GT_FAIL(err, GT_NOWHERE, "cannot %s '%s': %s", action, path, strerror(errno));
}
