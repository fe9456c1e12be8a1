#include "complaint.h"

#include "base/text.h"

#include <string.h>

static bool is(const gt_token *token, const char *text)
{
    return gt_token_is(*token, text);
}

gt_complaint gt_complaint_of(gt_drafts *drafts, const gt_diagnostic *error)
{
    const gt_remark *remarks = error->remarks.items;
    return (gt_complaint){drafts, remarks, remarks + error->remarks.count,
                          gt_drafts_find(drafts, remarks->at)};
}

void gt_complaint_insert(const gt_complaint *c, gt_spot spot, const char *text)
{
    gt_drafts_edit(c->drafts, spot.draft, (gt_edit){spot.token->text, 0, text});
}

void gt_complaint_replace(const gt_complaint *c, gt_spot spot, const char *text)
{
    gt_drafts_edit(c->drafts, spot.draft, (gt_edit){spot.token->text, spot.token->length, text});
}

gt_spot gt_spot_beside(gt_spot spot, const gt_token *token)
{
    return (gt_spot){spot.draft, token};
}

gt_spot gt_complaint_name(const gt_complaint *c, const gt_remark *remark)
{
    const char *quoted = strrchr(c->error->message, '\'');
    for (; remark < c->end; remark++) {
        gt_spot spot = gt_drafts_find(c->drafts, remark->at);
        bool is_last =
            remark + 1 == c->end || !gt_text_starts_with(remark[1].message, "expanded from macro");
        const char *word =
            spot.token ? gt_arena_strndup(c->drafts->arena, spot.token->text, spot.token->length)
                       : "";
        if (is_last || (quoted && *word &&
                        strstr(c->error->message, gt_format(c->drafts->arena, "'%s'", word))))
            return spot;
    }
    return (gt_spot){0};
}

const gt_token *gt_spot_opening_angle(const gt_token *close)
{
    int depth = 0;
    for (const gt_token *at = close; at->kind && !is(at, ";") && !is(at, "{"); at--) {
        depth += is(at, ">") - is(at, "<");
        if (!depth)
            return at;
    }
    return NULL;
}

const gt_token *gt_spot_declaration(const gt_token *token)
{
    for (;; token--) {
        const gt_token *before = token - 1;
        bool is_label = is(before, ":") && !is(before - 1, ":") && !is(token, ":");
        if (!before->kind || is(before, ";") || is(before, "{") || is(before, "}") || is_label ||
            before->in_directive != token->in_directive)
            return token;
    }
}

bool gt_spot_declares(const gt_token *name, const char *word)
{
    for (const gt_token *at = gt_spot_declaration(name); at < name; at++) {
        if (is(at, word))
            return true;
    }
    return false;
}

const gt_token *gt_spot_enclosing(const gt_token *token, const char *open, const char *close)
{
    for (int depth = 0; token->kind && (--token)->kind;) {
        depth += is(token, close) - is(token, open);
        if (depth < 0)
            return token;
    }
    return NULL;
}
