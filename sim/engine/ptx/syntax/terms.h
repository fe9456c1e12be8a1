/* Operands and constant expressions. */
#pragma once

#include "lexer.h"

gt_ptx_term gt_ptx_parse_term(gt_ptx_parser *p);
gt_ptx_term gt_ptx_parse_constant(gt_ptx_parser *p);
/* Terms with commas between them, up to and with `closer`. */
gt_ptx_term gt_ptx_parse_terms(gt_ptx_parser *p, gt_ptx_term_kind kind, const char *closer);

/* The bits of a literal as a value of `type`. */
uint64_t gt_ptx_literal_bits(const gt_ptx_term *literal, gt_ptx_type type);
