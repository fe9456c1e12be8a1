/* LLVM's textual IR, as clang prints it, in lines that can be edited. It is read only as far as the
 * front end needs: functions, their instructions, and where in the source those come from. */
#pragma once

#include "base/buffer.h"
#include "base/list.h"
#include "base/map.h"

/* An instruction that clang prints on several lines is one line here. */
typedef struct {
    const char *text;
    const char *before, *after; /* whole lines, each with its line feed; or NULL */
} gt_ir_line;

typedef struct {
    gt_ir_line *header, *end; /* "define ... {" and "}" */
    const char *name;         /* without the '@' */
} gt_ir_function;

/* A node of metadata, by its number. */
typedef uint32_t gt_ir_node;
#define GT_IR_NO_NODE UINT32_MAX

typedef struct {
    gt_arena *arena;
    GT_LIST(gt_ir_line) lines;
    GT_LIST(gt_ir_function) functions;
    GT_LIST(gt_ir_line *) nodes; /* by number; NULL where there is none */
    const char **paths;          /* of the nodes whose file has been asked for */
    gt_map types;                /* "%struct.S" to its body */
    gt_strings added;            /* lines for the end */
} gt_ir;

/* A place in the source. `path` is absolute, or NULL if the place is unknown. */
typedef struct {
    const char *path;
    uint32_t line, column;
} gt_ir_place;

/* Accepts any text. */
gt_ir *gt_ir_read(gt_arena *arena, const char *text);
void gt_ir_write(const gt_ir *ir, gt_buffer *out);

/* Each adds a line, after any that were added there before. */
void gt_ir_put_before(gt_ir *ir, gt_ir_line *line, const char *format, ...) GT_PRINTF(3, 4);
void gt_ir_put_after(gt_ir *ir, gt_ir_line *line, const char *format, ...) GT_PRINTF(3, 4);
void gt_ir_append(gt_ir *ir, const char *format, ...) GT_PRINTF(2, 3);
/* A line at the end that gt_ir_global can find. There is room for GT_IR_SPARE_LINES of them. */
enum { GT_IR_SPARE_LINES = 2 };
gt_ir_line *gt_ir_add_line(gt_ir *ir);
/* Declares a function, unless the module has it. `name` has its '@'. */
void gt_ir_declare(gt_ir *ir, const char *result, const char *name, const char *parameters);
/* Replaces `length` bytes at `at`, which points into the line. */
void gt_ir_splice(gt_ir *ir, gt_ir_line *line, const char *at, size_t length, const char *text);

/* The line that defines a global variable, or NULL. `name` has its '@'. */
gt_ir_line *gt_ir_global(const gt_ir *ir, const char *name);
/* Replaces each of the map's keys with its value in every line. Both have their '@'. */
void gt_ir_rename_globals(gt_ir *ir, const gt_map *names);

bool gt_ir_is_instruction(const gt_ir_line *line);
bool gt_ir_is_label(const gt_ir_line *line);
/* The instruction from its opcode on: past "%x = " and "tail ". */
const char *gt_ir_operation(const gt_ir_line *line);
/* Whether its opcode is one of `opcodes`, which have spaces between them. */
bool gt_ir_is(const gt_ir_line *line, const char *opcodes);
/* The name, with its '%' or '@', that starts at `text`. */
char *gt_ir_name(gt_arena *arena, const char *text);
/* The value that an instruction defines, or NULL. */
char *gt_ir_result(gt_arena *arena, const gt_ir_line *line);
/* Splits at the commas that are in no bracket or string, up to a bracket that closes the list. */
gt_strings gt_ir_operands(gt_arena *arena, const char *text);
/* The first `wanted` that is not inside a string, or NULL. */
const char *gt_ir_find(const char *text, const char *wanted);

/* The location of an instruction, or the subprogram of a function's header. */
gt_ir_node gt_ir_debug_node(const gt_ir_line *line);
/* ", !dbg !N" for an instruction that is to have the place of `line`, or "". */
const char *gt_ir_debug_suffix(gt_ir *ir, const gt_ir_line *line);
/* The text of a node's field, up to the end of the line; NULL if it has none. */
const char *gt_ir_field(const gt_ir *ir, gt_ir_node node, const char *name);
gt_ir_node gt_ir_node_field(const gt_ir *ir, gt_ir_node node, const char *name);
uint32_t gt_ir_number_field(const gt_ir *ir, gt_ir_node node, const char *name);
/* Without its escapes; "" if there is none. */
const char *gt_ir_string_field(const gt_ir *ir, gt_ir_node node, const char *name);
/* Of a location or a subprogram. */
gt_ir_place gt_ir_place_of(gt_ir *ir, gt_ir_node node);
/* The subprogram that a location or a scope is in. */
gt_ir_node gt_ir_subprogram(const gt_ir *ir, gt_ir_node node);

/* Adds assembly to the module, outside any function. */
void gt_ir_add_assembly(gt_ir *ir, const char *text);

/* `text` and its terminator as a constant: `[3 x i8] c"ab\00"`. */
char *gt_ir_string_constant(gt_arena *arena, const char *text);
