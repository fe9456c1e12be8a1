#include "spaces.h"

#include "base/text.h"
#include "complaint.h"

#include <string.h>

static bool is(const gt_token *token, const char *text)
{
    return gt_token_is(*token, text);
}

/* The first token of a name such as `a::B<T>::~B`. */
static const gt_token *start_of_name(const gt_token *name)
{
    name -= is(name - 1, "~");
    while (is(name - 1, ":") && is(name - 2, ":")) {
        const gt_token *scope = name - 3,
                       *open = is(scope, ">") ? gt_spot_opening_angle(scope) : NULL;
        scope = open ? open - 1 : scope;
        if (scope->kind != GT_TOKEN_WORD)
            return name - 2;
        name = scope;
    }
    return name;
}

static void add_spaces(const gt_complaint *c, gt_spot name, bool with_host)
{
    if (with_host && !gt_spot_declares(name.token, "__host__"))
        gt_complaint_insert(c, gt_spot_beside(name, start_of_name(name.token)), "__host__ ");
    if (!gt_spot_declares(name.token, "__device__"))
        gt_complaint_insert(c, gt_spot_beside(name, start_of_name(name.token)), "__device__ ");
}

static bool is_only_for_device(gt_spot name)
{
    return gt_spot_declares(name.token, "__device__") && !gt_spot_declares(name.token, "__host__");
}

/* nvcc gives a function all the spaces that its declarations name. One that names none takes those
 * of the first. */
static void unite_spaces(const gt_complaint *c)
{
    gt_spot later = gt_complaint_name(c, c->error);
    bool is_overload = strstr(c->error->message, " cannot overload ");
    for (const gt_remark *note = c->error + 1; later.token && note < c->end; note++) {
        if (!gt_text_equal(note->message, "member declaration nearly matches") &&
            !gt_text_ends_with(note->message, "target attributes do not match") &&
            !(is_overload && gt_text_starts_with(note->message, "previous de")))
            continue;
        gt_spot first = gt_complaint_name(c, note);
        if (!first.token)
            continue;
        if (gt_spot_declares(first.token, "__global__")) {
            if (!gt_spot_declares(later.token, "__global__"))
                gt_complaint_insert(c, gt_spot_beside(later, start_of_name(later.token)),
                                    "__global__ ");
            continue;
        }
        bool with_host =
            is_overload || !is_only_for_device(first) || gt_spot_declares(later.token, "__host__");
        add_spaces(c, first, with_host);
        add_spaces(c, later, with_host);
    }
}

/* Lets both sides call the functions that clang has passed over for their space. */
static bool widen_callees(const gt_complaint *c, bool only_constexpr)
{
    bool any = false;
    for (const gt_remark *note = c->error + 1; note < c->end; note++) {
        gt_spot name = gt_text_matches("candidate *: call to __* function from *", note->message)
                           ? gt_complaint_name(c, note)
                           : (gt_spot){0};
        if (name.token && (!only_constexpr || gt_spot_declares(name.token, "constexpr"))) {
            add_spaces(c, name, true);
            any = true;
        }
    }
    return any;
}

static bool is_unevaluated(const gt_token *token)
{
    while (token && (token = gt_spot_enclosing(token, "(", ")"))) {
        const gt_token *word = token - 1;
        if (is(word, "decltype") || is(word, "sizeof") || is(word, "noexcept") ||
            is(word, "typeof") || is(word, "__typeof__"))
            return true;
    }
    return false;
}

/* A function with __device__ in its declaration. */
typedef struct {
    gt_spot keyword;
    const gt_token *end; /* of the declaration */
} caller;

static caller caller_at(const gt_complaint *c, gt_location at)
{
    gt_spot spot = gt_drafts_find(c->drafts, at);
    for (const gt_token *body = spot.token; body && (body = gt_spot_enclosing(body, "{", "}"));) {
        const gt_token *keyword = gt_spot_declaration(body), *end = body;
        /* A constructor's initialisers come after what looks like a label. */
        if (is(keyword - 1, ":") && is(keyword - 2, ")"))
            keyword = gt_spot_declaration(end = keyword - 2);
        while (keyword < end && !is(keyword, "__device__"))
            keyword++;
        if (keyword < end)
            return (caller){gt_spot_beside(spot, keyword), end};
    }
    return (caller){0};
}

/* The attribute is spelt out, to tell it from the user's own __host__. */
static void widen_caller(const gt_complaint *c)
{
    caller function = caller_at(c, c->error->at);
    if (function.end && !gt_spot_declares(function.end, "host"))
        gt_complaint_insert(c, function.keyword, "__attribute__((host)) ");
}

static bool is_widened(caller function)
{
    return function.end && gt_spot_declares(function.end, "host");
}

/* The '{' of the kernel that `token` is in, or NULL. */
static const gt_token *enclosing_kernel(const gt_token *token)
{
    while (token && (token = gt_spot_enclosing(token, "{", "}")) &&
           !gt_spot_declares(token, "__global__"))
        continue;
    return token;
}

/* nvcc does not look into kernels on the host's side, where what they call may not be declared. */
static bool empty_kernel(const gt_complaint *c)
{
    for (const gt_remark *remark = c->end; remark-- > c->error;) {
        if (remark > c->error && !gt_text_starts_with(remark->message, "in instantiation of "))
            continue;
        gt_spot spot = gt_drafts_find(c->drafts, remark->at);
        const gt_token *open = enclosing_kernel(spot.token), *close = open;
        for (int depth = 1; close && close->kind && depth;) {
            close++;
            depth += is(close, "{") - is(close, "}");
        }
        if (!close || !close->kind || is(open + 1, GT_SPACES_DISCARD))
            continue;
        gt_drafts_edit(c->drafts, spot.draft, (gt_edit){open->text + 1, 0, GT_SPACES_DISCARD "("});
        gt_complaint_insert(c, gt_spot_beside(spot, close), ")");
        return true;
    }
    return false;
}

typedef enum { NO_CROSSING, FROM_HOST, FROM_DEVICE, FROM_KERNEL, FROM_BOTH } crossing;

static crossing crossing_in(const char *message)
{
    static const struct {
        const char *pattern;
        crossing kind;
    } forms[] = {
        {"reference to __* in __host__ __device__ function", FROM_BOTH},
        {"candidate *: call to __device__ function from __host__ function", FROM_HOST},
        {"candidate *: call to __host__ function from __device__ function", FROM_DEVICE},
        {"candidate *: call to __host__ function from __global__ function", FROM_KERNEL},
        {"reference to __host__ * in __device__ function", FROM_DEVICE},
        {"reference to __host__ * in __global__ function", FROM_KERNEL},
    };
    for (size_t i = 0; i < GT_COUNT(forms); i++) {
        if (gt_text_matches(forms[i].pattern, message))
            return forms[i].kind;
    }
    return NO_CROSSING;
}

static bool is_on_other_side(crossing kind, gt_spaces_rules rules)
{
    return kind && kind != FROM_BOTH && (kind == FROM_HOST) == rules.is_device_side;
}

static crossing crossing_of(const gt_diagnostic *error, const char *toolkit)
{
    crossing kind = NO_CROSSING;
    GT_EACH(const gt_remark, remark, error->remarks) {
        bool is_declaration = gt_text_starts_with(remark->message, "candidate ") ||
                              gt_text_ends_with(remark->message, " declared here");
        if (is_declaration && remark->at.file && gt_text_starts_with(remark->at.file, toolkit))
            return NO_CROSSING;
        kind = kind ? kind : crossing_in(remark->message);
    }
    return kind;
}

static bool is_mismatch(const gt_diagnostic *error)
{
    GT_EACH(const gt_remark, remark, error->remarks) {
        if (strstr(remark->message, " cannot overload __") ||
            gt_text_ends_with(remark->message, "target attributes do not match") ||
            gt_text_equal(remark->message, "member declaration nearly matches"))
            return true;
    }
    return false;
}

/* Until declarations agree, clang takes one function for two, and sees crossings that are none. */
static bool any_mismatch(gt_diagnostics errors)
{
    GT_EACH(const gt_diagnostic, error, errors) {
        if (is_mismatch(error))
            return true;
    }
    return false;
}

gt_crossings gt_spaces_crossings(gt_drafts *drafts, gt_diagnostics errors, gt_spaces_rules rules)
{
    gt_crossings found = {0};
    if (any_mismatch(errors))
        return found;
    GT_EACH(const gt_diagnostic, error, errors) {
        crossing kind = crossing_of(error, rules.toolkit);
        gt_complaint c = gt_complaint_of(drafts, error);
        if (!kind || is_unevaluated(c.spot.token))
            continue;
        found.once_widened |=
            kind == FROM_BOTH && rules.is_device_side && is_widened(caller_at(&c, c.error->at));
        found.on_this_side |= kind != FROM_BOTH && !is_on_other_side(kind, rules);
    }
    return found;
}

/* clang generates every function that is not inline, and nvcc only what kernels use. */
static void generate_only_if_used(const gt_complaint *c)
{
    for (const gt_remark *remark = c->error; remark < c->end; remark++) {
        bool is_call = remark == c->error || gt_text_starts_with(remark->message, "called by ");
        caller function = is_call ? caller_at(c, remark->at) : (caller){0};
        bool is_lambda = function.end && is(function.keyword.token - 1, "]");
        if (function.end && !is_lambda && !is_widened(function) &&
            !gt_spot_declares(function.end, "inline"))
            gt_complaint_insert(c, function.keyword, "inline ");
    }
}

/* Code of the other side is not generated, and may not even be what that side sees: many projects
 * define their keywords only where __CUDA_ARCH__ is. */
static void mend_crossing(const gt_complaint *c, crossing kind, gt_spaces_rules rules)
{
    if (is_on_other_side(kind, rules))
        widen_callees(c, false);
    else if (rules.relaxes_constexpr && widen_callees(c, true))
        return;
    else if (kind == FROM_DEVICE)
        widen_caller(c);
    else if (kind == FROM_BOTH && rules.is_device_side && !rules.is_relocatable)
        generate_only_if_used(c);
}

bool gt_spaces_mend(gt_drafts *drafts, gt_diagnostics errors, gt_spaces_rules rules)
{
    bool is_in_doubt = any_mismatch(errors), is_one_sided = false;
    GT_EACH(const gt_diagnostic, error, errors) {
        gt_complaint c = gt_complaint_of(drafts, error);
        crossing kind = is_in_doubt ? NO_CROSSING : crossing_of(error, rules.toolkit);
        if (is_mismatch(error))
            unite_spaces(&c);
        else if (!rules.is_device_side && empty_kernel(&c))
            continue;
        else if (kind)
            mend_crossing(&c, kind, rules);
        is_one_sided |= kind != NO_CROSSING;
    }
    return is_one_sided;
}
