/* A file that is being rewritten, and the passes that each rewrite one thing in it. */
#pragma once

#include "base/map.h"
#include "outline.h"

typedef struct {
    gt_arena *arena;
    gt_pp_tokens tokens;
    gt_declarations declarations;
    int names_made; /* numbers the names that the passes invent */
    gt_map dynamic_shared_names;
    gt_map variable_templates; /* of device variables, to the flags that they are announced with */

    gt_map device_variables; /* those that device code may change */
    gt_map searches;         /* for lookup.c */

    bool is_clang, checked;
    bool inline_kernels; /* force each kernel's body into its thread loop */
    /* What the user's own code holds, as against the system's headers. */
    bool has_volatile, launches_by_address, asks_about_kernels, kernels_use_new;
} gt_translation_unit;

/* k<<<config>>>(arguments) becomes a call that configures the launch and then a call of k. */
bool gt_rewrite_launches(gt_translation_unit *unit, gt_error *err);

/* A __global__ function's body becomes a lambda, which the function hands to the runtime. */
void gt_rewrite_kernel(gt_translation_unit *unit, const gt_declaration *kernel);

static inline bool gt_is_kernel(const gt_declaration *d)
{
    return d->kind == GT_DECLARES_FUNCTION && d->spaces & GT_GLOBAL && d->parameters && d->body;
}

/* The variables of the declaration around a __shared__ become references to the runtime's memory.
 * `scope` tells namespaces apart, and is NULL within a function. `kernel` is that function, if it
 * is one. */
bool gt_rewrite_shared(gt_translation_unit *unit, gt_pp_token *keyword, const char *scope,
                       const gt_declaration *kernel, gt_error *err);
/* __device__, __constant__ and __managed__ variables are announced to the runtime. */
void gt_rewrite_variables(gt_translation_unit *unit, const gt_declaration *declaration);
/* A template's instances are announced where the body of a host function names them. */
void gt_rewrite_variable_instances(gt_translation_unit *unit, gt_pp_token *body);

/* Within the body of a function that runs on the device: the C library, assembly and loops. */
void gt_rewrite_device_code(gt_translation_unit *unit, const gt_declaration *within,
                            gt_pp_token *body, bool is_constexpr);
/* Whether the name that starts a call means a function of the program's own. */
bool gt_calls_own_function(gt_translation_unit *unit, const gt_declaration *caller,
                           const gt_pp_token *call);
/* Replaces the `asm` statement at `keyword`. Returns its last token. */
gt_pp_token *gt_rewrite_ptx(gt_translation_unit *unit, gt_pp_token *keyword);
/* Keeps the lanes of a warp in step where they share data through volatile pointers. */
void gt_rewrite_lockstep(gt_translation_unit *unit, const gt_declaration *function);

/* checked.c: for --sim-checks. The last comes after all functions. */
void gt_note_device_variable(gt_translation_unit *unit, const gt_declaration *declaration);
void gt_rewrite_checked_function(gt_translation_unit *unit, const gt_declaration *function);
void gt_rewrite_checked_unit(gt_translation_unit *unit);

/* The name that the declaration with this `volatile` introduces, or NULL. */
const gt_pp_token *gt_volatile_name(const gt_pp_token *keyword);

/* Such as "::a::b::", for what is declared within `scope`, which may be NULL. */
char *gt_scope_prefix(gt_arena *arena, const gt_declaration *scope);
/* A function definition that runs `statements` before the program's own constructors. */
char *gt_unit_constructor(gt_translation_unit *unit, const char *statements);
