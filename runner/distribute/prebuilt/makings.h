/* What a program or a build tree was made from and consists of. Private to prebuilt/. */
#pragma once

#include "prebuilt/record.h"

/* A zeroed one with a site is ready. */
typedef struct {
    gt_prebuilt_site site;
    gt_map fingerprints;
    gt_map objects; /* from Ninja's log */
    int depth;      /* how many folders above the root the inputs reach */
} gt_makings;

json_t *gt_makings_of_job(gt_makings *makings, const gt_job *job);
json_t *gt_makings_of_config(gt_makings *makings, const gt_config *config);

/* Why what was made cannot be used, or NULL. If it can, mends what copying tends to lose: the
 * right to run a file, and links. */
const char *gt_makings_verify(gt_makings *makings, const json_t *object);
