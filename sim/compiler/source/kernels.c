#include "unit.h"

/* The arguments of an attribute such as __launch_bounds__, as written; NULL without it. */
static char *attribute_arguments(gt_arena *arena, const gt_declaration *kernel, const char *name)
{
    const gt_pp_token *word = gt_pp_tokens_find(kernel->specifiers, kernel->body, name);
    if (!word || !gt_pp_token_is(word + 1, "("))
        return NULL;
    gt_buffer out = {0};
    for (const gt_pp_token *at = word + 2; at < word[1].partner; at++) {
        gt_buffer_add(&out, at->text, at->length);
        if (at->text + at->length != at[1].text)
            gt_buffer_putc(&out, ' ');
    }
    return gt_buffer_finish(&out, arena);
}

static char *max_threads(gt_arena *arena, const gt_declaration *kernel)
{
    const char *bounds = attribute_arguments(arena, kernel, "__launch_bounds__");
    return gt_format(arena, "::gt_sim::max_threads(%s)", bounds ? bounds : "");
}

/* Where item `i` of a list of parameters ends, less its default. */
static gt_pp_token *end_of_parameter(gt_pp_token_list items, uint32_t i)
{
    gt_pp_token *end = items.items[i + 1] - 1;
    for (gt_pp_token *at = items.items[i]; at < end; at = gt_pp_token_skip(at)) {
        gt_pp_token *close = gt_pp_token_closing_angle(at);
        if (close && close < end)
            at = close;
        else if (gt_pp_token_is(at, "="))
            return at;
    }
    return end;
}

static char *pointer_type(gt_arena *arena, const gt_declaration *kernel)
{
    gt_pp_token_list items =
        gt_list_items(arena, kernel->parameters + 1, kernel->parameters->partner);
    gt_strings parameters = {0};
    for (uint32_t i = 0; i + 1 < items.count; i++)
        gt_strings_add(arena, &parameters,
                       gt_pp_tokens_spell(arena, items.items[i], end_of_parameter(items, i)));
    return gt_format(arena, "void (*)(%s)", gt_strings_join(arena, parameters, ", "));
}

/* What the lambda must capture by reference, such as ", &a, &b": the parameters that are ones. */
static char *references(gt_arena *arena, const gt_declaration *kernel)
{
    gt_pp_token_list items =
        gt_list_items(arena, kernel->parameters + 1, kernel->parameters->partner);
    gt_strings captures = {0};
    for (uint32_t i = 0; i + 1 < items.count; i++) {
        gt_pp_token *end = end_of_parameter(items, i);
        gt_pp_token_list names = gt_declared_names(arena, items.items[i], end);
        const gt_pp_token *name = names.count == 1 ? names.items[0] : NULL;
        bool is_pack = name && gt_pp_token_is(name - 1, "...");
        if (name && gt_pp_token_among(name - 1 - is_pack, "& &&"))
            gt_strings_add(
                arena, &captures,
                gt_format(arena, ", &%s%s", gt_pp_token_text(arena, name), is_pack ? "..." : ""));
    }
    return gt_strings_join(arena, captures, "");
}

/* The template's parameters as arguments, up to the first without a name. */
static char *own_template_arguments(gt_arena *arena, const gt_declaration *kernel)
{
    gt_pp_token_list items =
        gt_list_items(arena, kernel->template_parameters + 1, kernel->specifiers - 1);
    gt_strings names = {0};
    for (uint32_t i = 0; i + 1 < items.count; i++) {
        const gt_pp_token *name = end_of_parameter(items, i) - 1;
        if (name <= items.items[i] || name->kind != GT_PP_WORD || gt_pp_token_is(name - 1, "::") ||
            gt_pp_token_among(name, "class typename int long"))
            break;
        gt_strings_add(arena, &names,
                       gt_format(arena, "%s%s", gt_pp_token_text(arena, name),
                                 gt_pp_token_is(name - 1, "...") ? "..." : ""));
    }
    return gt_strings_join(arena, names, ", ");
}

static bool is_template(const gt_declaration *kernel)
{
    return kernel->template_parameters && !gt_pp_token_is(kernel->template_parameters + 1, ">");
}

/* The kernel's type and address as template arguments, for use within its body. */
static const char *own_address(gt_arena *arena, const gt_declaration *kernel)
{
    const char *arguments =
        is_template(kernel) ? gt_format(arena, "<%s>", own_template_arguments(arena, kernel)) : "";
    return gt_format(arena, "%s, &%s%s%s", pointer_type(arena, kernel),
                     gt_scope_prefix(arena, kernel->parent), gt_pp_token_text(arena, kernel->name),
                     arguments);
}

/* A friend, a specialisation or one that is defined outside its namespace has no such address. */
static bool has_own_address(const gt_declaration *kernel)
{
    return !gt_pp_token_is(kernel->name - 1, "::") && !gt_declaration_says(kernel, "friend") &&
           (!kernel->template_parameters || is_template(kernel));
}

/* Declares the type under which the body's __shared__ variables are counted. */
static const char *announce_shared(gt_translation_unit *unit, const gt_declaration *kernel)
{
    if (!unit->asks_about_kernels || !has_own_address(kernel))
        return "struct gt_sim_tag {}; ";
    return gt_format(unit->arena,
                     "struct gt_sim_tag {}; (void)&::gt_sim::announce_shared<gt_sim_tag, %s>; ",
                     own_address(unit->arena, kernel));
}

static bool declares_shared(const gt_declaration *kernel)
{
    for (const gt_pp_token *at = kernel->body; at < kernel->last; at++) {
        if (gt_space_of(at) == GT_SHARED)
            return true;
    }
    return false;
}

/* cudaLaunchKernel and graphs are given only a kernel's address, so the runtime must be told its
 * parameters. A template can do that only from within, and only does where it may be needed. */
static const char *announce_instance(gt_translation_unit *unit, const gt_declaration *kernel)
{
    gt_arena *arena = unit->arena;
    if (!is_template(kernel) || !unit->launches_by_address || !has_own_address(kernel))
        return "";
    return gt_format(arena, "(void)&::gt_sim::Instance<%s, %s>::added; ",
                     own_address(arena, kernel), max_threads(arena, kernel));
}

static const char *announce_function(gt_translation_unit *unit, const gt_declaration *kernel)
{
    gt_arena *arena = unit->arena;
    bool in_class = kernel->parent && kernel->parent->kind == GT_DECLARES_CLASS;
    if (is_template(kernel) || in_class || gt_pp_token_is(kernel->name - 1, "::"))
        return "";
    return gt_unit_constructor(
        unit, gt_format(arena, "::gt_sim::add_function(static_cast<%s>(%s%s), %s);",
                        pointer_type(arena, kernel), gt_scope_prefix(arena, kernel->parent),
                        gt_pp_tokens_spell(arena, kernel->name, kernel->parameters),
                        max_threads(arena, kernel)));
}

/* Within the lambda these would name the lambda. Returns the declarations of what stands in. */
static const char *keep_function_names(gt_pp_token *body)
{
    bool any = false;
    for (gt_pp_token *at = body; at < body->partner; at++) {
        if (gt_pp_token_among(at, "__func__ __FUNCTION__"))
            at->replacement = "gt_sim_name";
        else if (gt_pp_token_is(at, "__PRETTY_FUNCTION__"))
            at->replacement = "gt_sim_signature";
        else
            continue;
        any = true;
    }
    return any ? "__attribute__((unused)) static const char *const gt_sim_name = __func__, *const "
                 "gt_sim_signature = __PRETTY_FUNCTION__; "
               : "";
}

static bool starts_lambda_or_class(const gt_pp_token *at)
{
    bool follows_operand = (at[-1].kind == GT_PP_WORD && !gt_pp_token_is(at - 1, "return")) ||
                           gt_pp_token_among(at - 1, ") ]");
    return gt_pp_token_among(at, "struct class union") ||
           (gt_pp_token_is(at, "[") && !follows_operand);
}

/* Has the body read the built-in variables from its loop's registers. It leaves them alone where a
 * name may mean something else, or where the loop's values would be out of reach. */
static void use_loop_variables(gt_arena *arena, const gt_declaration *kernel)
{
    static const char names[] = "threadIdx blockIdx blockDim";
    for (const gt_pp_token *at = kernel->parameters; at < kernel->last; at++) {
        bool is_unusual =
            gt_pp_token_among(at, names) && (at < kernel->body || !gt_pp_token_is(at + 1, ".") ||
                                             gt_pp_token_among(at - 1, ". -> ::"));
        if (is_unusual || (at > kernel->body && starts_lambda_or_class(at)))
            return;
    }
    for (gt_pp_token *at = kernel->body; at < kernel->last; at++) {
        if (gt_pp_token_among(at, names) && !at->replacement)
            at->replacement = gt_format(arena, "gt_sim_at.%s", gt_pp_token_text(arena, at));
    }
}

/* Compilers differ on where a lambda's attributes go. */
static const char *lambda_specifiers(const gt_translation_unit *unit)
{
    if (unit->inline_kernels)
        return unit->is_clang ? "__attribute__((always_inline)) mutable"
                              : "mutable __attribute__((always_inline))";
    return unit->is_clang ? "__attribute__((no_profile_instrument_function, "
                            "no_sanitize(\"kernel-address\", \"alignment\"))) mutable"
                          : "mutable __attribute__((no_profile_instrument_function, "
                            "no_sanitize_address, no_sanitize_undefined))";
}

/* The name of the parameter from `first` up to `end`, where there can be no doubt of it. */
static const gt_pp_token *plain_name(gt_pp_token *first, const gt_pp_token *end)
{
    const gt_pp_token *name = end - 1;
    while (name > first && gt_pp_token_is(name, "]"))
        name = name->partner - 1;
    if (name <= first || name->kind != GT_PP_WORD || gt_pp_token_is(name - 1, "::") ||
        gt_pp_token_among(name, "char short int long double unsigned signed const volatile "
                                "__restrict__ __restrict"))
        return NULL;
    for (const gt_pp_token *at = first; at < name; at++) {
        if (!gt_pp_token_among(at, "const volatile struct class enum union typename"))
            return name;
    }
    return NULL;
}

/* gcc takes every use of a captured variable to be on the line of the first, which would then count
 * as run. So the body becomes an inner lambda, to which the outer passes what it has captured. */
static void pass_parameters(gt_arena *arena, const gt_declaration *kernel)
{
    gt_pp_token_list items =
        gt_list_items(arena, kernel->parameters + 1, kernel->parameters->partner);
    gt_strings declared = {0}, passed = {0};
    for (uint32_t i = 0; i + 1 < items.count; i++) {
        const gt_pp_token *name = plain_name(items.items[i], end_of_parameter(items, i));
        if (!name)
            continue;
        const char *text = gt_pp_token_text(arena, name),
                   *pack = gt_pp_token_is(name - 1, "...") ? "..." : "";
        gt_strings_add(arena, &declared,
                       gt_format(arena,
                                 "__attribute__((unused)) ::gt_sim::Passed<decltype(%s)>%s %s",
                                 text, pack, text));
        gt_strings_add(arena, &passed, gt_format(arena, "%s%s", text, pack));
    }
    gt_pp_token_put_before(arena, kernel->body,
                           gt_format(arena, "{ [&](%s) ", gt_strings_join(arena, declared, ", ")));
    gt_pp_token_put_after(arena, kernel->body->partner,
                          gt_format(arena, "(%s); }", gt_strings_join(arena, passed, ", ")));
}

void gt_rewrite_kernel(gt_translation_unit *unit, const gt_declaration *kernel)
{
    gt_arena *arena = unit->arena;
    gt_pp_token *keyword = gt_pp_tokens_find(kernel->specifiers, kernel->body, "__global__");
    if (!keyword)
        return;
    if (unit->inline_kernels)
        use_loop_variables(arena, kernel);
    else
        pass_parameters(arena, kernel);
    /* `used` has a kernel that is never launched show in coverage. The runtime finds a kernel's
     * attributes from the function that calls it, so that must stay one function. */
    keyword->replacement = unit->is_clang
                               ? "__attribute__((used, noinline, no_profile_instrument_function))"
                               : "__attribute__((used, noipa, no_profile_instrument_function))";
    const char *place = gt_format(arena, "%s, %d", kernel->name->file->quoted, kernel->name->line);
    const char *refusal =
        attribute_arguments(arena, kernel, "__cluster_dims__")
            ? gt_format(arena, "::gt_sim_unsupported(\"thread block clusters\", %s); ", place)
            : "";
    bool shares = declares_shared(kernel);
    gt_pp_token_put_before(
        arena, kernel->body,
        gt_format(
            arena,
            "{ %s%s%s%sstatic const ::gt_sim_source_kernel gt_sim_this = {__func__, "
            "%s, %s, ::gt_sim::module_code, ::gt_sim::module_counted, "
            "::gt_sim::module_optimized, %s}; auto gt_sim_body = [=%s](__attribute__((unused)) "
            "const ::gt_sim::Place &gt_sim_at) %s ",
            refusal, shares ? announce_shared(unit, kernel) : "", announce_instance(unit, kernel),
            keep_function_names(kernel->body), place, max_threads(arena, kernel),
            shares ? "&::gt_sim::StaticShared<gt_sim_tag>::size" : "nullptr",
            references(arena, kernel), lambda_specifiers(unit)));
    gt_pp_token_put_after(
        arena, kernel->body->partner,
        gt_format(arena,
                  "; ::gt_sim_launch(&gt_sim_this, ::gt_sim::run_threads<decltype(gt_sim_body)>, "
                  "&gt_sim_body, sizeof gt_sim_body); }%s",
                  announce_function(unit, kernel)));
}
