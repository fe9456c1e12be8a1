#include "compile.h"

#include "accumulators.h"
#include "addressing.h"
#include "core/report.h"
#include "encode.h"
#include "flags.h"
#include "flow.h"
#include "link/link.h"
#include "lower/symbols.h"
#include "simplify.h"
#include "slots.h"
#include "statements.h"
#include "taints.h"

/* Returns how many functions could be called through a pointer, or 0 if none is. */
static size_t lower_all(gt_ptx_linkage_state *whole)
{
    gt_ptx_program *program = whole->builder.program;
    bool calls_by_address = false;
    size_t taken = 0;
    for (size_t i = 0; i < program->routine_count; i++) {
        gt_ptx_lower_routine(whole, program->routines[i]);
        calls_by_address |= program->routines[i]->calls_by_address;
        size_t count;
        gt_ptx_function *const *addressed = gt_ptx_link_addressed(&count);
        for (; calls_by_address && taken < count; taken++) {
            gt_ptx_routine *routine = gt_ptx_routine_of(whole, addressed[taken]);
            routine->is_address_taken = true;
            gt_ptx_map_set(&program->addressed, &program->pool,
                           gt_ptx_number_key(addressed[taken]->symbol->address), routine);
        }
    }
    return calls_by_address ? taken + 1 : 0;
}

typedef struct {
    gt_ptx_routine *routine;
    size_t next_callee;
} visit;

/* Adds `root` to `ordered`, after all that it calls. A routine counts as recurring while it is on
 * the path, and so does whatever reaches one that does. */
static size_t order_from(gt_ptx_routine *root, visit *path, gt_ptx_routine **ordered, size_t count)
{
    size_t depth = 0;
    for (gt_ptx_routine *next = root; next || depth;) {
        if (next && !next->is_ordered) {
            next->is_ordered = next->may_recur = true;
            path[depth++] = (visit){next, 0};
        }
        next = NULL;
        if (!depth)
            break;
        visit *top = &path[depth - 1];
        if (top->next_callee < top->routine->callee_count) {
            next = top->routine->callees[top->next_callee++];
            continue;
        }
        bool may_recur = top->routine->calls_by_address;
        for (size_t i = 0; i < top->routine->callee_count; i++)
            /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): no callee is NULL */
            may_recur |= top->routine->callees[i]->may_recur;
        top->routine->may_recur = may_recur;
        ordered[count++] = path[--depth].routine;
    }
    return count;
}

/* Earlier code runs first, so a callee that lies before its caller returns before the lanes that
 * did not call it go on. The kernel comes last. */
static void order_routines(gt_ptx_program *program)
{
    gt_ptx_routine **ordered = GT_PTX_NEW(&program->pool, gt_ptx_routine *, program->routine_count);
    visit *path = GT_PTX_NEW(&program->pool, visit, program->routine_count);
    size_t count = 0;
    for (size_t i = 1; i < program->routine_count; i++) {
        if (program->routines[i]->is_address_taken)
            count = order_from(program->routines[i], path, ordered, count);
    }
    program->routine_count = order_from(program->routines[0], path, ordered, count);
    program->routines = ordered;
    for (size_t i = 0; i < program->routine_count; i++)
        program->has_stack |= ordered[i]->may_recur;
}

static void simplify(gt_ptx_builder *b, gt_ptx_routine *routine)
{
    gt_ptx_lay_out(b, routine);
    gt_ptx_simplify(b, routine);
    gt_ptx_fold_addresses(b, routine);
    gt_ptx_simplify(b, routine);
    gt_ptx_remove_dead_code(b, routine);
    if (b->program->is_checked)
        gt_ptx_find_flags(b, routine);
    /* Triton's compiler uses some sums early, and leaves it to the assembler to wait for them. */
    if (b->program->is_checked && b->program->is_async &&
        !gt_ptx_option(routine->function->symbol->module, "triton"))
        gt_ptx_guard_accumulators(b, routine);
}

static void finish(gt_ptx_builder *b, gt_ptx_routine *routine, gt_ptx_routine *prologue)
{
    if (b->program->taint_source_count || b->program->follows_all)
        gt_ptx_remove_dead_code(b, routine);
    gt_ptx_hoist(b, routine, prologue);
    gt_ptx_combine(b, routine);
    gt_ptx_assign_slots(b, routine);
}

static void start_program(gt_ptx_linkage_state *whole, gt_ptx_program *program)
{
    *whole = (gt_ptx_linkage_state){.builder = {program, .pool = &program->pool},
                                    .shared_end = GT_PTX_FIRST_SHARED};
    program->local_size = GT_PTX_FIRST_LOCAL;
    whole->dynamic_shared = gt_ptx_new_register(&whole->builder, GT_PTX_DWORD);
    *whole->dynamic_shared = *gt_ptx_constant(&whole->builder, GT_PTX_DWORD, 0);
}

gt_ptx_error gt_ptx_check(gt_ptx_function *function)
{
    gt_ptx_program program = {0};
    gt_ptx_linkage_state whole;
    start_program(&whole, &program);
    gt_ptx_lower_routine(&whole, gt_ptx_routine_of(&whole, function));
    gt_ptx_pool_close(&program.pool);
    return whole.error;
}

gt_ptx_compiled gt_ptx_compile(gt_ptx_function *kernel, bool follows_all)
{
    /* The module owns every program of its kernels, also one that has been replaced. */
    gt_ptx_program *program = GT_PTX_NEW(&kernel->symbol->module->pool, gt_ptx_program, 1);
    gt_ptx_linkage_state whole;
    gt_ptx_builder *b = &whole.builder;
    program->is_checked = gt_ptx_option(kernel->symbol->module, "checked");
    program->follows_all = follows_all;
    start_program(&whole, program);
    gt_ptx_routine_of(&whole, kernel);
    size_t addressed_count = lower_all(&whole);
    gt_ptx_place_dynamic_shared(&whole);
    order_routines(program);

    gt_ptx_routine *prologue = GT_PTX_NEW(b->pool, gt_ptx_routine, 1);
    for (size_t i = 0; i < program->routine_count; i++)
        simplify(b, program->routines[i]);
    if (program->is_checked)
        gt_ptx_add_taints(b);
    for (size_t i = 0; i < program->routine_count; i++)
        finish(b, program->routines[i], prologue);
    gt_ptx_encode(b, prologue);
    return (gt_ptx_compiled){
        .program = program,
        .error = whole.error,
        .location = gt_ptx_location_of(&whole, kernel,
                                       kernel->body ? kernel->body->start : (gt_ptx_place){0}),
        .addressed_count = addressed_count,
        .module_count = whole.lacks_symbols ? gt_ptx_link_module_count() : 0,
    };
}

bool gt_ptx_is_stale(const gt_ptx_compiled *compiled)
{
    size_t addressed;
    gt_ptx_link_addressed(&addressed);
    return (compiled->addressed_count && compiled->addressed_count != addressed + 1) ||
           (compiled->module_count && compiled->module_count != gt_ptx_link_module_count());
}
