#include "transfers.h"

#include "../atomics.h"
#include "machine/announce.h"
#include "machine/faults.h"
#include "machine/flights.h"
#include "machine/memory.h"
#include "machine/registers.h"
#include "mbarriers.h"
#include "protocol/causes.h"
#include "swizzle.h"

enum { PIECE = 16 }; /* bytes that a swizzle keeps together */

typedef struct {
    gt_ptx_flight flight;
    gt_ptx_transfer of;
    gt_ptx_mbarrier barrier;
    bool has_read, is_undefined;
    char *bytes; /* on their way; they follow the spans */
    gt_ptx_span spans[];
} bulk_copy;

gt_ptx_transfer_kind *gt_ptx_transfer_kind_of(gt_ptx_lowering *l, bool is_outward)
{
    gt_ptx_transfer_kind *kind = GT_PTX_NEW(l->b->pool, gt_ptx_transfer_kind, 1);
    *kind = (gt_ptx_transfer_kind){
        .reads = gt_ptx_async_site(l->b->location, GT_SIM_LOAD),
        .writes = gt_ptx_async_site(l->b->location, GT_SIM_STORE),
        .barrier = {l->b->location, .kind = GT_SIM_LOAD},
        .is_outward = is_outward,
        .signals = gt_ptx_has(l, GT_PTX_SIGNALS),
        .multicasts = gt_ptx_has(l, "multicast::cluster"),
        .reduces = gt_ptx_has(l, "reduce") || strcmp(l->is.form->name, "red") == 0,
    };
    kind->reads.flags |= GT_SIM_SITE_ASYNC_PROXY;
    if (kind->reduces) {
        kind->writes.kind = GT_SIM_ATOMIC;
        kind->writes.order = GT_SIM_RELAXED;
        kind->writes.flags |= GT_SIM_SITE_RESULT_UNUSED;
    }
    l->b->program->is_async = true;
    return kind;
}

static const gt_ptx_transfer_kind *kind_of(const bulk_copy *c)
{
    return c->flight.instruction->data;
}

static char *in_host(const bulk_copy *c, uint64_t address, size_t size)
{
    return gt_ptx_host_address(c->flight.warp, gt_ptx_first_lane(c->flight.by.mask), address, size);
}

/* Returns whether all that it reads is unwritten. */
static bool announce_end(const bulk_copy *c, bool is_target, gt_sim_async_stage stage)
{
    const gt_ptx_transfer_kind *kind = kind_of(c);
    bool is_near = kind->is_outward != is_target;
    const gt_ptx_span near = {c->of.near, .size = c->of.size}, *spans = is_near ? &near : c->spans;
    unsigned count = !is_near ? c->of.span_count : c->of.values ? 0 : 1, unwritten = 0;
    gt_sim_access access = {.by = c->flight.by, .stage = stage};
    access.by.site = is_target ? &kind->writes : &kind->reads;
    access.undefined = is_target && c->is_undefined ? access.by.mask : 0;
    for (unsigned i = 0; i < count && access.by.block; i++) {
        access.size = spans[i].size;
        unwritten += gt_ptx_announce_range(c->flight.warp, &access, spans[i].address) != 0;
    }
    return unwritten && unwritten == count;
}

static void move_near_end(const bulk_copy *c, bool is_target)
{
    uint32_t start = (uint32_t)c->of.near;
    char *near = in_host(c, c->of.near, c->of.size);
    for (uint32_t at = 0; at < c->of.size; at += PIECE) {
        char *piece = near + (gt_ptx_swizzle(start + at, c->of.swizzle, 0) - start);
        memcpy(is_target ? piece : c->bytes + at, is_target ? c->bytes + at : piece, PIECE);
    }
}

static void round_to_tf32(char *bytes, uint32_t size)
{
    for (uint32_t word, at = 0; at < size; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        if ((word & INT32_MAX) < 0x7f800000)
            word = (word + 0xfff + (word >> 13 & 1)) & 0xffffe000;
        memcpy(bytes + at, &word, sizeof word);
    }
}

static void gather(const bulk_copy *c)
{
    uint32_t filled = 0;
    for (unsigned i = 0; i <= c->of.span_count; i++) {
        gt_ptx_span span = i < c->of.span_count ? c->spans[i] : (gt_ptx_span){.offset = c->of.size};
        for (; filled < span.offset; filled++)
            c->bytes[filled] = (char)(c->of.filler >> filled % 2 * 8);
        if (span.size)
            memcpy(c->bytes + filled, in_host(c, span.address, span.size), span.size);
        filled += span.size;
    }
    if (c->of.rounds_to_tf32)
        round_to_tf32(c->bytes, c->of.size);
}

static void scatter(const bulk_copy *c)
{
    for (const gt_ptx_span *span = c->spans; span < c->spans + c->of.span_count; span++) {
        if (kind_of(c)->reduces)
            gt_ptx_reduce_array(c->flight.warp, c->of.type, c->flight.instruction->variant,
                                span->address, c->bytes + span->offset, span->size);
        else
            memcpy(in_host(c, span->address, span->size), c->bytes + span->offset, span->size);
    }
}

static void read_source(gt_ptx_flight *flight)
{
    bulk_copy *c = (bulk_copy *)flight;
    if (c->has_read)
        return;
    c->has_read = true;
    announce_end(c, false, GT_SIM_COMPLETED);
    if (kind_of(c)->is_outward)
        move_near_end(c, false);
    else
        gather(c);
}

static void land(gt_ptx_flight *flight, uint32_t lanes)
{
    const bulk_copy *c = (bulk_copy *)flight;
    (void)lanes;
    if (flight->by.block && !flight->warp->block->alive && !c->has_read && !kind_of(c)->signals)
        gt_sim_emit_bad_value(&flight->by, GT_SIM_ABANDONED_SOURCE,
                              "the block exits while this copy may still read its shared memory");
    read_source(flight);
    announce_end(c, true, GT_SIM_COMPLETED);
    if (kind_of(c)->is_outward)
        scatter(c);
    else
        move_near_end(c, true);
    if (c->barrier.state)
        gt_ptx_mbarrier_count_bytes(c->barrier, &flight->by, c->of.size);
}

static void require_far_end(gt_ptx_warp *warp, unsigned lane, const bulk_copy *c)
{
    bool is_shared = kind_of(c)->is_outward && kind_of(c)->signals;
    /* The rows of a tensor start wherever its bounds cut them. */
    unsigned alignment = c->of.alignment <= PIECE ? c->of.alignment : 1;
    for (const gt_ptx_span *span = c->spans; span < c->spans + c->of.span_count; span++)
        (is_shared ? gt_ptx_shared_address : gt_ptx_global_address)(warp, lane, span->address,
                                                                    span->size, alignment);
}

static bulk_copy *open_copy(gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned lane,
                            const gt_ptx_transfer *t)
{
    const gt_ptx_transfer_kind *kind = in->data;
    size_t size = sizeof(bulk_copy) + t->span_count * sizeof *t->spans + t->size;
    gt_ptx_mbarrier barrier = {0};
    if (kind->signals)
        barrier = gt_ptx_mbarrier_use(warp, lane, &kind->barrier, t->barrier);
    bulk_copy *c =
        kind->signals
            ? gt_ptx_flight_to_barrier(warp, in, 1U << lane, barrier.owner, barrier.state, size)
            : gt_ptx_flight_in_group(warp, in, 1U << lane, GT_PTX_BULK_COPIES, size);
    c->flight.land = land;
    c->flight.read = read_source;
    c->of = *t;
    c->barrier = barrier;
    c->has_read = t->values != NULL;
    c->bytes = (char *)&c->spans[t->span_count];
    if (t->map)
        c->of.span_count = gt_ptx_box_spans(t->map, t->place, c->spans);
    else
        memcpy(c->spans, t->spans, t->span_count * sizeof *t->spans);
    if (t->values)
        memcpy(c->bytes, t->values, t->size);
    return c;
}

static void start_one(gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned lane,
                      const gt_ptx_transfer *t)
{
    if (t->size > warp->shared_size)
        gt_ptx_fault(warp, lane, cudaErrorIllegalAddress, GT_CAUSE_ILLEGAL_ADDRESS,
                     "a bulk copy of %u bytes is larger than the block's shared memory", t->size);
    bulk_copy *c = open_copy(warp, in, lane, t);
    c->is_undefined = announce_end(c, false, GT_SIM_ISSUED);
    announce_end(c, true, GT_SIM_ISSUED);
    if (!t->values)
        gt_ptx_shared_address(warp, lane, t->near, t->size, t->alignment);
    require_far_end(warp, lane, c);
}

uint32_t gt_ptx_transfer_lanes(const gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    const gt_ptx_transfer_kind *kind = in->data;
    if (kind->signals || kind->reduces)
        return mask;
    unsigned first = gt_ptx_first_lane(mask);
    uint32_t distinct = 1U << first;
    GT_PTX_EACH_LANE(lane, mask) {
        for (unsigned i = 0; i < in->source_count; i++) {
            if (gt_ptx_get(warp, in->sources[i], lane) != gt_ptx_get(warp, in->sources[i], first))
                distinct |= 1U << lane;
        }
    }
    return distinct;
}

void gt_ptx_transfer_start(gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned lane,
                           const gt_ptx_transfer *transfer)
{
    if (!transfer->size)
        return;
    if (!((const gt_ptx_transfer_kind *)in->data)->multicasts) {
        start_one(warp, in, lane, transfer);
        return;
    }
    GT_PTX_EACH_LANE(rank, transfer->ranks & UINT16_MAX) {
        gt_ptx_transfer one = *transfer;
        one.near = gt_ptx_map_to_rank(warp, lane, one.near, rank);
        one.barrier = gt_ptx_map_to_rank(warp, lane, one.barrier, rank);
        start_one(warp, in, lane, &one);
    }
}
