/* The parts of a survey. Private to doctor/. */
#pragma once

#include "doctor/doctor.h"

/* place.c. `root` is "" except in tests. */
gt_place gt_place_find(gt_arena *arena, const char *root);
/* Adapts the hint for a missing GPU to the environment: a container, WSL or Slurm. */
gt_cause gt_place_advise(gt_arena *arena, const gt_place *place, gt_cause absence);

/* discover.c */

/* Every gcc, g++, clang, cl and nvcc on PATH, once each, and those that CC and CXX name. */
gt_compilers gt_discover_compilers(gt_arena *arena);
/* The nvcc of each toolkit in a usual place. */
gt_strings gt_discover_toolkits(gt_arena *arena);

/* extensions.c: reads the answer of probe.py. */
void gt_extensions_read(gt_arena *arena, const char *result_file, gt_survey *survey);
