#include "races.h"

#include "uninit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DOUBTS = 64 };

typedef struct {
    gt_sim_region *region;
    size_t offset;
    uint64_t record, earlier;
    bool writes, earlier_wrote;
} race;

/* A plain read against an atomic. It is harmless as the test before an atomic of the thread's own,
 * and only the whole launch shows whether its site is one of those. */
struct gt_sim_suspicion {
    race first;
};

/* A write that is harmless if it leaves the bytes as they are. It has yet to be made. */
typedef struct {
    race race;
    uint32_t before;
} doubt;

static doubt doubts[MOST_DOUBTS];
static unsigned doubt_count;
static bool write_is_past;

static const char *use_of(uint64_t record, bool writes)
{
    return writes ? "write" : record & GT_SIM_ATOMIC ? "atomic operation" : "read";
}

static const char *hint_for(const race *r)
{
    bool same_block = gt_sim_block_of(r->record) == gt_sim_block_of(r->earlier);
    bool same_warp = gt_sim_rank_of(r->record) / 32 == gt_sim_rank_of(r->earlier) / 32;
    gt_sim_place at = gt_sim_site_place(gt_sim_site_of(r->record));
    bool same_line = at.line == gt_sim_site_place(gt_sim_site_of(r->earlier)).line;
    if (!same_block)
        return "nothing orders blocks within a launch: use atomics, write to a second buffer, or "
               "split the kernel";
    if (same_line)
        return "if threads update one value, use an atomic; otherwise read, __syncthreads(), and "
               "then write";
    return same_warp && r->region->is_shared
               ? "put __syncthreads() between the two, or __syncwarp() if just one warp takes "
                 "part: lanes do not run in step"
               : "put __syncthreads() between the two; between blocks, use a second buffer or "
                 "atomics";
}

static void report(const race *r)
{
    gt_sim_site *site = gt_sim_site_of(r->record), *other = gt_sim_site_of(r->earlier);
    gt_sim_place other_place = gt_sim_site_place(other);
    if (r->writes && !r->earlier_wrote)
        gt_sim_uninit_excuse(other);
    gt_sim_finding *finding =
        gt_sim_finding_open(r->region->is_shared ? GT_SIM_SHARED_RACE : GT_SIM_GLOBAL_RACE,
                            gt_sim_site_place(site), other_place);
    if (!finding)
        return;
    const char *earlier_use = use_of(r->earlier, r->earlier_wrote);
    gt_sim_finding_say(finding, "this %s races with another thread's %s, at offset %zu of %s",
                       use_of(r->record, r->writes), earlier_use, r->offset,
                       gt_sim_region_name(r->region).text);
    gt_sim_finding_say(
        finding, "in kernel '%s', %s", gt_sim_now.grid->kernel->name,
        gt_sim_full_name(gt_sim_block_of(r->record), gt_sim_rank_of(r->record)).text);
    char other_access[160];
    snprintf(other_access, sizeof other_access, "the other %s: %s,", earlier_use,
             gt_sim_full_name(gt_sim_block_of(r->earlier), gt_sim_rank_of(r->earlier)).text);
    gt_sim_finding_point(finding, other_access, other_place);
    gt_sim_finding_add_origin(finding, r->region);
    gt_sim_finding_close(finding, hint_for(r));
}

static uint32_t contents(const race *r)
{
    uint8_t bytes[4] = {0};
    const uint8_t *word = (const uint8_t *)r->region->start + r->offset / 4 * 4;
    for (unsigned i = 0; i < 4; i++)
        bytes[i] = r->record >> i & 1 ? word[i] : 0;
    uint32_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static void settle_first(unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        if (contents(&doubts[i].race) != doubts[i].before)
            report(&doubts[i].race);
    }
    doubt_count -= count;
    memmove(doubts, doubts + count, doubt_count * sizeof *doubts);
}

static void settle(void)
{
    settle_first(doubt_count);
}

static void judge_write(const race *r)
{
    unsigned bytes = r->record & GT_SIM_BYTES;
    if (write_is_past || (r->region->written[r->offset / 4] & bytes) != bytes) {
        report(r);
        return;
    }
    /* The writes of this statement may be still to come, so the newest doubts stay. */
    if (doubt_count == MOST_DOUBTS)
        settle_first(MOST_DOUBTS / 2);
    doubts[doubt_count++] = (doubt){*r, contents(r)};
    gt_sim_has_business = true;
}

static void suspect(gt_sim_site *reader, const race *r)
{
    if (!reader || reader->is_guard)
        return;
    if (!reader->suspicion) {
        reader->suspicion = gt_sim_alloc(sizeof *reader->suspicion);
        reader->suspicion->first = *r;
    }
}

static gt_sim_volatility volatility_of(uint64_t record)
{
    return record & GT_SIM_ATOMIC ? GT_SIM_WAITS : gt_sim_site_volatility(gt_sim_site_of(record));
}

/* Threads signal to each other through volatile variables, as they do through atomics. In shared
 * memory, unless one waits in a loop, it is rather the old way of counting on lanes to run in
 * step. */
static bool is_signal(const race *r)
{
    gt_sim_volatility a = volatility_of(r->record), b = volatility_of(r->earlier);
    return a && b && (!r->region->is_shared || a == GT_SIM_WAITS || b == GT_SIM_WAITS);
}

/* The access, as `record`, conflicts with `earlier` unless something orders them. */
static void judge(gt_sim_site *site, size_t offset, uint64_t record, gt_sim_use use,
                  uint64_t earlier, bool earlier_wrote)
{
    race r = {site->region, offset, record, earlier, use == GT_SIM_WRITE, earlier_wrote};
    if (gt_sim_is_before(earlier, gt_sim_sites_have_volatile()) || is_signal(&r))
        return;
    if (r.writes)
        judge_write(&r);
    else if (earlier_wrote)
        report(&r);
    else
        suspect(use == GT_SIM_READ ? site : gt_sim_site_of(earlier), &r);
}

/* A cell keeps the first of the reads that nothing orders. The others come before some later write
 * only if that thread ran in between, and as threads run in turns they then read after one. */
void gt_sim_races_see_word(gt_sim_site *site, size_t offset, unsigned bytes, gt_sim_use use)
{
    gt_sim_cell *cell = &site->cells[offset / 4];
    uint64_t floor = *site->floor, record = gt_sim_order.stamp | site->mark | bytes;
    if (use >= GT_SIM_ATOMIC_UPDATE)
        record |= GT_SIM_ATOMIC;
    if (cell->write & bytes && !gt_sim_is_plainly_before(cell->write, floor))
        judge(site, offset, record, use, cell->write, true);

    uint64_t *slot = use == GT_SIM_WRITE ? &cell->write : &cell->read, read = cell->read;
    if (!gt_sim_is_plainly_before(read, floor)) {
        bool are_alike = use != GT_SIM_WRITE && !((read ^ record) & GT_SIM_ATOMIC);
        if (!are_alike && read & bytes)
            judge(site, offset, record, use, read, false);
        if (use != GT_SIM_WRITE)
            return;
    }
    if (bytes != GT_SIM_BYTES && (*slot ^ record) >> GT_SIM_RANK_SHIFT == 0 &&
        !((*slot ^ record) & GT_SIM_ATOMIC))
        record |= *slot & GT_SIM_BYTES;
    *slot = record;
}

void gt_sim_races_see_past_write(gt_sim_site *site, size_t offset, size_t size)
{
    write_is_past = true;
    GT_SIM_EACH_WORD(at, bytes, offset, size) {
        uint64_t last = site->cells[at / 4].write;
        if ((last ^ gt_sim_order.stamp) >> GT_SIM_RANK_SHIFT || (last & bytes) != bytes)
            gt_sim_races_see_word(site, at, bytes, GT_SIM_WRITE);
    }
    write_is_past = false;
}

static void end_launch(void)
{
    for (gt_sim_site *site = gt_sim_used_sites; site; site = site->next_used) {
        if (site->suspicion && !site->is_guard)
            report(&site->suspicion->first);
        free(site->suspicion);
        site->suspicion = NULL;
    }
}

const gt_sim_checker gt_sim_race_checker = {.settle = settle, .end_launch = end_launch};
