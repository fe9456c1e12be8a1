/* One of clang's errors, with what its remedy needs to find its way in the source. */
#pragma once

#include "diagnostics.h"
#include "drafts.h"

typedef struct {
    gt_drafts *drafts;
    const gt_remark *error, *end; /* its notes lie between them */
    gt_spot spot;                 /* of the error */
} gt_complaint;

gt_complaint gt_complaint_of(gt_drafts *drafts, const gt_diagnostic *error);

void gt_complaint_insert(const gt_complaint *c, gt_spot spot, const char *text);
void gt_complaint_replace(const gt_complaint *c, gt_spot spot, const char *text);
/* Where the name that the error quotes is written: at `remark`, or in a macro that was used there.
 */
gt_spot gt_complaint_name(const gt_complaint *c, const gt_remark *remark);

/* Another token of the same draft. */
gt_spot gt_spot_beside(gt_spot spot, const gt_token *token);
/* The '<' that the '>' at `close` ends, or NULL. */
const gt_token *gt_spot_opening_angle(const gt_token *close);
/* The bracket that is open at `token`, or NULL. */
const gt_token *gt_spot_enclosing(const gt_token *token, const char *open, const char *close);
/* The first token of the declaration that `token` is in. */
const gt_token *gt_spot_declaration(const gt_token *token);
/* Whether `word` stands between that and `name`. */
bool gt_spot_declares(const gt_token *name, const char *word);
