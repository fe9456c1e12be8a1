/* What projects mean by the names of their files, targets and options. */
#pragma once

#include <stdbool.h>

/* Whether `name` has one of the space-separated `words` as a word of its own, in any letter case.
 * Words end at anything but a letter, and where a capital follows a small letter. */
bool gt_name_has_word(const char *name, const char *words);
/* The same for its last word. */
bool gt_name_ends_with_word(const char *name, const char *words);
/* For a path, or the name of a program. */
bool gt_name_is_test(const char *name);

/* How surely an option of this name turns CUDA on: 0 if it does not, 1 for one such as GPU, more
 * for one such as USE_CUDA. It is negative for one that turns it off, such as CPU_ONLY. */
int gt_name_cuda_switch(const char *name);
