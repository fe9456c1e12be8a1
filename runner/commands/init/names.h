/* What projects mean by the names of their files, targets and options. */
#pragma once

#include "base/list.h"

/* Whether `name` has one of the space-separated `words` as a word of its own, in any letter case.
 * Words end at anything but a letter, and where a capital follows a lower-case letter. */
bool gt_name_has_word(const char *name, const char *words);
/* The same for its last word. */
bool gt_name_ends_with_word(const char *name, const char *words);
/* For a path, or the name of a program. */
bool gt_name_is_test(const char *name);
/* For a path: one that Make finds itself, and one for a port, such as Makefile.cuda. */
bool gt_name_is_usual_makefile(const char *path);
bool gt_name_is_port_makefile(const char *path);

/* Scores how likely an option of this name is to turn CUDA on: 0 for unrelated, 1 for GPU, more for
 * USE_CUDA, and negative for one that turns it off, such as CPU_ONLY. */
int gt_name_cuda_switch(const char *name);
/* For an option such as BUILD_TESTS or SKIP_TESTS, but not for one about slow or foreign tests. */
bool gt_name_turns_on_tests(const char *name);
/* For a variable such as BACKEND, whose value says what the project runs on. */
bool gt_name_picks_back_end(const char *name);
/* For one that says which GPU to build for. */
bool gt_name_names_arch(const char *name);
/* CUDA 13 builds for nothing older, and its PTX runs on every later GPU. */
#define GT_GUESSED_ARCH "75"
/* For a back end, or a file for one. */
bool gt_name_sounds_like_cuda(const char *value);
/* For a word of a link line, such as -lcudart or /usr/lib/libcublas.so. */
bool gt_name_is_cuda_library(gt_arena *arena, const char *word);

/* The identifiers in any text, each once, in order. */
gt_strings gt_name_identifiers(gt_arena *arena, const char *text);
