/* How a unit's counters make up a .gcda file. gputest-nvcc describes that in one line:
 *
 *     VERSION STAMP COUNTERS PATH FUNCTION;FUNCTION;...
 *
 * VERSION and STAMP are gcov's, as numbers, and PATH is in hexadecimal. A function is its arcs,
 * each ended by a comma. An arc is a sum of any number of terms: "+3*2" is twice counter 3.
 *
 * Another form describes a file that is just a heading and the counters, as protocol/jit.h has it.
 * HEADING is in hexadecimal too, and a whole number of words.
 *
 *     lines COUNTERS PATH HEADING */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t word; /* where the arc's count is in the file, in words */
    uint32_t counter, factor;
} gt_sim_count_term;

typedef struct {
    char *path;
    size_t counters;
    uint32_t *blank; /* the file with no counts */
    size_t words, header_words;
    gt_sim_count_term *terms;
    size_t term_count;
} gt_sim_count_layout;

/* Returns false, with nothing to close, if `text` is malformed. */
bool gt_sim_count_layout_open(gt_sim_count_layout *layout, const char *text);
void gt_sim_count_layout_close(gt_sim_count_layout *layout);

/* Adds `counts` to `file`, which has the layout's size. */
void gt_sim_count_layout_add(const gt_sim_count_layout *layout, const uint64_t *counts,
                             uint32_t *file);
