/* The rules by which a log is explained: the YAML files here, and the user's of the same form. */
#pragma once

#include "base/error.h"
#include "base/list.h"
#include "config/model.h"

/* A project's own rules, beside its gputest.yaml. */
#define GT_PROJECT_RULES "gputest-rules.yaml"

typedef struct gt_rules gt_rules;

/* gputest's own files, in the folder `dir`. */
gt_strings gt_rules_built_in(gt_arena *arena, const char *dir);
/* The installed files, those in $GPUTEST_RULES, and the one in `project_dir` if there is one.
 * `project_dir` may be NULL. */
gt_strings gt_rules_files(gt_arena *arena, const char *project_dir);
/* Later files add to earlier ones. Returns NULL and fills `err` if one is unreadable or invalid. */
gt_rules *gt_rules_open(gt_strings files, gt_error *err);
void gt_rules_close(gt_rules *rules);

/* Fails at the first name that is neither one of gputest's causes nor one of `rules`, which may be
 * NULL. */
bool gt_rules_check_causes(gt_arena *arena, const gt_rules *rules, gt_words names, gt_error *err);
