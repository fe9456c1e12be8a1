#include "tokens.h"

char *gt_pp_token_text(gt_arena *arena, const gt_pp_token *token)
{
    return gt_arena_strndup(arena, token->text, token->length);
}

gt_location gt_pp_token_location(const gt_pp_token *token)
{
    return (gt_location){token->file->name, token->line, 0};
}

bool gt_pp_token_among(const gt_pp_token *token, const char *words)
{
    for (const char *word = words; token->length && (word = strchr(word, token->text[0])); word++) {
        if ((word == words || word[-1] == ' ') && strncmp(word, token->text, token->length) == 0 &&
            (word[token->length] == ' ' || !word[token->length]))
            return true;
    }
    return false;
}

bool gt_pp_token_contains(const gt_pp_token *token, const char *text)
{
    size_t length = strlen(text);
    for (size_t i = 0; i + length <= token->length; i++) {
        if (memcmp(token->text + i, text, length) == 0)
            return true;
    }
    return false;
}

gt_pp_token *gt_pp_tokens_find(gt_pp_token *first, const gt_pp_token *end, const char *text)
{
    for (gt_pp_token *at = first; at < end; at = gt_pp_token_skip(at)) {
        if (gt_pp_token_is(at, text))
            return at;
    }
    return NULL;
}

static bool may_open_angle(const gt_pp_token *token)
{
    return gt_pp_token_is(token, "<") && token[-1].kind == GT_PP_WORD &&
           !gt_pp_token_is(token + 1, "<");
}

gt_pp_token *gt_pp_token_closing_angle(gt_pp_token *open)
{
    int depth = 0;
    if (!may_open_angle(open))
        return NULL;
    for (gt_pp_token *at = open; at->kind != GT_PP_END; at = gt_pp_token_skip(at)) {
        bool opens_block = gt_pp_token_is(at, "{") && at->partner != at + 1;
        if (opens_block || gt_pp_token_is(at, ";") || (at->partner && at->partner < at))
            break;
        if (may_open_angle(at))
            depth++;
        else if (gt_pp_token_is(at, ">") && --depth == 0)
            return at;
    }
    return NULL;
}

void gt_pp_token_put_before(gt_arena *arena, gt_pp_token *token, const char *text)
{
    token->before = token->before ? gt_format(arena, "%s%s", text, token->before) : text;
}

void gt_pp_token_put_after(gt_arena *arena, gt_pp_token *token, const char *text)
{
    token->after = token->after ? gt_format(arena, "%s%s", token->after, text) : text;
}

void gt_pp_tokens_erase(gt_pp_token *first, const gt_pp_token *last)
{
    for (gt_pp_token *at = first; at <= last; at++)
        at->replacement = "";
}

/* A raw string may span lines, and those after it must keep their numbers. */
static void write_token(const gt_pp_token *token, gt_buffer *out)
{
    if (!token->replacement) {
        gt_buffer_add(out, token->text, token->length);
        return;
    }
    gt_buffer_puts(out, *token->replacement ? token->replacement : " ");
    for (uint32_t i = 0; i < token->length; i++) {
        if (token->text[i] == '\n')
            gt_buffer_putc(out, '\n');
    }
}

void gt_pp_tokens_write(const gt_pp_tokens *tokens, gt_buffer *out)
{
    const char *copied = tokens->text;
    for (const gt_pp_token *at = tokens->first; at < tokens->end; at++) {
        if (!at->before && !at->replacement && !at->after)
            continue;
        gt_buffer_add(out, copied, (size_t)(at->text - copied));
        if (at->before)
            gt_buffer_puts(out, at->before);
        write_token(at, out);
        if (at->after)
            gt_buffer_puts(out, at->after);
        copied = at->text + at->length;
    }
    gt_buffer_puts(out, copied);
}

char *gt_pp_tokens_spell(gt_arena *arena, const gt_pp_token *first, const gt_pp_token *end)
{
    gt_buffer out = {0};
    for (const gt_pp_token *at = first; at < end; at++) {
        if (at->kind == GT_PP_DIRECTIVE)
            continue;
        if (at > first && at[-1].text + at[-1].length != at->text)
            gt_buffer_putc(&out, ' ');
        if (at->replacement)
            gt_buffer_puts(&out, at->replacement);
        else
            gt_buffer_add(&out, at->text, at->length);
    }
    return gt_buffer_finish(&out, arena);
}
