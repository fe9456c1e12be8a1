#include "init/source.h"

#include "base/path.h"
#include "base/text.h"
#include "init/arguments.h"
#include "init/names.h"
#include "init/signature.h"

#include <string.h>

enum { MAX_DEPTH = 32 };

typedef GT_LIST(gt_token) token_list;

static char *text_of(gt_arena *arena, gt_token token)
{
    return gt_arena_strndup(arena, token.text, token.length);
}

static void note_include(gt_arena *arena, gt_source *source, const char *name)
{
    gt_strings_add(arena, &source->includes, name);
    const char *file = gt_path_name(name);
    if (strcmp(file, "gtest.h") == 0 || strcmp(file, "gmock.h") == 0)
        source->framework = "gtest";
    else if (gt_text_starts_with(name, "catch2/") || strcmp(file, "catch.hpp") == 0)
        source->framework = "catch2";
    source->needs_cuda |= gt_text_starts_with(name, "cuda_runtime") ||
                          gt_text_starts_with(name, "cublas") || strcmp(name, "cuda.h") == 0;
}

static void note_use(gt_arena *arena, gt_source *source, gt_token token, bool is_call)
{
    char word[128];
    if (token.kind != GT_TOKEN_WORD || token.length >= sizeof word)
        return;
    memcpy(word, token.text, token.length);
    word[token.length] = '\0';
    const char *kept = gt_map_get(&source->uses, word);
    if (!kept) {
        kept = gt_arena_strdup(arena, word);
        gt_map_put(arena, &source->uses, kept, kept);
        gt_strings_add(arena, &source->used, kept);
    }
    if (is_call)
        gt_map_put(arena, &source->expects, kept, kept);
}

/* Returns the tokens that are not in directives. */
static token_list read_directives(gt_arena *arena, gt_arena *scratch, const char *text,
                                  gt_source *source)
{
    token_list code = {0};
    gt_tokens tokens = {.next = text};
    gt_token last = {0};
    for (gt_token token; (token = gt_tokens_next(&tokens)).kind != GT_TOKEN_END; last = token) {
        if (!token.in_directive)
            GT_PUSH(scratch, &code, token);
        else if (token.kind == GT_TOKEN_HEADER)
            note_include(arena, source, text_of(arena, token));
        else if (gt_token_is(token, "("))
            note_use(arena, source, last, true);
        else if (token.kind != GT_TOKEN_WORD)
            continue;
        else if (gt_token_is(last, "define"))
            source->has_main |= gt_token_is(token, "CATCH_CONFIG_MAIN");
        else if (*token.text != '_' && gt_name_cuda_switch(text_of(scratch, token)) > 1)
            source->cuda_macro = text_of(arena, token);
    }
    return code;
}

static void note_uses(gt_arena *arena, gt_source *source, gt_token_range span)
{
    for (const gt_token *at = span.first; at < span.end; at++)
        note_use(arena, source, *at,
                 at + 1 < span.end && (gt_token_is(at[1], "(") || gt_token_is(at[1], "<")));
}

static bool holds(gt_token_range span, const char *word)
{
    while (span.first < span.end && !gt_token_is(*span.first, word))
        span.first++;
    return span.first < span.end;
}

/* The '(' of a function's parameters, which attributes with brackets of their own may precede. */
static const gt_token *find_parameters(gt_token_range head)
{
    for (const gt_token *at = head.first + 1; at < head.end; at++) {
        if (!gt_token_is(*at, "("))
            continue;
        if (at[-1].kind == GT_TOKEN_WORD && strncmp(at[-1].text, "__", 2) != 0)
            return at;
        at = gt_token_range_closer(at, head.end);
    }
    return NULL;
}

static const char *strings_in(gt_arena *arena, gt_token_range span)
{
    gt_strings texts = {0};
    for (const gt_token *at = span.first; at != span.end; at++) {
        if (at->kind == GT_TOKEN_STRING)
            gt_strings_add(arena, &texts, text_of(arena, *at));
    }
    const char *text = gt_text_replace(arena, gt_strings_join(arena, texts, " "), "\\n", " ");
    return texts.count ? gt_text_trim(arena, text) : NULL;
}

/* Also in macros, so this goes by the text. */
static void note_paths(gt_arena *arena, gt_source *source, const char *text)
{
    enum { MOST = 32, LONGEST = 200 };
    for (const char *at = text; source->paths.count < MOST && (at = strchr(at, '"'));) {
        size_t length = strcspn(++at, "\" %\\\n");
        if (at[length] != '"')
            continue;
        bool may_be = length < LONGEST && strcspn(at, "./\"") < length && *at != '/' &&
                      strspn(at, "./") < length;
        const char *path = may_be ? gt_arena_strndup(arena, at, length) : NULL;
        if (path && !gt_strings_contain(source->includes, path))
            gt_strings_add_new(arena, &source->paths, path);
        at += length + 1;
    }
}

static void read_function(gt_arena *arena, gt_source *source, const char *scope,
                          gt_token_range head, gt_token_range body)
{
    static const char *const case_macros[] = {
        "TEST",      "TEST_F",   "TEST_P",     "TYPED_TEST",
        "TEST_CASE", "SCENARIO", "START_TEST", "TEMPLATE_TEST_CASE"};
    const gt_token *open = find_parameters(head);
    /* A macro that needs no ';', as END_TEST, may stand before the function. */
    for (const gt_token *next = open; next;) {
        const gt_token *close = gt_token_range_closer(next, head.end);
        open = next;
        next = close + 1 < head.end && close[1].kind == GT_TOKEN_WORD
                   ? find_parameters((gt_token_range){close + 1, head.end})
                   : NULL;
    }
    if (!open)
        return;
    const char *name = text_of(arena, open[-1]);
    for (size_t i = 0; i < GT_COUNT(case_macros); i++) {
        if (strcmp(name, case_macros[i]) == 0) {
            source->has_cases = true;
            return;
        }
    }
    gt_token_range parameters = {open + 1, gt_token_range_closer(open, head.end)};
    if (strcmp(name, "main") == 0) {
        source->has_main = true;
        gt_token_range refusal = {0};
        source->needs_arguments = gt_main_needs_arguments(parameters, body, &refusal);
        source->usage = strings_in(arena, refusal);
    } else if (!holds(head, "static")) {
        gt_strings_add(arena, &source->defined, name);
    }
    if (!holds(head, "__global__") || !gt_text_is_identifier(name))
        return;
    gt_kernel_signature kernel = {.name = name, .scope = scope};
    gt_signature_read(arena, (gt_token_range){head.first, open - 1}, parameters, body, &kernel);
    GT_PUSH(arena, &source->kernels, kernel);
}

static void read_declaration(gt_arena *arena, gt_source *source, gt_token_range head)
{
    const gt_token *end = head.first;
    while (end < head.end && !gt_token_is(*end, "=") && !gt_token_is(*end, "["))
        end++;
    gt_token_range declared = {head.first, end};
    if (end - head.first < 2 || holds(declared, "static") || holds(declared, "typedef") ||
        holds(declared, "using") || holds(declared, "constexpr"))
        return;
    const gt_token *open = find_parameters(declared);
    const char *name = text_of(arena, (open ? open : end)[-1]);
    if (open || holds(declared, "extern"))
        gt_map_put(arena, &source->expects, name, name);
    else
        gt_strings_add(arena, &source->defined, name);
}

static void read_scope(gt_arena *arena, gt_source *source, const char *scope, gt_token_range span,
                       int depth);

static void read_block(gt_arena *arena, gt_source *source, const char *scope, gt_token_range head,
                       gt_token_range body, int depth)
{
    bool is_linkage = head.end > head.first && head.end[-1].kind == GT_TOKEN_STRING;
    if ((is_linkage || holds(head, "namespace")) && depth < MAX_DEPTH) {
        bool is_name = false;
        for (const gt_token *at = head.first; at < head.end; at++) {
            if (is_name && at->kind == GT_TOKEN_WORD)
                scope = gt_format(arena, "%s%s::", scope, text_of(arena, *at));
            is_name |= gt_token_is(*at, "namespace");
        }
        uint32_t exported = source->defined.count;
        read_scope(arena, source, scope, body, depth + 1);
        if (gt_token_is(head.end[-1], "namespace"))
            source->defined.count = exported;
        return;
    }
    note_uses(arena, source, body);
    if (head.end > head.first && gt_token_is(head.end[-1], "="))
        read_declaration(arena, source, head);
    else if (head.end > head.first)
        read_function(arena, source, scope, head, body);
}

static void read_scope(gt_arena *arena, gt_source *source, const char *scope, gt_token_range span,
                       int depth)
{
    const gt_token *first = span.first;
    for (const gt_token *at = first; at < span.end; at++) {
        if (gt_token_is(*at, ";")) {
            read_declaration(arena, source, (gt_token_range){first, at});
        } else if (gt_token_is(*at, "{")) {
            const gt_token *close = gt_token_range_closer(at, span.end);
            read_block(arena, source, scope, (gt_token_range){first, at},
                       (gt_token_range){at + 1, close}, depth);
            at = close - (close == span.end);
        } else if (!gt_token_is(*at, "}")) {
            continue;
        }
        first = at + 1;
    }
}

gt_source *gt_source_read(gt_arena *arena, const char *path, const char *text)
{
    gt_source *source = gt_arena_alloc(arena, sizeof *source);
    source->path = path;
    gt_arena *scratch = gt_arena_open();
    token_list code = read_directives(arena, scratch, text, source);
    /* Searched for separately, since the branches of an #if may leave braces unmatched. */
    for (uint32_t i = 1; i + 1 < code.count; i++)
        source->has_main |= gt_token_is(code.items[i - 1], "int") &&
                            gt_token_is(code.items[i], "main") &&
                            gt_token_is(code.items[i + 1], "(");
    for (uint32_t i = 1; i < code.count; i++)
        source->has_device_lambda |=
            gt_token_is(code.items[i - 1], "]") &&
            (gt_token_is(code.items[i], "__device__") || gt_token_is(code.items[i], "__host__"));
    if (code.count)
        read_scope(arena, source, "", (gt_token_range){code.items, code.items + code.count}, 0);
    gt_arena_close(scratch);
    note_paths(arena, source, text);
    /* Many projects have a check.h of their own. */
    if (gt_map_get(&source->uses, "srunner_create") || gt_map_get(&source->uses, "tcase_add_test"))
        source->framework = "check";
    source->needs_cuda =
        (source->needs_cuda && !source->cuda_macro) || gt_text_ends_with(path, ".cu");
    return source;
}
