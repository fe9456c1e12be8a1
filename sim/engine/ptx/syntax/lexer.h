/* The tokens of PTX, and what the parts of the parser share. An error leaves by longjmp. */
#pragma once

#include "tree.h"

#include <setjmp.h>

typedef enum {
    GT_PTX_END_TOKEN,
    GT_PTX_NAME_TOKEN,
    GT_PTX_DOTTED_TOKEN, /* a directive or a modifier, with its dot */
    GT_PTX_NUMBER_TOKEN,
    GT_PTX_STRING_TOKEN,
    GT_PTX_SIGN_TOKEN,
} gt_ptx_token_kind;

typedef struct {
    gt_ptx_token_kind kind;
    const char *text;
    size_t length;
    gt_ptx_position at;
} gt_ptx_token;

typedef struct {
    gt_ptx_module *module;
    gt_ptx_pool *pool;
    gt_ptx_token token; /* the next one */
    const char *next, *line_start;
    uint32_t line;
    unsigned depth;
    gt_ptx_error *error;
    jmp_buf failure;
} gt_ptx_parser;

/* Reads the first token of `text`, which lies at `at` in the module's. */
void gt_ptx_lex_from(gt_ptx_parser *p, const char *text, gt_ptx_position at);
/* Returns the token that it passes. */
gt_ptx_token gt_ptx_advance(gt_ptx_parser *p);
bool gt_ptx_sees(const gt_ptx_parser *p, const char *text);
bool gt_ptx_accept(gt_ptx_parser *p, const char *text);
void gt_ptx_expect(gt_ptx_parser *p, const char *text);
const char *gt_ptx_expect_name(gt_ptx_parser *p);
const char *gt_ptx_expect_string(gt_ptx_parser *p);
gt_ptx_term gt_ptx_expect_number(gt_ptx_parser *p);
uint64_t gt_ptx_expect_count(gt_ptx_parser *p, uint64_t most, const char *what);
/* Passes an opening brace and all up to its match, without making tokens. */
void gt_ptx_skip_braces(gt_ptx_parser *p);

void gt_ptx_nest(gt_ptx_parser *p);
void gt_ptx_unnest(gt_ptx_parser *p);

_Noreturn void gt_ptx_fail_at(gt_ptx_parser *p, gt_ptx_position at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* "expected WHAT, found ..." */
_Noreturn void gt_ptx_fail_expecting(gt_ptx_parser *p, const char *what);
