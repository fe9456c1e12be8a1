/* What the writers of a kernel suite's program share. Private to build/.
 *
 * Every name that they declare starts with gt_, which the user's names cannot, except for the
 * names that the suite's expressions see. */
#pragma once

#include "base/buffer.h"
#include "base/map.h"
#include "build/harness/source.h"

typedef struct {
    gt_arena *arena;
    const gt_unit *unit;
    const gt_kernel_suite *suite;
    gt_buffer *out;
    gt_harness_pieces pieces;
    gt_map piece_numbers;
    gt_strings hidden_macros;
    uint64_t device_hash;

    uint32_t instance;    /* its place among the suite's */
    uint32_t combination; /* of the sweep, for the values that the instance compiles in */
} gt_writer;

/* The number by which the program knows a place in the YAML. */
uint32_t gt_writer_piece(gt_writer *w, gt_location at);
/* Writes a line of code whose errors are reported at `at`. */
void gt_writer_line(gt_writer *w, gt_location at, const char *format, ...) GT_PRINTF(3, 4);
/* The same, for a statement whose errors when it runs are reported there too. */
void gt_writer_statement(gt_writer *w, gt_location at, const char *format, ...) GT_PRINTF(3, 4);
/* Includes a user's file, with any main() in it renamed. */
void gt_writer_include(gt_writer *w, const char *path, bool is_c);
/* Includes CUDA's headers for the 16-bit floats, if any instance names one. */
void gt_writer_include_narrow_floats(gt_writer *w);

/* Undefines any macro called `name`, until gt_writer_restore_macros. */
void gt_writer_hide_macro(gt_writer *w, const char *name);
void gt_writer_restore_macros(gt_writer *w);

/* `text` as a C string. */
const char *gt_writer_quote(const gt_writer *w, const char *text);
/* What follows gt_type_, gt_arg_ and the like in the names that belong to a variable. */
const char *gt_writer_id(const gt_writer *w, const gt_kernel_variable *v);
/* The name by which expressions see it. */
const char *gt_writer_seen_name(const gt_writer *w, const gt_kernel_variable *v);

/* These give the user's text as it is compiled in the current instance. */
const char *gt_writer_type(const gt_writer *w, gt_word type);
const char *gt_writer_function(const gt_writer *w, gt_word name);
/* `owner` is the variable that the expression belongs to, or NULL. */
const char *gt_writer_expression(const gt_writer *w, gt_word expression,
                                 const gt_kernel_variable *owner);
/* A call sees a field only as part of its struct. `names` gets the sweep variables and the other
 * variables that it mentions. */
const char *gt_writer_call(const gt_writer *w, gt_word call, gt_strings *names);

/* Whether the instance at `index` of the suite's belongs to this program. If so, it becomes the
 * current one. */
bool gt_writer_enter_instance(gt_writer *w, uint32_t index);
