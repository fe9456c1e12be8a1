/* What a program or a build tree was made from and consists of. Private to prebuilt/. */
#pragma once

#include "prebuilt/record.h"

/* A zeroed one with a site is ready. */
typedef struct {
    gt_prebuilt_site site;
    gt_map fingerprints;
    gt_map steps; /* of the dependency log, by output */
    int depth;    /* how many folders above the root the inputs reach */
} gt_manifests;

json_t *gt_manifest_of_job(gt_manifests *manifests, const gt_job *job);
json_t *gt_manifest_of_config(gt_manifests *manifests, const gt_config *config);

/* Why the build cannot be used, or NULL. If it can, restores what copying tends to lose: execute
 * permissions and links. */
const char *gt_manifest_verify(gt_manifests *manifests, const json_t *object);
