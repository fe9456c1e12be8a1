#include "drafts.h"

#include "base/text.h"
#include "platform/fs.h"

#include <stdlib.h>
#include <string.h>

enum { MARGIN = 4 };

static void set_text(gt_arena *arena, gt_draft *draft, const char *text)
{
    gt_tokens reader = {.next = text};
    draft->text = text;
    memset(&draft->tokens, 0, sizeof draft->tokens);
    for (int i = 0; i < MARGIN; i++)
        GT_PUSH(arena, &draft->tokens, (gt_token){.kind = GT_TOKEN_END, .text = text});
    for (int ends = 0; ends < MARGIN; ends += !draft->tokens.items[draft->tokens.count - 1].kind)
        GT_PUSH(arena, &draft->tokens, gt_tokens_next(&reader));
}

/* A file may be reached by several paths. */
static gt_draft *draft_of(gt_drafts *drafts, const char *path)
{
    const char *real = gt_fs_real_path(drafts->arena, path);
    gt_draft *draft = real ? gt_map_get(&drafts->by_path, real) : NULL;
    const char *text = real && !draft ? gt_fs_read_text(drafts->arena, real) : NULL;
    if (!text)
        return draft;
    draft = gt_arena_alloc(drafts->arena, sizeof *draft);
    draft->path = path;
    set_text(drafts->arena, draft, text);
    gt_map_put(drafts->arena, &drafts->by_path, real, draft);
    GT_PUSH(drafts->arena, &drafts->all, draft);
    return draft;
}

/* A string's text starts after its quote. */
static int compare_with_token(const void *at, const void *element)
{
    const gt_token *token = element;
    const char *wanted = at;
    return (wanted >= token->text + token->length) -
           (wanted < token->text - (token->kind == GT_TOKEN_STRING));
}

gt_spot gt_drafts_find(gt_drafts *drafts, gt_location at)
{
    gt_draft *draft = at.file && at.column > 0 ? draft_of(drafts, at.file) : NULL;
    const char *line = draft ? draft->text : NULL;
    for (int number = 1; line && number < at.line; number++) {
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    if (!line || memchr(line, '\0', (size_t)at.column))
        return (gt_spot){0};
    const gt_token *token =
        bsearch(line + at.column - 1, draft->tokens.items + MARGIN,
                draft->tokens.count - 2 * MARGIN, sizeof *token, compare_with_token);
    return token ? (gt_spot){draft, token} : (gt_spot){0};
}

void gt_drafts_edit(gt_drafts *drafts, gt_draft *draft, gt_edit edit)
{
    uint32_t place = 0;
    GT_EACH(const gt_edit, earlier, draft->edits) {
        if (earlier->at == edit.at && gt_text_equal(earlier->inserted, edit.inserted))
            return;
        place += earlier->at <= edit.at;
    }
    GT_PUSH(drafts->arena, &draft->edits, edit);
    gt_edit *slot = draft->edits.items + place;
    memmove(slot + 1, slot, (draft->edits.count - 1 - place) * sizeof *slot);
    *slot = edit;
}

static void apply_edits(gt_arena *arena, gt_draft *draft)
{
    gt_buffer out = {0};
    const char *rest = draft->text;
    GT_EACH(const gt_edit, edit, draft->edits) {
        if (edit->at > rest)
            gt_buffer_add(&out, rest, (size_t)(edit->at - rest));
        gt_buffer_puts(&out, edit->inserted);
        rest = edit->at + edit->removed > rest ? edit->at + edit->removed : rest;
    }
    gt_buffer_puts(&out, rest);
    draft->edits.count = 0;
    draft->is_changed = true;
    set_text(arena, draft, gt_buffer_finish(&out, arena));
}

bool gt_drafts_commit(gt_drafts *drafts)
{
    bool any = false;
    GT_EACH(gt_draft *, draft, drafts->all) {
        any |= (*draft)->edits.count > 0;
        if ((*draft)->edits.count)
            apply_edits(drafts->arena, *draft);
    }
    return any;
}
