/* The record of a build, a JSON file in the build folder. Private to prebuilt/.
 *
 * `units` gives each unit its program, or its case if it has none. `manifests` gives each program
 * or build tree its inputs and products, with their fingerprints. Paths are from the project root.
 */
#pragma once

#include "prebuilt/prebuilt.h"

#include <jansson.h>

const char *gt_build_record_path(gt_prebuilt_site site);
const char *gt_build_record_key(gt_arena *arena, const gt_unit *unit);
/* A hash of what the YAML's own fingerprint does not cover: glob results and the command line. */
const char *gt_build_record_settings(gt_arena *arena, const gt_unit *unit);

/* Any bytes, which come back as they were. NULL stays NULL. */
json_t *gt_build_record_text(const char *text);
json_t *gt_build_record_texts(gt_strings texts);
json_t *gt_build_record_cause(gt_cause cause);
json_t *gt_build_record_case(const gt_case *result);

/* These take anything, and give NULL or nothing for what is of another shape. */
const char *gt_build_record_as_text(gt_arena *arena, const json_t *value);
const char *gt_build_record_get_text(gt_arena *arena, const json_t *object, const char *key);
gt_strings gt_build_record_get_texts(gt_arena *arena, const json_t *object, const char *key);
gt_cause gt_build_record_as_cause(gt_arena *arena, const json_t *object);
gt_case gt_build_record_as_case(gt_arena *arena, const json_t *object);
/* Settles the job with a case that its build gave it: a skip, or else an error. */
void gt_build_record_settle(gt_arena *arena, gt_job *job, const json_t *object);

/* listing.c: asks CTest for the tests of a job's tree. Returns NULL, and `*failure`, if it cannot
 * tell. */
const char *gt_listing_ask(gt_prebuilt_site site, const gt_job *job, const char **failure);
/* Gives the job of a CMake project its parts, from its entry in `units`. */
void gt_listing_add_parts(gt_prebuilt_site site, const gt_plan *plan, gt_job *job,
                          const json_t *entry);
