/* Builds in one run and tests in another, which may be in a copy of the project on a machine with
 * no compiler (docs/guides/many-machines.md). The working directory must be the project root. */
#pragma once

#include "plan/plan.h"

typedef struct {
    gt_arena *arena;
    gt_supervisor *supervisor;
    const char *root, *scratch_dir; /* absolute */
    const char *build_dir;          /* from the root */
    const char *version;            /* of gputest, whose libraries the programs hold */
    bool is_shared; /* other runs are testing here, and may write to any file but code */
} gt_prebuilt_site;

/* Before the build: removes the last build's record, and makes the plan also build the jobs that
 * this machine cannot run. */
void gt_prebuilt_prepare(gt_prebuilt_site site, gt_plan *plan);
/* After it: records what was built, and from what. Only jobs that were not built keep a case. */
bool gt_prebuilt_save(gt_prebuilt_site site, gt_plan *plan, bool has_coverage,
                      const gt_git_state *git, gt_error *err);

typedef struct {
    gt_prebuilt_site site;
    struct json_t *record; /* NULL if there is none that can be used */
    const char *problem;   /* then, why */
    bool has_coverage;
    const gt_git_state *git; /* of the build; may be NULL */
} gt_prebuilt;

gt_prebuilt gt_prebuilt_open(gt_prebuilt_site site);
void gt_prebuilt_close(gt_prebuilt *prebuilt);

/* Plans with this machine's GPUs and frameworks, and the compilers of the one that built. */
gt_plan *gt_prebuilt_plan(const gt_prebuilt *prebuilt, gt_plan_request request,
                          const char *cache_dir);
/* In place of gt_build. A job whose program is missing or out of date is settled as an error. */
void gt_prebuilt_attach(const gt_prebuilt *prebuilt, gt_plan *plan);
