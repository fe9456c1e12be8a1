/* Declarations of variables, registers and parameters, with their initialisers. */
#pragma once

#include "lexer.h"

bool gt_ptx_sees_space(const gt_ptx_parser *p);
/* From the state space up to the first name: what the variables of one declaration share. */
gt_ptx_symbol gt_ptx_parse_specifiers(gt_ptx_parser *p, gt_ptx_linkage linkage);
/* A name with its dimensions and initialiser. */
gt_ptx_symbol *gt_ptx_parse_declarator(gt_ptx_parser *p, const gt_ptx_symbol *specifiers);
