/* A PTX module as it is written. All of it lives in the module's pool. */
#pragma once

#include "containers/map.h"
#include "types.h"

/* Input past one of these is refused. */
enum {
    GT_PTX_MAX_TEXT = 1 << 30,         /* bytes of a module */
    GT_PTX_MAX_NESTING = 64,           /* of scopes, brackets and operators */
    GT_PTX_MAX_MODIFIERS = 24,         /* of one instruction */
    GT_PTX_MAX_LIST = 8192,            /* operands, vector elements or parameters */
    GT_PTX_MAX_PARAMETER_SIZE = 32764, /* bytes, as on a GPU */
    GT_PTX_MAX_INITIALIZED = 1 << 28,  /* bytes of a module's variables that have initialisers */
    GT_PTX_MAX_ALIGNMENT = 1 << 16,
    GT_PTX_MAX_DIMENSIONS = 8,
};
#define GT_PTX_MAX_VARIABLE_SIZE (UINT64_C(1) << 36)

/* In the PTX text; both count from 1. */
typedef struct {
    uint32_t line, column;
} gt_ptx_position;

typedef struct {
    gt_ptx_position at;
    char message[256];
} gt_ptx_error;

/* In the source that the PTX was compiled from. `line` is 0 if it is not known. */
typedef struct {
    uint32_t file, line, column;
    uint32_t frame; /* the inlined call that it is in, or 0 */
} gt_ptx_place;

typedef struct {
    const char *path;
    bool is_library;
} gt_ptx_file;

typedef struct {
    const char *function; /* NULL if it is not known */
    gt_ptx_place call;
} gt_ptx_frame;

typedef enum {
    GT_PTX_NAME, /* with `value` added, as in `array+4` */
    GT_PTX_INTEGER,
    GT_PTX_SINGLE, /* `value` has the bits */
    GT_PTX_DOUBLE,
    GT_PTX_SINK,    /* _ */
    GT_PTX_VECTOR,  /* {a, b} */
    GT_PTX_ADDRESS, /* [a+4], or [a, {x, y}] */
    GT_PTX_LIST,    /* (a, b) */
} gt_ptx_term_kind;

/* An operand, or a part of one. */
typedef struct gt_ptx_term {
    gt_ptx_term_kind kind;
    bool is_inverted, is_negated; /* by ! and - */
    bool follows_bar;             /* the p of `d|p` */
    uint32_t count;
    struct gt_ptx_term *items;
    const char *name, *selector; /* "%tid" and "x"; the second may be NULL */
    uint64_t value;
} gt_ptx_term;

/* Statements that spell their instruction alike share one of these. */
typedef struct {
    const char *text, *name; /* "ld.global.u32" and "ld" */
    const char *modifiers[GT_PTX_MAX_MODIFIERS];
    unsigned modifier_count;
    const void *meaning; /* kept here by the table of instructions */
} gt_ptx_opcode;

typedef struct {
    gt_ptx_opcode *opcode;
    const gt_ptx_term *guard; /* may be NULL */
    gt_ptx_term *operands;
    uint32_t operand_count, scope;
    gt_ptx_position at;
    gt_ptx_place place;
} gt_ptx_statement;

typedef enum { GT_PTX_INTERNAL, GT_PTX_VISIBLE, GT_PTX_WEAK, GT_PTX_EXTERN } gt_ptx_linkage;

/* Bytes of an initialiser that are those of a symbol's address. */
typedef struct {
    uint64_t offset, addend;
    unsigned size, shift;
    const char *name;
} gt_ptx_relocation;

typedef enum {
    GT_PTX_VARIABLE, /* or registers */
    GT_PTX_FUNCTION,
    GT_PTX_LABEL,
    GT_PTX_TARGETS /* a list for brx.idx */
} gt_ptx_symbol_kind;

typedef struct gt_ptx_symbol {
    gt_ptx_symbol_kind kind;
    const char *name;
    struct gt_ptx_module *module;
    gt_ptx_position at;
    gt_ptx_linkage linkage;

    gt_ptx_space space;
    gt_ptx_type type;
    unsigned vector; /* 1, 2, 4 or 8 */
    uint32_t range;  /* the N of `%r<N>`, or 0 */
    uint64_t size;   /* 0 for `extern name[]` */
    uint32_t alignment;
    bool is_array, is_managed;
    unsigned char *initial; /* the rest is zeros */
    size_t initial_size;
    gt_ptx_relocation *relocations;
    size_t relocation_count;

    struct gt_ptx_function *function;
    size_t statement; /* the one that follows a label */
    gt_ptx_term targets;

    uint64_t address; /* of a variable or a function, once the linker has given it one */
} gt_ptx_symbol;

typedef struct {
    gt_ptx_statement *statements;
    size_t statement_count;
    gt_ptx_symbol **labels; /* in order */
    size_t label_count;
    gt_ptx_map symbols; /* by name and scope */
    uint32_t *parents;  /* of each scope. Scope 0 has the parameters. */
    size_t scope_count;
    gt_ptx_place start;
} gt_ptx_body;

typedef struct gt_ptx_function {
    gt_ptx_symbol *symbol;
    const char *plain_name;
    bool is_kernel;
    gt_ptx_symbol **parameters, **results;
    size_t parameter_count, result_count;
    /* From .maxntid, .reqntid and .reqnctapercluster; zeros if there is none. */
    uint32_t max_threads[3], required_threads[3], cluster[3];
    const char *text; /* its opening brace; NULL if it is only declared */
    gt_ptx_position text_at;
    gt_ptx_body *body; /* NULL until it has been parsed */
} gt_ptx_function;

typedef struct gt_ptx_module {
    gt_ptx_pool pool;
    const char *text;
    const char *target; /* "sm_90a" */
    int arch;           /* 90 */
    const char **pragmas;
    size_t pragma_count;
    gt_ptx_symbol **symbols; /* in order */
    size_t symbol_count;
    gt_ptx_map names, files, frames, opcodes;
    /* The file that the text is from, or NULL. If it names no source, its own lines are places. */
    const char *path;
    unsigned link_scope; /* it is linked only with modules that have the same */
    uint32_t unnumbered_frames;
    size_t initialized; /* bytes */
} gt_ptx_module;
