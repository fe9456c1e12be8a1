/* A user's GitHub Actions workflow. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>

typedef struct {
    const char *name; /* of the file, in .github/workflows */
    const char *yaml;
    bool lacks_owner; /* this build does not know where gputest is hosted, and wrote OWNER */
} gt_workflow;

/* `dir` leads from the top of the repository to the folder with gputest.yaml: "" for the top. */
gt_workflow gt_workflow_draft(gt_arena *arena, const char *dir);
