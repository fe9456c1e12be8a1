/* The copies of tensors (TMA), and the instructions that change a tensor map. */
#include "../formats.h"
#include "../table.h"
#include "boxes.h"
#include "machine/announce.h"
#include "machine/faults.h"
#include "machine/memory.h"
#include "machine/registers.h"
#include "machine/watch.h"
#include "protocol/causes.h"
#include "transfers.h"

enum { MAP_ALIGNMENT = 64, SHARED_ALIGNMENT = 128, PIECE = 16 };
enum { MAP, NEAR, BARRIER, RANKS, COORDINATES }; /* sources; im2col's offsets follow */

typedef struct {
    gt_ptx_transfer_kind kind;
    unsigned rank;
    bool is_im2col;
} tensor_copy;

static _Noreturn void refuse(gt_ptx_warp *warp, unsigned lane, const char *why)
{
    gt_ptx_fault(warp, lane, cudaErrorIllegalInstruction, GT_CAUSE_CRASH,
                 "a tensor copy cannot run: %s", why);
}

static _Noreturn void lack(gt_ptx_warp *warp, unsigned lane, const char *what)
{
    gt_ptx_run_unsupported(warp, &(gt_ptx_instruction){.data = what}, 1U << lane);
    __builtin_unreachable();
}

static void announce_map(gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned lane,
                         const gt_sim_site *site, uint64_t address)
{
    gt_ptx_require_alignment(warp, lane, address, MAP_ALIGNMENT);
    if (!warp->block->checked)
        return;
    gt_sim_access access = {.by = gt_ptx_watched_lanes(warp, in, 1U << lane),
                            .size = GT_SIM_TENSOR_MAP_SIZE};
    access.by.site = site;
    gt_ptx_announce_range(warp, &access, address);
}

static gt_sim_tensor_map map_of(gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned lane)
{
    const tensor_copy *copy = in->data;
    uint64_t address = gt_ptx_source(warp, in, MAP)->u64[lane];
    gt_sim_tensor_map map;
    if (gt_ptx_is_shared(address))
        refuse(warp, lane, "its map must be in parameter, constant or global memory");
    announce_map(warp, in, lane, &copy->kind.barrier, address);
    gt_ptx_load(warp, lane, address, &map, sizeof map);
    const char *flaw = gt_sim_tensor_map_flaw(&map);
    if (flaw)
        refuse(warp, lane, flaw);
    if (map.rank != copy->rank)
        refuse(warp, lane, "the instruction and the tensor map have different ranks");
    if (map.is_im2col != copy->is_im2col)
        refuse(warp, lane, "only one of the instruction and the tensor map is for im2col");
    if (map.interleave)
        lack(warp, lane, "a copy of an interleaved tensor");
    if (map.swizzle && map.box[0] * gt_sim_tensor_element_size(&map) < (unsigned)PIECE
                                                                           << map.swizzle)
        lack(warp, lane, "a tensor copy whose rows are shorter than their swizzle");
    return map;
}

static gt_ptx_box_place place_of(gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned lane,
                                 const gt_sim_tensor_map *map)
{
    gt_ptx_box_place place = {0};
    for (unsigned axis = 0; axis < map->rank; axis++) {
        place.start[axis] = gt_ptx_source(warp, in, COORDINATES + axis)->s32[lane];
        if (place.start[axis] < 0 && ((const tensor_copy *)in->data)->kind.is_outward)
            refuse(warp, lane, "a store cannot start at a negative coordinate");
    }
    if ((uint32_t)place.start[0] * gt_sim_tensor_element_size(map) % PIECE)
        refuse(warp, lane, "its first coordinate must be a multiple of 16 bytes");
    for (unsigned first = COORDINATES + map->rank, i = first; i < in->source_count; i++)
        place.offsets[i - first] = (uint16_t)gt_ptx_source(warp, in, i)->u32[lane];
    return place;
}

static gt_ptx_type type_of(const gt_sim_tensor_map *map)
{
    static const gt_ptx_type types[GT_SIM_TENSOR_TYPE_COUNT] = {
#define X(constant, size, in_ptx, type) GT_PTX_##type,
        GT_SIM_TENSOR_TYPES(X)
#undef X
    };
    return types[map->type];
}

static void start_copy(gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned lane)
{
    gt_sim_tensor_map map = map_of(warp, in, lane);
    gt_ptx_box_place place = place_of(warp, in, lane, &map);
    uint64_t rows = gt_ptx_box_rows(&map);
    uint64_t size = rows * map.box[0] * gt_sim_tensor_element_size(&map);
    if (size > GT_SIM_MAX_SHARED)
        refuse(warp, lane, "the tensor map's box is larger than shared memory");
    if (((const tensor_copy *)in->data)->kind.reduces && gt_ptx_bits(type_of(&map)) < 32 &&
        !gt_ptx_is_float(type_of(&map)))
        refuse(warp, lane, "integers of under 32 bits cannot be reduced");
    gt_ptx_transfer_start(warp, in, lane,
                          &(gt_ptx_transfer){
                              .near = gt_ptx_source(warp, in, NEAR)->u64[lane],
                              .size = (uint32_t)size,
                              .alignment = SHARED_ALIGNMENT,
                              .swizzle = PIECE << map.swizzle,
                              .filler = map.fills_with_nan ? GT_PTX_OUT_OF_BOUNDS_NAN : 0,
                              .rounds_to_tf32 = map.type >= GT_SIM_TENSOR_TFLOAT32,
                              .type = type_of(&map),
                              .map = &map,
                              .place = &place,
                              .span_count = (unsigned)rows,
                              .barrier = gt_ptx_source(warp, in, BARRIER)->u64[lane],
                              .ranks = gt_ptx_source(warp, in, RANKS)->u32[lane],
                          });
}

static void run_copy(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    GT_PTX_EACH_LANE(lane, gt_ptx_transfer_lanes(warp, in, mask))
        start_copy(warp, in, lane);
}

static void take_vector(gt_ptx_lowering *l, const gt_ptx_term *term, unsigned count,
                        const char *what)
{
    gt_ptx_term all = gt_ptx_elements(l, term);
    if (all.count != count)
        gt_ptx_malformed(l, "has %u %s, and needs %u", all.count, what, count);
    for (unsigned i = 0; i < count; i++)
        gt_ptx_take(l, gt_ptx_value(l, &all.items[i], GT_PTX_B32));
}

static unsigned rank_of(const gt_ptx_lowering *l)
{
    unsigned rank = 1;
    while (rank < GT_SIM_MAX_TENSOR_RANK && !gt_ptx_has(l, (char[]){(char)('0' + rank), 'd', 0}))
        rank++;
    return rank;
}

static void expand_copy(gt_ptx_lowering *l)
{
    tensor_copy *copy = GT_PTX_NEW(l->b->pool, tensor_copy, 1);
    bool is_load = l->is.space == GT_PTX_SHARED, has_offsets = gt_ptx_has(l, "im2col");
    *copy = (tensor_copy){*gt_ptx_transfer_kind_of(l, !is_load), rank_of(l),
                          has_offsets || gt_ptx_has(l, "im2col_no_offs")};
    unsigned count =
        2U + is_load + has_offsets + copy->kind.multicasts + gt_ptx_has(l, "L2::cache_hint");
    gt_ptx_expect_operands(l, count, count);
    const gt_ptx_term *terms = l->statement->operands, *tensor = &terms[is_load];
    if (tensor->kind != GT_PTX_ADDRESS || tensor->count != 2 || is_load != copy->kind.signals)
        gt_ptx_malformed(l, "needs a tensor such as [map, {x, y}], and a direction that fits it");
    if (copy->is_im2col && copy->rank < 3)
        gt_ptx_malformed(l, "needs at least 3 dimensions for im2col");
    gt_ptx_take_address(l, &(gt_ptx_term){GT_PTX_ADDRESS, .count = 1, .items = tensor->items},
                        GT_PTX_GENERIC);
    gt_ptx_take_address(l, &terms[!is_load], GT_PTX_SHARED);
    if (is_load)
        gt_ptx_take_address(l, &terms[2], GT_PTX_SHARED);
    else
        gt_ptx_take(l, DWORD(0));
    gt_ptx_take(l, copy->kind.multicasts ? gt_ptx_value(l, &terms[3 + has_offsets], GT_PTX_U16)
                                         : WORD(0));
    take_vector(l, &tensor->items[1], copy->rank, "coordinates");
    if (has_offsets)
        take_vector(l, &terms[3], copy->rank - 2, "offsets");
    gt_ptx_emit_taken(l, GT_PTX_OP_GENERAL, run_copy, 0)->data = copy;
}

static void expand_prefetch(gt_ptx_lowering *l)
{
    gt_ptx_expect_operands(l, 1, 3);
}

/* The sources are the map, the axis and the value, and the variant is the field. */
static void run_replace(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    GT_PTX_EACH_LANE(lane, mask) {
        uint64_t address = gt_ptx_source(warp, in, MAP)->u64[lane];
        announce_map(warp, in, lane, &in->site, address);
        void *map = gt_ptx_host_address(warp, lane, address, GT_SIM_TENSOR_MAP_SIZE);
        gt_sim_tensor_map_replace(map, in->variant, (unsigned)in->sources[1]->value,
                                  gt_ptx_get(warp, in->sources[2], lane));
    }
}

static void expand_replace(gt_ptx_lowering *l)
{
    unsigned field = l->is.variant;
    bool has_axis = field >= GT_SIM_TENSOR_BOX && field <= GT_SIM_TENSOR_STEP;
    const gt_ptx_term *terms = l->statement->operands;
    gt_ptx_expect_operands(l, 2U + has_axis, 2U + has_axis);
    gt_ptx_take_address(l, terms, l->is.space);
    gt_ptx_take(l, WORD(has_axis ? gt_ptx_immediate(l, &terms[1], "dimension", 0,
                                                    GT_SIM_MAX_TENSOR_RANK - 1)
                                 : 0));
    gt_ptx_take(l, gt_ptx_value(l, &terms[1 + has_axis], l->is.type));
    gt_ptx_emit_taken(l, GT_PTX_OP_GENERAL, run_replace, 0)->site.kind = GT_SIM_STORE;
}

/* The warp makes one copy. Its `data` is the site of the load. */
static void run_publish(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    unsigned lane = gt_ptx_first_lane(mask);
    uint64_t to = gt_ptx_source(warp, in, 0)->u64[lane],
             from = gt_ptx_source(warp, in, 1)->u64[lane];
    announce_map(warp, in, lane, in->data, from);
    announce_map(warp, in, lane, &in->site, to);
    memcpy(gt_ptx_global_address(warp, lane, to, GT_SIM_TENSOR_MAP_SIZE, MAP_ALIGNMENT),
           gt_ptx_shared_address(warp, lane, from, GT_SIM_TENSOR_MAP_SIZE, MAP_ALIGNMENT),
           GT_SIM_TENSOR_MAP_SIZE);
    if (warp->block->checked) {
        gt_sim_lanes lanes = gt_ptx_watched_lanes(warp, in, mask);
        gt_sim_emit_warp_barrier(&lanes);
    }
}

static void expand_publish(gt_ptx_lowering *l)
{
    const gt_ptx_term *terms = l->statement->operands;
    gt_ptx_expect_operands(l, 3, 3);
    gt_ptx_immediate(l, &terms[2], "size", GT_SIM_TENSOR_MAP_SIZE, GT_SIM_TENSOR_MAP_SIZE);
    gt_ptx_take_address(l, &terms[0], GT_PTX_GLOBAL);
    gt_ptx_take_address(l, &terms[1], GT_PTX_SHARED);
    gt_ptx_take(l, WORD(GT_PTX_ALL_LANES));
    gt_sim_site *reads = GT_PTX_NEW(l->b->pool, gt_sim_site, 1);
    *reads = (gt_sim_site){l->b->location, .kind = GT_SIM_LOAD};
    gt_ptx_instruction *in = gt_ptx_emit_taken(l, GT_PTX_OP_COLLECTIVE, run_publish, 0);
    in->data = reads;
    in->site.kind = GT_SIM_STORE;
}

#define TENSOR "async bulk tensor 1d|2d|3d|4d|5d "
#define HINT " L2::cache_hint?"
#define TO_GLOBAL "global shared::cta tile|im2col_no_offs? bulk_group" HINT

const gt_ptx_form gt_ptx_tensor_forms[] = {
    {"cp",
     TENSOR "shared::cta|shared::cluster global tile|im2col? " GT_PTX_SIGNALS
            " multicast::cluster?" HINT,
     .expand = expand_copy},
    {"cp", TENSOR TO_GLOBAL, .expand = expand_copy},
    {"cp", "reduce " TENSOR GT_PTX_REDUCTIONS " " TO_GLOBAL, .expand = expand_copy},
    {"cp", TENSOR "prefetch L2 global tile|im2col?" HINT, .expand = expand_prefetch},
    {"tensormap",
     "replace tile #global_address|rank|box_dim|global_dim|global_stride|element_stride|elemtype|"
     "interleave_layout|swizzle_mode|fill_mode global|shared|shared::cta? b1024 b32|b64",
     .expand = expand_replace},
    {"tensormap",
     "cp_fenceproxy global shared::cta tensormap::generic release " GT_PTX_SCOPES " sync aligned",
     .expand = expand_publish},
    {0},
};
