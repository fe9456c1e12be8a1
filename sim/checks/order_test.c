/* The race checker against a reference model, which has a full vector clock for each thread and
 * compares each access with all earlier ones. A random program is free of races up to its last
 * step, which may have one. */
#include "lanes.h"
#include "script.h"
#include "testing/unit.h"

#include <string.h>

enum {
    BLOCK_THREADS = SCRIPT_WARPS * GT_SIM_WARP_SIZE,
    THREADS = SCRIPT_BLOCKS * BLOCK_THREADS,
    MOST_STEPS = 48,
    FLAGS = 2,
    FLAGS_AT = 4096,
    PROGRAMS = 400,
};

typedef struct {
    unsigned char of[THREADS]; /* the steps of each thread, up to this one, are known */
} vector_clock;

typedef struct {
    script_step steps[MOST_STEPS + 2];
    int count;
    vector_clock threads[THREADS], released[FLAGS];
    vector_clock arrived[SCRIPT_BLOCKS], completed[SCRIPT_BLOCKS];
} model;

static void join(vector_clock *to, const vector_clock *from)
{
    for (int i = 0; i < THREADS; i++)
        to->of[i] = from->of[i] > to->of[i] ? from->of[i] : to->of[i];
}

static unsigned thread_of(const script_step *step, unsigned lane)
{
    return step->block * BLOCK_THREADS + step->warp * GT_SIM_WARP_SIZE + lane;
}

static bool overlap(const script_step *a, unsigned a_lane, const script_step *b, unsigned b_lane)
{
    int from_a = a->at + (int)a_lane * a->stride, from_b = b->at + (int)b_lane * b->stride;
    return a->shared == b->shared && (!a->shared || a->block == b->block) &&
           from_a < from_b + (int)b->size && from_b < from_a + (int)a->size;
}

/* Whether the last step races with step `index`, which may be itself. */
static bool races_with(const model *m, int index)
{
    const script_step *step = &m->steps[m->count], *earlier = &m->steps[index];
    if (earlier->op > ATOMIC || earlier->order || (earlier->op == step->op && step->op != STORE))
        return false;
    GT_SIM_EACH_LANE(lane, step->lanes) {
        GT_SIM_EACH_LANE(other, earlier->lanes) {
            unsigned self = thread_of(step, lane), thread = thread_of(earlier, other);
            if (self != thread && m->threads[self].of[thread] <= index &&
                overlap(step, lane, earlier, other))
                return true;
        }
    }
    return false;
}

/* A bit for each kind of step that the last one races with. */
static unsigned races_of_last(const model *m)
{
    unsigned kinds = 0;
    for (int i = 0; i <= m->count && m->steps[m->count].op <= ATOMIC && !m->steps[m->count].order;
         i++)
        kinds |= (unsigned)races_with(m, i) << m->steps[i].op;
    return kinds;
}

static void give(model *m, unsigned thread, vector_clock *to)
{
    m->threads[thread].of[thread] = (unsigned char)m->count;
    join(to, &m->threads[thread]);
}

static void meet(model *m, unsigned first, unsigned count, uint32_t lanes)
{
    vector_clock all = {{0}};
    for (unsigned i = first; i < first + count; i++) {
        if (lanes >> i % GT_SIM_WARP_SIZE & 1)
            give(m, i, &all);
    }
    for (unsigned i = first; i < first + count; i++) {
        if (lanes >> i % GT_SIM_WARP_SIZE & 1)
            m->threads[i] = all;
    }
}

static void accept_last(model *m)
{
    const script_step *step = &m->steps[m->count];
    vector_clock *flag = step->order ? &m->released[(step->at - FLAGS_AT) / 4] : NULL;
    if (step->op == GRID_BARRIER)
        meet(m, 0, THREADS, ALL);
    if (step->op == BARRIER)
        meet(m, step->block * BLOCK_THREADS, BLOCK_THREADS, ALL);
    if (step->op == WARP_BARRIER)
        meet(m, thread_of(step, 0), GT_SIM_WARP_SIZE, step->lanes);
    if (step->op == PHASE_END) {
        m->completed[step->block] = m->arrived[step->block];
        m->arrived[step->block] = (vector_clock){{0}};
    }
    if (flag && step->op == STORE)
        *flag = (vector_clock){{0}};
    GT_SIM_EACH_LANE(lane, step->lanes) {
        unsigned thread = thread_of(step, lane);
        if (step->op == WAIT)
            join(&m->threads[thread], &m->completed[step->block]);
        if (step->op == ARRIVE)
            give(m, thread, &m->arrived[step->block]);
        if (step->order == GT_SIM_ACQUIRE || step->order == GT_SIM_ACQ_REL)
            join(&m->threads[thread], flag);
        if (step->order == GT_SIM_RELEASE || step->order == GT_SIM_ACQ_REL)
            give(m, thread, flag);
    }
    m->count++;
}

static script_step random_lanes(void)
{
    static const uint32_t masks[] = {ALL, ALL, 1, 1, 2, 3, 0xFFFF, 0xFFFF0000, 0x55555555};
    return (script_step){.block = gt_test_random(3) ? 0 : gt_test_random(SCRIPT_BLOCKS),
                         .warp = gt_test_random(SCRIPT_WARPS),
                         .lanes = masks[gt_test_random(sizeof masks / sizeof *masks)]};
}

static script_step random_access(script_op first, unsigned kinds)
{
    script_step step = random_lanes();
    step.op = first + gt_test_random(kinds);
    step.shared = gt_test_random(2);
    step.size = gt_test_random(3) ? 4 : 1U << gt_test_random(5);
    step.at = (int)(gt_test_random(3) * (gt_test_random(2) ? 128 : step.size));
    step.stride = (int)(step.size * (gt_test_random(2) ? 1 : gt_test_random(3)));
    step.drops_value = true;
    step.flags = step.op == ATOMIC ? GT_SIM_SITE_RESULT_UNUSED | GT_SIM_SITE_OVERWRITES : 0;
    return step;
}

static script_step random_barrier(void)
{
    script_step step = random_lanes();
    step.op = !gt_test_random(12) ? GRID_BARRIER : gt_test_random(2) ? BARRIER : WARP_BARRIER;
    step.lanes = ALL;
    return step;
}

static script_step random_partial_order(void)
{
    enum { MBARRIER = 64 };
    static const script_step kinds[] = {
        {.op = WARP_BARRIER},
        {ARRIVE, .at = MBARRIER},
        {PHASE_END, .at = MBARRIER},
        {WAIT, .at = MBARRIER},
        {STORE, .order = GT_SIM_RELEASE},
        {STORE, .order = GT_SIM_RELAXED},
        {LOAD, .order = GT_SIM_ACQUIRE},
        {LOAD, .order = GT_SIM_RELAXED},
        {ATOMIC, .order = GT_SIM_ACQ_REL},
    };
    script_step step = random_lanes(), kind = kinds[gt_test_random(sizeof kinds / sizeof *kinds)];
    step.op = kind.op;
    step.order = kind.order;
    step.at = kind.at;
    if (step.order) {
        step.lanes &= -step.lanes;
        step.at = FLAGS_AT + 4 * (int)gt_test_random(FLAGS);
    }
    return step;
}

/* Returns what its last step races with. */
static unsigned generate(model *m, script_op first, unsigned kinds, bool has_partial_orders)
{
    memset(m, 0, sizeof *m);
    for (int length = 1 + (int)gt_test_random(MOST_STEPS); m->count < length;) {
        m->steps[m->count] = gt_test_random(2)                         ? random_access(first, kinds)
                             : has_partial_orders && gt_test_random(6) ? random_partial_order()
                                                                       : random_barrier();
        if (!races_of_last(m))
            accept_last(m);
    }
    m->steps[m->count] = random_access(first, kinds);
    return races_of_last(m);
}

/* `certain` is the kinds of earlier step with which no race may be missed. */
static void compare(script_op first, unsigned kinds, bool has_partial_orders, unsigned certain)
{
    static model m;
    int racy = 0, found = 0;
    for (int i = 0; i < PROGRAMS; i++) {
        unsigned races = generate(&m, first, kinds, has_partial_orders);
        const char *summary = script_run(m.steps, (script_options){.is_final = i % 2})->summary;
        ck_assert_msg(races || !*summary, "program %d has no race, but got: %s", i, summary);
        ck_assert_msg(!(races & certain) || *summary, "the race of program %d was missed", i);
        racy += races != 0;
        found += *summary != '\0';
    }
    ck_assert_int_gt(racy, PROGRAMS / 10);
    ck_assert_int_lt(racy, PROGRAMS * 4 / 5);
    ck_assert_int_ge(found, racy * 9 / 10);
}

GT_TEST(with_whole_barriers_it_is_exact)
{
    compare(LOAD, 2, false, 1 << LOAD | 1 << STORE);
}

GT_TEST(with_partial_orders_it_is_sound_and_misses_no_store)
{
    compare(LOAD, 2, true, 1 << STORE);
}

GT_TEST(with_atomics_it_is_sound)
{
    compare(LOAD, 3, true, 0);
}
