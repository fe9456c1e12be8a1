/* Reads DWARF's line tables, versions 2 to 5, for the systems that have no libbacktrace. What is
 * malformed is ignored. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const unsigned char *start;
    size_t size;
} gt_sim_section;

typedef struct {
    gt_sim_section lines, line_strings, strings; /* .debug_line, .debug_line_str and .debug_str */
    struct gt_sim_sequence *sequences;
    size_t count;
} gt_sim_line_table;

/* Indexes a table whose sections are set and whose other members are zero. */
void gt_sim_line_table_open(gt_sim_line_table *table);
void gt_sim_line_table_close(gt_sim_line_table *table);

/* Returns the line of the instruction at `address`, or 0, and writes its file to `path`. Before
 * version 5, that may be relative to the folder in which it was compiled. */
int gt_sim_line_table_find(const gt_sim_line_table *table, uint64_t address, char *path,
                           size_t size);
