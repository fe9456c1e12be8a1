#include "rewrite.h"

#include "base/text.h"
#include "unit.h"

/* Our headers speak to the rewriter through these. */
#define PRAGMA_CLANG "#pragma gputest clang"
#define PRAGMA_UNSUPPORTED "#pragma gputest unsupported \""

static bool read_directive(gt_translation_unit *unit, gt_pp_token *directive, gt_error *err)
{
    const char *text = gt_pp_token_text(unit->arena, directive);
    if (gt_text_starts_with(text, PRAGMA_UNSUPPORTED)) {
        const char *what = text + strlen(PRAGMA_UNSUPPORTED);
        const gt_source_file *header = directive->file;
        gt_location at = header->includer
                             ? (gt_location){header->includer->name, header->included_at, 0}
                             : gt_pp_token_location(directive);
        return GT_FAIL(err, at, "sim-unsupported: %.*s", (int)strcspn(what, "\""), what);
    }
    unit->is_clang |= gt_text_starts_with(text, PRAGMA_CLANG);
    if (gt_text_matches("#pragma gputest *", text) || gt_text_matches("#pragma unroll*", text) ||
        gt_text_matches("#pragma nv_*", text) ||
        gt_text_matches("#pragma hd_warning_disable*", text))
        directive->replacement = "";
    return true;
}

static void read_word(gt_translation_unit *unit, gt_pp_token *word)
{
    if (gt_space_of(word))
        word->replacement = "";
    else if (gt_pp_token_among(word, "__launch_bounds__ __cluster_dims__") &&
             gt_pp_token_is(word + 1, "("))
        gt_pp_tokens_erase(word, word[1].partner);
    else if (gt_pp_token_is(word, "__noinline__") && !gt_pp_token_among(word - 1, "( , ::"))
        word->replacement = "__attribute__((noinline))";
    if (word->in_system_header)
        return;
    /* A compiler would take it that no other thread writes through it during a barrier. */
    if (gt_pp_token_among(word, "__restrict__ __restrict"))
        word->replacement = "";
    unit->has_volatile |= gt_pp_token_among(word, "volatile atomic atomic_ref atomic_flag");
    unit->launches_by_address |=
        gt_pp_token_among(word, "cudaLaunchKernel cudaLaunchCooperativeKernel cudaLaunchKernelExC "
                                "cudaKernelNodeParams cudaGraphNodeParams");
    unit->asks_about_kernels |=
        gt_pp_token_among(word, "cudaFuncGetAttributes cudaFuncSetAttribute") ||
        gt_pp_token_contains(word, "cudaOccupancy");
}

/* Removes the keywords that C++ lacks, and notes what the later passes need to know. */
static bool read_tokens(gt_translation_unit *unit, gt_error *err)
{
    for (gt_pp_token *at = unit->tokens.first; at < unit->tokens.end; at++) {
        if (at->kind == GT_PP_WORD)
            read_word(unit, at);
        else if (at->kind == GT_PP_DIRECTIVE && !read_directive(unit, at, err))
            return false;
    }
    return true;
}

/* Lambdas and members of local classes. */
static void rewrite_marked_functions(gt_translation_unit *unit, const gt_declaration *d,
                                     gt_pp_token *first)
{
    for (gt_pp_token *at = first; at < d->last; at++) {
        gt_pp_token *body = gt_space_of(at) == GT_DEVICE ? gt_marked_body(at) : NULL;
        if (body) {
            gt_rewrite_device_code(unit, d, body, false);
            at = body->partner;
        }
    }
}

static bool rewrite_shared_variables(gt_translation_unit *unit, const gt_declaration *d,
                                     gt_error *err)
{
    for (gt_pp_token *at = d->first; at < d->last; at++) {
        if (gt_space_of(at) != GT_SHARED)
            continue;
        const char *scope = d->spaces & GT_SHARED ? gt_scope_prefix(unit->arena, d->parent) : NULL;
        if (!gt_rewrite_shared(unit, at, scope, gt_is_kernel(d) && at > d->body ? d : NULL, err))
            return false;
    }
    return true;
}

static void rewrite_function(gt_translation_unit *unit, const gt_declaration *d)
{
    if (!(d->spaces & (GT_DEVICE | GT_GLOBAL))) {
        rewrite_marked_functions(unit, d, d->body);
        gt_rewrite_variable_instances(unit, d->body);
        return;
    }
    gt_rewrite_device_code(unit, d, d->body,
                           gt_declaration_says(d, "constexpr") ||
                               gt_declaration_says(d, "consteval"));
    gt_rewrite_lockstep(unit, d);
    if (unit->checked)
        gt_rewrite_checked_function(unit, d);
    if (gt_is_kernel(d))
        gt_rewrite_kernel(unit, d);
}

static bool rewrite_declarations(gt_translation_unit *unit, gt_declarations declarations,
                                 gt_error *err)
{
    GT_EACH(gt_declaration *, entry, declarations) {
        const gt_declaration *d = *entry;
        bool in_class = d->parent && d->parent->kind == GT_DECLARES_CLASS;
        bool has_members = d->kind == GT_DECLARES_NAMESPACE || d->kind == GT_DECLARES_CLASS;
        if (!rewrite_declarations(unit, d->members, err))
            return false;
        if ((!has_members || d->spaces & GT_SHARED) && !rewrite_shared_variables(unit, d, err))
            return false;
        if (d->kind == GT_DECLARES_FUNCTION && d->body)
            rewrite_function(unit, d);
        else if (d->kind != GT_DECLARES_FUNCTION &&
                 d->spaces & (GT_DEVICE | GT_CONSTANT | GT_MANAGED) && !(d->spaces & GT_SHARED) &&
                 !in_class)
            gt_rewrite_variables(unit, d);
        else if (!has_members)
            rewrite_marked_functions(unit, d, d->first);
    }
    return true;
}

static bool rewrite_unit(gt_translation_unit *unit, gt_error *err)
{
    if (!read_tokens(unit, err))
        return false;
    unit->declarations = gt_outline(&unit->tokens);
    if (!gt_rewrite_launches(unit, err) || !rewrite_declarations(unit, unit->declarations, err))
        return false;
    if (unit->checked)
        gt_rewrite_checked_unit(unit);
    return true;
}

bool gt_rewrite(const char *text, gt_rewrite_options options, gt_buffer *out, bool *is_clang,
                gt_error *err)
{
    gt_translation_unit unit = {gt_arena_open(), .inline_kernels = options.inline_kernels,
                                .checked = options.checked};
    bool ok = gt_pp_tokens_open(&unit.tokens, unit.arena, text, err) && rewrite_unit(&unit, err);
    if (ok)
        gt_pp_tokens_write(&unit.tokens, out);
    *is_clang = unit.is_clang;
    gt_pp_tokens_close(&unit.tokens);
    gt_arena_close(unit.arena);
    return ok;
}
