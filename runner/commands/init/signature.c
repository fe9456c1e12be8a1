#include "init/signature.h"

#include "base/buffer.h"
#include "base/text.h"

#include <string.h>

static bool is_sign(const gt_token *token, const char *signs)
{
    return token->kind == GT_TOKEN_SIGN && strchr(signs, *token->text);
}

const gt_token *gt_token_range_closer(const gt_token *open, const gt_token *end)
{
    const char *pair = strchr("(){}[]<>", *open->text);
    size_t depth = 0;
    for (const gt_token *at = open; pair && at < end; at++) {
        if (at->kind != GT_TOKEN_SIGN)
            continue;
        depth += *at->text == pair[0];
        if (*at->text == pair[1] && --depth == 0)
            return at;
    }
    return end;
}

static bool is_qualifier(gt_token token)
{
    static const char *const words[] = {"const",    "volatile", "__restrict__",      "__restrict",
                                        "restrict", "struct",   "__grid_constant__", "&"};
    bool found = false;
    for (size_t i = 0; i < GT_COUNT(words); i++)
        found |= gt_token_is(token, words[i]);
    return found;
}

static gt_parameter read_parameter(gt_arena *arena, gt_token_range span, uint32_t number)
{
    gt_parameter parameter = {0};
    const gt_token *name = NULL, *end = span.first;
    while (end < span.end && !is_sign(end, "=["))
        end++;
    parameter.pointers = end < span.end && is_sign(end, "[");
    for (const gt_token *at = span.first; at + 1 < end; at++) {
        if (!is_qualifier(*at) && end[-1].kind == GT_TOKEN_WORD && !is_qualifier(end[-1]))
            name = end - 1;
    }
    gt_buffer type = {0};
    bool after_word = false;
    for (const gt_token *at = span.first; at < end && at != name; at++) {
        parameter.is_const |= gt_token_is(*at, "const") && !type.length;
        parameter.is_const |= gt_token_is(*at, "const") && at + 1 < end && is_sign(at + 1, "*");
        parameter.pointers += is_sign(at, "*");
        if (is_qualifier(*at) || is_sign(at, "*"))
            continue;
        bool is_word = at->kind == GT_TOKEN_WORD;
        gt_buffer_printf(&type, "%s%.*s", after_word && is_word ? " " : "", (int)at->length,
                         at->text);
        after_word = is_word;
    }
    parameter.type = gt_buffer_finish(&type, arena);
    parameter.name = name ? gt_arena_strndup(arena, name->text, name->length) : "";
    if (!gt_text_is_identifier(parameter.name))
        parameter.name = gt_format(arena, "arg%u", number);
    return parameter;
}

static gt_parameters read_parameters(gt_arena *arena, gt_token_range span)
{
    gt_parameters parameters = {0};
    if (span.end == span.first + 1 && gt_token_is(*span.first, "void"))
        return parameters;
    for (const gt_token *first = span.first, *at = first; first < span.end; first = ++at) {
        for (; at < span.end && !is_sign(at, ","); at += at < span.end) {
            if (is_sign(at, "(<[{"))
                at = gt_token_range_closer(at, span.end);
        }
        gt_parameter parameter =
            read_parameter(arena, (gt_token_range){first, at}, parameters.count + 1);
        GT_PUSH(arena, &parameters, parameter);
        if (at == span.end)
            break;
    }
    return parameters;
}

/* `at` is a mention of the pointer. Passed on or offset, it may be read or written. */
static void note_use(gt_token_range body, const gt_token *at, gt_parameter *pointer)
{
    const gt_token *before = at - (at > body.first && is_sign(at - 1, "&"));
    if (before >= body.first + 2 && is_sign(before - 1, "(") &&
        strncmp(before[-2].text, "atomic", strlen("atomic")) == 0) {
        pointer->is_atomic = pointer->is_written = true;
        return;
    }
    const gt_token *after = at + 1;
    if (after < body.end && is_sign(after, "[")) {
        after = gt_token_range_closer(after, body.end);
        after += after < body.end;
    } else if (at == body.first || !is_sign(at - 1, "*")) {
        pointer->is_read = pointer->is_written = true;
        return;
    }
    while (body.end - after > 2 && is_sign(after, "."))
        after += 2;
    bool has_two = body.end - after >= 2;
    bool stores = has_two && is_sign(after, "=") && !is_sign(after + 1, "=");
    bool updates =
        has_two && is_sign(after, "+-*/|&^%") &&
        (is_sign(after + 1, "=") || (is_sign(after, "+-") && *after[1].text == *after->text));
    pointer->is_written |= stores || updates || before != at;
    pointer->is_read |= !stores;
}

void gt_signature_read(gt_arena *arena, gt_token_range head, gt_token_range parameters,
                       gt_token_range body, gt_kernel_signature *kernel)
{
    for (const gt_token *at = head.first; at + 1 < head.end; at++) {
        if (gt_token_is(*at, "template") && is_sign(at + 1, "<"))
            kernel->template_parameters = read_parameters(
                arena, (gt_token_range){at + 2, gt_token_range_closer(at + 1, head.end)});
    }
    kernel->parameters = read_parameters(arena, parameters);
    for (const gt_token *at = body.first; at < body.end; at++) {
        kernel->has_dynamic_shared |=
            at + 1 < body.end && gt_token_is(*at, "extern") && gt_token_is(at[1], "__shared__");
        GT_EACH(gt_parameter, parameter, kernel->parameters) {
            if (parameter->pointers && gt_token_is(*at, parameter->name))
                note_use(body, at, parameter);
        }
    }
}
