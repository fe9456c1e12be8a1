/* The readers of the larger parts of gputest.yaml. Private to config/. */
#pragma once

#include "config/reader.h"

/* Reads a target's keys and blocks. With `suite_keys` it reads a kernel suite, which accepts those
 * keys and the target keys that do not describe a program. */
bool gt_read_settings(gt_reader *reader, const gt_node *node, gt_settings *settings,
                      const gt_key_table *suite_keys);
gt_value_reader gt_read_configs;    /* gt_settings: only blocks */
gt_value_reader gt_read_cmake;      /* gt_cmake */
gt_value_reader gt_read_slurm;      /* gt_slurm_rule */
gt_value_reader gt_read_sweep;      /* gt_sweep */
gt_value_reader gt_read_sim_checks; /* gt_words */
gt_value_reader gt_read_sim_accept; /* gt_words */
gt_value_reader gt_read_tolerance;  /* const gt_tolerance * */

bool gt_read_kernel_suite(gt_reader *reader, const gt_node *node, gt_target *target);

gt_entry_reader gt_read_check;   /* adds to a gt_config */
gt_entry_reader gt_read_fixture; /* likewise */

/* Adds the check `name` as optional, unless there is one. */
void gt_config_default_check(gt_arena *arena, gt_config *config, const char *name);
/* Adds the checks of a project that has no `checks` key. */
void gt_config_default_checks(gt_arena *arena, gt_config *config);
/* Checks the names in `needs` and `fixtures` once all files are read, and adds the checks that
 * `needs` implies. */
bool gt_config_link(gt_reader *reader, gt_config *config);
