/* Windows has no fork. Its tests share a process, and gputest starts another after a failure. */
#include "check/shim.h"

const gt_check_isolation gt_check_isolator = {.alloc = gt_check_alloc};
