#include "clock.h"

#include "core/report.h"
#include "lanes.h"

#include <stdlib.h>

/* A thread's key is its block's number, its warp's and its lane's, with 5 bits for each of the last
 * two. A leaf is a warp, and its parent is always a block. Above that, levels that would have one
 * child are left out. */
enum { BITS = 5, FAN = 1 << BITS, BLOCK_SHIFT = BITS };

struct gt_sim_clock {
    unsigned references;
    unsigned shift;  /* of the bits of a key that choose among its entries */
    uint32_t in_use; /* those of the entries that are valid */
    uint64_t prefix; /* the bits above those */
    uint64_t floor;  /* a time for all threads of a block or warp */
    union {
        gt_sim_clock *children[FAN];
        uint64_t times[FAN];
    };
};

static gt_sim_clock *make_node(unsigned shift, uint64_t key, uint64_t floor)
{
    gt_sim_clock *node = gt_sim_realloc(NULL, sizeof *node);
    node->references = 1;
    node->shift = shift;
    node->in_use = 0;
    node->prefix = key >> shift >> BITS;
    node->floor = floor;
    return node;
}

static gt_sim_clock *retain(gt_sim_clock *node)
{
    if (node)
        node->references++;
    return node;
}

static void release(gt_sim_clock *node)
{
    if (!node || --node->references)
        return;
    GT_SIM_EACH_LANE(i, node->shift ? node->in_use : 0)
        release(node->children[i]);
    free(node);
}

static uint64_t first_key(const gt_sim_clock *node)
{
    return node->prefix << node->shift << BITS;
}

static unsigned index_of(const gt_sim_clock *node, uint64_t key)
{
    return key >> node->shift & (FAN - 1);
}

static bool covers(const gt_sim_clock *node, uint64_t key)
{
    return key >> node->shift >> BITS == node->prefix;
}

static gt_sim_clock *child_at(const gt_sim_clock *node, unsigned i)
{
    return node->in_use >> i & 1 ? node->children[i] : NULL;
}

static uint64_t time_at(const gt_sim_clock *leaf, unsigned i)
{
    return leaf->in_use >> i & 1 ? leaf->times[i] : 0;
}

/* Takes over the reference to `child`. */
static void put_child(gt_sim_clock *node, gt_sim_clock *child)
{
    unsigned i = index_of(node, first_key(child));
    node->children[i] = child;
    node->in_use |= 1U << i;
}

static uint64_t later(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

gt_sim_clock *gt_sim_clock_make(const gt_sim_clock_seed *seed)
{
    uint64_t key = ((uint64_t)seed->block << BITS | seed->warp) << BITS;
    gt_sim_clock *warp = make_node(0, key, seed->warp_time);
    warp->in_use = seed->lanes;
    GT_SIM_EACH_LANE(lane, seed->lanes)
        warp->times[lane] = seed->lane_time;
    gt_sim_clock *block = make_node(BLOCK_SHIFT, key, seed->block_time);
    put_child(block, warp);
    return block;
}

static gt_sim_clock *join(gt_sim_clock *a, gt_sim_clock *b);

/* The result is one of the two wherever it can be, which is what keeps later joins cheap. */
static gt_sim_clock *join_alike(gt_sim_clock *a, gt_sim_clock *b)
{
    gt_sim_clock *node = make_node(a->shift, first_key(a), later(a->floor, b->floor));
    node->in_use = a->in_use | b->in_use;
    bool is_a = node->floor == a->floor, is_b = node->floor == b->floor;
    GT_SIM_EACH_LANE(i, node->in_use) {
        if (node->shift) {
            node->children[i] = join(child_at(a, i), child_at(b, i));
            is_a &= node->children[i] == child_at(a, i);
            is_b &= node->children[i] == child_at(b, i);
        } else {
            node->times[i] = later(time_at(a, i), time_at(b, i));
            is_a &= node->times[i] == time_at(a, i);
            is_b &= node->times[i] == time_at(b, i);
        }
    }
    if (!is_a && !is_b)
        return node;
    release(node);
    return retain(is_a ? a : b);
}

static gt_sim_clock *join_below(gt_sim_clock *above, gt_sim_clock *below)
{
    unsigned changed = index_of(above, first_key(below));
    gt_sim_clock *child = join(child_at(above, changed), below);
    if (child == child_at(above, changed)) {
        release(child);
        return retain(above);
    }
    gt_sim_clock *node = make_node(above->shift, first_key(above), above->floor);
    node->in_use = above->in_use & ~(1U << changed);
    GT_SIM_EACH_LANE(i, node->in_use)
        node->children[i] = retain(above->children[i]);
    put_child(node, child);
    return node;
}

static gt_sim_clock *join_apart(gt_sim_clock *a, gt_sim_clock *b)
{
    unsigned highest = 63 - (unsigned)__builtin_clzll(first_key(a) ^ first_key(b));
    gt_sim_clock *node = make_node(highest / BITS * BITS, first_key(a), 0);
    put_child(node, retain(a));
    put_child(node, retain(b));
    return node;
}

/* Returns a new reference. */
static gt_sim_clock *join(gt_sim_clock *a, gt_sim_clock *b)
{
    if (!a || !b || a == b)
        return retain(a ? a : b);
    gt_sim_clock *high = a->shift >= b->shift ? a : b, *low = high == a ? b : a;
    if (!covers(high, first_key(low)))
        return join_apart(a, b);
    return a->shift == b->shift ? join_alike(a, b) : join_below(high, low);
}

void gt_sim_clock_join(gt_sim_clock **to, gt_sim_clock *from)
{
    if (!from || *to == from)
        return;
    gt_sim_clock *joined = join(*to, from);
    release(*to);
    *to = joined;
}

void gt_sim_clock_assign(gt_sim_clock **to, gt_sim_clock *from)
{
    retain(from);
    release(*to);
    *to = from;
}

uint64_t gt_sim_clock_get(const gt_sim_clock *clock, uint32_t block, unsigned warp, uint32_t lanes)
{
    uint64_t key = ((uint64_t)block << BITS | warp) << BITS, time = 0;
    for (; clock && covers(clock, key); clock = child_at(clock, index_of(clock, key))) {
        time = later(time, clock->floor);
        if (clock->shift)
            continue;
        GT_SIM_EACH_LANE(lane, lanes & clock->in_use)
            time = later(time, clock->times[lane]);
        break;
    }
    return time;
}
