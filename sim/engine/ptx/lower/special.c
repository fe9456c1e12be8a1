#include "special.h"

#include "machine/registers.h"

/* A read takes a microsecond, so that a kernel which waits for the clock is soon done. */
enum { CYCLES_PER_READ = 2000, CYCLES_PER_NANOSECOND = 2 };

/* Writes all 32 lanes. */
typedef void reader(gt_ptx_warp *warp, unsigned variant, uint64_t *values);

typedef struct {
    const char *name;
    reader *read; /* NULL for a constant, which is `variant` */
    unsigned traits;
    bool has_axes; /* the axis is then the variant */
    unsigned variant;
} special;

static void fill(uint64_t *values, uint64_t value)
{
    for (unsigned lane = 0; lane < GT_PTX_LANES; lane++)
        values[lane] = value;
}

static unsigned along(dim3 size, unsigned axis)
{
    return axis == 0 ? size.x : axis == 1 ? size.y : size.z;
}

static void read_thread(gt_ptx_warp *warp, unsigned axis, uint64_t *values)
{
    dim3 size = warp->block->run->grid->threads;
    unsigned rank = warp->number * GT_PTX_LANES;
    dim3 at = {rank % size.x, rank / size.x % size.y, rank / size.x / size.y};
    for (unsigned lane = 0; lane < GT_PTX_LANES; lane++) {
        values[lane] = along(at, axis);
        if (++at.x == size.x) {
            at.x = 0;
            at.z += ++at.y == size.y;
            at.y %= size.y;
        }
    }
}

static void read_block_size(gt_ptx_warp *warp, unsigned axis, uint64_t *values)
{
    fill(values, along(warp->block->run->grid->threads, axis));
}

static void read_grid_size(gt_ptx_warp *warp, unsigned axis, uint64_t *values)
{
    fill(values, along(warp->block->run->grid->blocks, axis));
}

static void read_block(gt_ptx_warp *warp, unsigned axis, uint64_t *values)
{
    fill(values, warp->block->index[axis]);
}

static void read_cluster(gt_ptx_warp *warp, unsigned axis, uint64_t *values)
{
    fill(values, warp->block->index[axis] / along(warp->block->run->cluster, axis));
}

static void read_cluster_count(gt_ptx_warp *warp, unsigned axis, uint64_t *values)
{
    fill(values, along(warp->block->run->clusters, axis));
}

static void read_block_in_cluster(gt_ptx_warp *warp, unsigned axis, uint64_t *values)
{
    fill(values, warp->block->index[axis] % along(warp->block->run->cluster, axis));
}

static void read_cluster_size(gt_ptx_warp *warp, unsigned axis, uint64_t *values)
{
    fill(values, along(warp->block->run->cluster, axis));
}

enum { RANK, RANKS, IS_EXPLICIT };

static void read_rank(gt_ptx_warp *warp, unsigned which, uint64_t *values)
{
    const gt_ptx_run *run = warp->block->run;
    fill(values, (unsigned[]){warp->block->rank, run->cluster.x * run->cluster.y * run->cluster.z,
                              run->grid->cluster.x != 0}[which]);
}

enum { LANE, EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL };

static void read_lane(gt_ptx_warp *warp, unsigned relation, uint64_t *values)
{
    (void)warp;
    for (uint32_t lane = 0; lane < GT_PTX_LANES; lane++) {
        uint32_t own = 1U << lane, below = own - 1;
        values[lane] =
            (uint32_t[]){lane, own, below, below | own, ~(below | own), ~below}[relation];
    }
}

enum {
    WARP,
    PROCESSOR,
    LAUNCH,
    DYNAMIC_SHARED,
    ALL_SHARED,
    DEVICE_GRAPH, /* of which there are none */
    CYCLES,
    NANOSECONDS,
    HIGH_CYCLES,
    HIGH_NANOSECONDS
};

static void read_state(gt_ptx_warp *warp, unsigned which, uint64_t *values)
{
    gt_ptx_block *block = warp->block;
    const gt_ptx_run *run = block->run;
    uint64_t cycles = block->worker->clock += which >= CYCLES ? CYCLES_PER_READ : 0;
    fill(values, (uint64_t[]){warp->number, block->number % GT_SIM_PROCESSORS, run->serial,
                              run->grid->shared, run->grid->shared + run->program->static_shared, 0,
                              cycles, cycles / CYCLES_PER_NANOSECOND, cycles >> 32,
                              cycles / CYCLES_PER_NANOSECOND >> 32}[which]);
}

#define OF_THREAD (GT_PTX_PURE | GT_PTX_PER_THREAD)
#define OF_BLOCK (GT_PTX_PURE | GT_PTX_PER_BLOCK)

static const special specials[] = {
    {"%tid", read_thread, OF_THREAD, .has_axes = true},
    {"%ntid", read_block_size, GT_PTX_PURE, .has_axes = true},
    {"%ctaid", read_block, OF_BLOCK, .has_axes = true},
    {"%nctaid", read_grid_size, GT_PTX_PURE, .has_axes = true},
    {"%laneid", read_lane, OF_THREAD, .variant = LANE},
    {"%lanemask_eq", read_lane, OF_THREAD, .variant = EQUAL},
    {"%lanemask_lt", read_lane, OF_THREAD, .variant = LESS},
    {"%lanemask_le", read_lane, OF_THREAD, .variant = LESS_OR_EQUAL},
    {"%lanemask_gt", read_lane, OF_THREAD, .variant = GREATER},
    {"%lanemask_ge", read_lane, OF_THREAD, .variant = GREATER_OR_EQUAL},
    {"%warpid", read_state, OF_THREAD, .variant = WARP},
    {"%nwarpid", .variant = GT_SIM_PROCESSOR_THREADS / GT_SIM_WARP_SIZE},
    {"%smid", read_state, OF_BLOCK, .variant = PROCESSOR},
    {"%nsmid", .variant = GT_SIM_PROCESSORS},
    {"%gridid", read_state, GT_PTX_PURE, .variant = LAUNCH},
    {"%dynamic_smem_size", read_state, GT_PTX_PURE, .variant = DYNAMIC_SHARED},
    {"%total_smem_size", read_state, GT_PTX_PURE, .variant = ALL_SHARED},
    {"%clock", read_state, .variant = CYCLES},
    {"%clock64", read_state, .variant = CYCLES},
    {"%globaltimer", read_state, .variant = NANOSECONDS},
    {"%globaltimer_lo", read_state, .variant = NANOSECONDS},
    {"%clock_hi", read_state, .variant = HIGH_CYCLES},
    {"%globaltimer_hi", read_state, .variant = HIGH_NANOSECONDS},
    {"%aggr_smem_size", read_state, GT_PTX_PURE, .variant = ALL_SHARED},
    {"%current_graph_exec", read_state, GT_PTX_PURE, .variant = DEVICE_GRAPH},
    {"%clusterid", read_cluster, OF_BLOCK, .has_axes = true},
    {"%nclusterid", read_cluster_count, GT_PTX_PURE, .has_axes = true},
    {"%cluster_ctaid", read_block_in_cluster, OF_BLOCK, .has_axes = true},
    {"%cluster_nctaid", read_cluster_size, GT_PTX_PURE, .has_axes = true},
    {"%cluster_ctarank", read_rank, OF_BLOCK, .variant = RANK},
    {"%cluster_nctarank", read_rank, GT_PTX_PURE, .variant = RANKS},
    {"%is_explicit_cluster", read_rank, GT_PTX_PURE, .variant = IS_EXPLICIT},
};

static void run_special(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    uint64_t values[GT_PTX_LANES];
    ((const special *)in->data)->read(warp, in->variant, values);
    GT_PTX_EACH_LANE(lane, mask)
        gt_ptx_set(warp, in->results[0], lane, values[lane]);
}

static gt_ptx_register *emit(gt_ptx_lowering *l, const special *row, unsigned variant)
{
    if (!row->read)
        return gt_ptx_word(l->b, row->variant);
    gt_ptx_register *value =
        gt_ptx_new_register(l->b, row->read == read_state ? GT_PTX_DWORD : GT_PTX_WORD);
    gt_ptx_instruction *in = gt_ptx_emit_small(l, run_special, value, NULL);
    in->data = row;
    in->traits = row->traits;
    in->variant = variant;
    if (row->read == read_block)
        in->operation = GT_PTX_OP_BLOCK_INDEX;
    if (!row->traits)
        gt_ptx_emit_poll(l, gt_ptx_word(l->b, 0));
    if (row->read == read_rank && variant == IS_EXPLICIT)
        return GT_PTX_DO(l->b, GT_PTX_OP_EQ32, value, gt_ptx_word(l->b, 1));
    return value;
}

gt_ptx_register *gt_ptx_special_register(gt_ptx_lowering *l, const gt_ptx_term *term)
{
    const char *axis = term->selector;
    bool has_axis = axis && *axis >= 'x' && *axis <= 'z' && !axis[1];
    for (const special *row = specials; row < specials + sizeof specials / sizeof *specials;
         row++) {
        if (strcmp(row->name, term->name) == 0 && (row->has_axes ? has_axis : !axis))
            return emit(l, row, has_axis ? (unsigned)(*axis - 'x') : row->variant);
    }
    static const char *const lacking[] = {"%envreg", "%pm", "%reserved"};
    for (size_t i = 0; i < sizeof lacking / sizeof *lacking; i++) {
        if (strncmp(term->name, lacking[i], strlen(lacking[i])) == 0)
            gt_ptx_lacking(l, "the special register %s", term->name);
    }
    return NULL;
}

gt_ptx_register *gt_ptx_lane_number(gt_ptx_lowering *l)
{
    return gt_ptx_special_register(l, &(gt_ptx_term){GT_PTX_NAME, .name = "%laneid"});
}
