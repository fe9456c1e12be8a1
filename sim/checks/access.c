#include "access.h"

#include "gputest/check_calls.h"
#include "hooks.h"
#include "host_access.h"
#include "races.h"
#include "shared.h"
#include "source/stacks.h"
#include "trial.h"
#include "uninit.h"

#include <string.h>

/* After a call that is given a frame: a tail call would free that first. */
#define KEEP_FRAME __asm__ volatile("")
#define HOT __attribute__((always_inline)) static inline

enum {
    LARGEST_VECTOR = 16,
    /* The compilers leave at least this much after a variable. */
    VARIABLE_GAP = 32,
};

static gt_sim_access last_stray;
static uintptr_t atomic_address; /* of the operation that is under way */

struct gt_sim_accesses gt_sim_accesses;

static bool aim(gt_sim_site *site, gt_sim_access *access);

/* Records an access to whole words if nothing about it needs a second look. A write that `is_past`
 * may have been announced after all, and then keeps that site. */
HOT bool see_plainly(gt_sim_site *site, size_t offset, size_t size, gt_sim_use use, bool is_past)
{
    gt_sim_cell *cells = &site->cells[offset / 4];
    uint8_t *written = &site->written[offset / 4];
    uint64_t floor = *site->floor, record = gt_sim_order.stamp | site->mark | GT_SIM_BYTES;
    if (offset % 4)
        return false;
    for (size_t i = 0; i < size / 4; i++) {
        gt_sim_cell cell = cells[i];
        if (!gt_sim_is_plainly_before(cell.write, floor) ||
            (use == GT_SIM_READ && written[i] != GT_SIM_BYTES))
            return false;
        if (gt_sim_is_plainly_before(cell.read, floor)) {
            if (use == GT_SIM_READ)
                cells[i].read = record;
        } else if (use == GT_SIM_WRITE || cell.read & GT_SIM_ATOMIC) {
            return false;
        }
    }
    for (size_t i = 0; use == GT_SIM_WRITE && i < size / 4; i++) {
        if (!is_past || (cells[i].write ^ record) >> GT_SIM_RANK_SHIFT)
            cells[i].write = record;
        written[i] = GT_SIM_BYTES;
    }
    return true;
}

static void see_changed(const gt_sim_recent_load *load)
{
    gt_sim_site *site = load->site;
    uintptr_t address = (uintptr_t)load->address;
    size_t offset = address - site->start;
    if (load->size == 4 && site->cells && offset < site->size &&
        see_plainly(site, offset, 4, GT_SIM_WRITE, true))
        return;
    if (!aim(site, &(gt_sim_access){address, load->size, GT_SIM_WRITE, site, NULL}))
        return;
    gt_sim_races_see_past_write(site, address - site->start, load->size);
    gt_sim_uninit_mark(site->region, address - site->start, load->size, true);
}

HOT bool has_changed(const gt_sim_recent_load *load)
{
    if (__builtin_expect(load->size == 4, 1))
        return memcmp(load->value, load->address, 4) != 0;
    unsigned difference = 0;
    for (size_t i = 0; i < load->size && i < sizeof load->value; i++)
        difference |= load->value[i] ^ load->address[i];
    return difference;
}

HOT void watch(gt_sim_site *site, uintptr_t address, size_t size)
{
    gt_sim_recent_load *load =
        &gt_sim_accesses.loads[gt_sim_accesses.load_count++ % GT_SIM_RECENT_LOADS];
    load->site = site;
    load->address = (const unsigned char *)address;
    load->size = size;
    memcpy(load->value, load->address, size < sizeof load->value ? size : sizeof load->value);
}

/* The load that `watch` would now push out, if its bytes have changed. */
HOT const gt_sim_recent_load *changed_oldest(void)
{
    size_t count = gt_sim_accesses.load_count;
    const gt_sim_recent_load *load = &gt_sim_accesses.loads[count % GT_SIM_RECENT_LOADS];
    return count >= GT_SIM_RECENT_LOADS && has_changed(load) ? load : NULL;
}

void gt_sim_access_settle(void)
{
    if (gt_sim_trial_is_running)
        gt_sim_trial_end();
    for (size_t i = 0; i < gt_sim_accesses.load_count && i < GT_SIM_RECENT_LOADS; i++) {
        if (has_changed(&gt_sim_accesses.loads[i]))
            see_changed(&gt_sim_accesses.loads[i]);
    }
    gt_sim_accesses.load_count = 0;
    atomic_address = 0;
    if (gt_sim_has_business)
        gt_sim_checkers_settle();
}

const gt_sim_access *gt_sim_last_write(void)
{
    gt_sim_access *write = &gt_sim_accesses.last_write;
    if (!write->site || gt_sim_accesses.loads_before_write != gt_sim_accesses.load_count)
        return NULL;
    write->region = write->site->region;
    return write->region ? write : NULL;
}

HOT void remember(gt_sim_site *site, uintptr_t address, size_t size, gt_sim_use use)
{
    if (use == GT_SIM_READ) {
        watch(site, address, size);
    } else if (use == GT_SIM_WRITE) {
        /* This store was announced, so a load of the same bytes has nothing to find out. */
        for (gt_sim_recent_load *load = gt_sim_accesses.loads; load < gt_sim_accesses.loads + 2;
             load++) {
            if ((uintptr_t)load->address == address && load->size == size)
                load->size = 0;
        }
        gt_sim_accesses.last_write.site = site;
        gt_sim_accesses.last_write.address = address;
        gt_sim_accesses.last_write.size = size;
        gt_sim_accesses.loads_before_write = gt_sim_accesses.load_count;
    }
}

gt_sim_access gt_sim_take_last_stray(void)
{
    gt_sim_access access = last_stray;
    last_stray.site = NULL;
    return access;
}

/* The access lies within the site's bytes, and these have cells. `reads` is whether they must have
 * been written. */
static void see(gt_sim_site *site, uintptr_t address, size_t size, gt_sim_use use, bool reads)
{
    size_t offset = address - site->start, unwritten = 0;
    GT_SIM_EACH_WORD(at, bytes, offset, size) {
        gt_sim_races_see_word(site, at, (unsigned)bytes, use);
        unwritten |= ~site->written[at / 4] & bytes;
    }
    if (unwritten && reads)
        gt_sim_uninit_see_read(&(gt_sim_access){address, size, use, site, site->region});
    if (unwritten && use != GT_SIM_READ) {
        GT_SIM_EACH_WORD(at, bytes, offset, size)
            site->written[at / 4] |= (uint8_t)bytes;
    }
    const gt_sim_recent_load *changed = use == GT_SIM_READ ? changed_oldest() : NULL;
    if (changed)
        see_changed(changed);
    remember(site, address, size, use);
}

/* Finds the access's region. If the access lies within that, points the site at it. */
static bool aim(gt_sim_site *site, gt_sim_access *access)
{
    gt_sim_region *region = site->region;
    if (!region || !gt_sim_region_holds(region, access->address, access->size))
        region = gt_sim_region_near(access->address);
    access->region = region;
    if (!region || region->is_freed || !gt_sim_region_holds(region, access->address, access->size))
        return false;
    if (region->is_shared)
        gt_sim_shared_use(region);
    else if (!region->cells)
        gt_sim_region_shadow(region);
    site->region = region;
    site->start = region->start;
    site->size = site->is_atomic_type ? 0 : region->size;
    site->cells = gt_sim_now.sees_all ? region->cells : NULL;
    site->words = site->cells ? site->size / 4 : 0;
    site->written = region->written;
    site->floor = region->is_shared ? &gt_sim_order.block : &gt_sim_order.launch;
    return true;
}

static bool is_own_memory(uintptr_t address)
{
    const gt_sim_grid *grid = gt_sim_now.grid;
    gt_sim_allocation before_the_checks;
    return address - (uintptr_t)grid->parameters < grid->parameter_size ||
           gt_sim_space_of((const void *)address) != GT_SIM_GLOBAL_SPACE ||
           gt_sim_allocations_find((const void *)address, &before_the_checks);
}

static void see_stray(gt_sim_access *access)
{
    if (!access->region && is_own_memory(access->address))
        return;
    if (!access->region && !gt_sim_arena_holds(access->address))
        access->region = gt_sim_region_within(access->address, VARIABLE_GAP / 2);
    /* An index may lead from the site's own buffer into the gap of another. */
    gt_sim_region *own = access->site->region;
    if (own && gt_sim_arena_holds(access->address) &&
        (!access->region || (own->is_shared != access->region->is_shared &&
                             !gt_sim_region_holds(access->region, access->address, 1))))
        access->region = own;
    if (gt_sim_checkers_stray(access))
        last_stray = *access;
}

static void see_slowly(gt_sim_access *access, bool reads)
{
    gt_sim_site *site = access->site;
    if (!aim(site, access)) {
        if (!gt_sim_trial_is_running)
            see_stray(access);
        return;
    }
    if (gt_sim_trial_is_running) {
        gt_sim_trial_see_access(access);
        return;
    }
    gt_sim_indices_see_access(access);
    if (!site->cells)
        return;
    if (site->is_atomic_type) { /* its memory order is not known, so it is taken to be the strongest
                                 */
        gt_sim_check_fence(true);
        gt_sim_order_atomic();
        access->use = access->use == GT_SIM_READ ? GT_SIM_ATOMIC_UPDATE : GT_SIM_ATOMIC_WRITE;
    }
    see(site, access->address, access->size, access->use, reads);
    if (access->use == GT_SIM_WRITE)
        gt_sim_uninit_see_write(access);
}

static inline bool is_local(uintptr_t address)
{
    return gt_sim_stack_top() - address <= GT_SIM_STACK_SIZE;
}

static void check(uintptr_t address, size_t size, gt_sim_use use, const gt_sim_frame *frame)
{
    if (!gt_sim_self.block) {
        if (gt_sim_arena_holds(address))
            gt_sim_host_access(address, size, use);
        return;
    }
    if (!gt_sim_now.thread || address == atomic_address)
        return;
    uintptr_t key = gt_sim_site_key(frame);
    gt_sim_site *site = *gt_sim_site_bucket(key);
    if (site->key != key || !site->is_used)
        site = gt_sim_site_get(key, frame);
    size_t offset = address - site->start;
    bool is_within = offset < site->size && size <= site->size - offset;
    if (is_within && !site->cells)
        return;
    if (is_within && !gt_sim_has_business)
        see(site, address, size, use, use == GT_SIM_READ);
    else
        see_slowly(&(gt_sim_access){address, size, use, site, NULL}, use == GT_SIM_READ);
}

/* What most accesses of a correct kernel need, in code that calls nothing. Returns false to leave
 * the access to `check`. */
HOT bool check_quickly(uintptr_t address, size_t size, gt_sim_use use, const gt_sim_frame *frame)
{
    uintptr_t key = gt_sim_site_key(frame);
    gt_sim_site *site = *gt_sim_site_bucket(key);
    size_t offset = address - site->start;
    if (site->key != key || offset >= site->size || size > site->size - offset)
        return false;
    if (!site->cells)
        return true;
    gt_sim_site_guesses[gt_sim_frame_pc(frame) % GT_SIM_SITE_BUCKETS] = site;
    if (size < 4 || gt_sim_has_business || (use == GT_SIM_READ && changed_oldest()) ||
        !see_plainly(site, offset, size, use, false))
        return false;
    remember(site, address, size, use);
    return true;
}

/* The same for the commonest of all: one word, with nothing in its cell that needs any thought. */
HOT bool check_word(uintptr_t address, gt_sim_use use, const gt_sim_frame *frame)
{
    uintptr_t key = gt_sim_site_key(frame);
    gt_sim_site *site = gt_sim_site_guesses[gt_sim_frame_pc(frame) % GT_SIM_SITE_BUCKETS];
    size_t offset = address - site->start;
    size_t word = offset >> 2 | offset << 62; /* so one that is not aligned is out of range */
    if (site->key != key || word >= site->words || gt_sim_has_business)
        return false;
    gt_sim_cell *cell = &site->cells[word];
    uint64_t floor = *site->floor;
    if (cell->write >= floor ||
        (use == GT_SIM_READ && (site->written[word] != GT_SIM_BYTES ||
                                gt_sim_accesses.load_count >= GT_SIM_RECENT_LOADS)))
        return false;
    if (cell->read >= floor &&
        (use == GT_SIM_READ ? cell->read < gt_sim_order.now || cell->read & GT_SIM_ATOMIC
                            : (cell->read ^ gt_sim_order.stamp) >> GT_SIM_RANK_SHIFT))
        return false;
    uint64_t record = gt_sim_order.stamp | site->mark | GT_SIM_BYTES;
    if (use == GT_SIM_WRITE) {
        cell->write = record;
        site->written[word] = GT_SIM_BYTES;
    } else if (cell->read < floor) {
        cell->read = record;
    }
    __builtin_prefetch(cell + 64, 1);
    remember(site, address, 4, use);
    return true;
}

/* Each step goes on by a tail call, so that it pays only for its own registers and still sees the
 * program's function as its caller. */
#define DEFINE_HOOK(name, size, use)                                                               \
    __attribute__((noinline)) static void name##_slowly(uintptr_t address)                         \
    {                                                                                              \
        check(address, size, use, GT_SIM_THIS_FRAME);                                              \
        KEEP_FRAME;                                                                                \
    }                                                                                              \
    __attribute__((noinline)) static void name##_quickly(uintptr_t address)                        \
    {                                                                                              \
        if (!check_quickly(address, size, use, GT_SIM_THIS_FRAME))                                 \
            name##_slowly(address);                                                                \
    }                                                                                              \
    __attribute__((noinline)) static void name##_at_once(uintptr_t address)                        \
    {                                                                                              \
        if (!check_word(address, use, GT_SIM_THIS_FRAME))                                          \
            name##_quickly(address);                                                               \
    }                                                                                              \
    void gt_sim_checked_##name(uintptr_t address)                                                  \
    {                                                                                              \
        if (is_local(address))                                                                     \
            return;                                                                                \
        if (gt_sim_self.block)                                                                     \
            (size == 4 ? name##_at_once : name##_quickly)(address);                                \
        else if (gt_sim_arena_holds(address))                                                      \
            gt_sim_host_access(address, size, use);                                                \
    }
#define DEFINE_HOOKS(size)                                                                         \
    DEFINE_HOOK(load##size, size, GT_SIM_READ) DEFINE_HOOK(store##size, size, GT_SIM_WRITE)

DEFINE_HOOKS(1)
DEFINE_HOOKS(2)
DEFINE_HOOKS(4)
DEFINE_HOOKS(8)
DEFINE_HOOKS(16)

void gt_sim_access_check(const volatile void *address, size_t size, gt_sim_use use,
                         const gt_sim_frame *frame)
{
    if (!is_local((uintptr_t)address) && size)
        check((uintptr_t)address, size, use, frame);
}

void gt_sim_checked_loadN(uintptr_t address, size_t size)
{
    gt_sim_access_check((const void *)address, size, GT_SIM_READ, GT_SIM_THIS_FRAME);
    KEEP_FRAME;
}

void gt_sim_checked_storeN(uintptr_t address, size_t size)
{
    gt_sim_access_check((const void *)address, size, GT_SIM_WRITE, GT_SIM_THIS_FRAME);
    KEEP_FRAME;
}

static void see_end_of_copy(gt_sim_access access, uintptr_t key, uintptr_t other_end,
                            const gt_sim_frame *frame)
{
    if (is_local(access.address))
        return;
    access.site = gt_sim_site_get(key, frame);
    /* clang makes every load of a struct or a vector a copy into a local variable. */
    see_slowly(&access,
               access.use == GT_SIM_READ && is_local(other_end) && access.size <= LARGEST_VECTOR);
    if (!gt_sim_trial_is_running)
        gt_sim_alignment_see_copy(&access, other_end);
}

void gt_sim_access_check_copy(void *to, const void *from, size_t size, const gt_sim_frame *frame)
{
    if (!gt_sim_self.block) {
        gt_sim_access_check(from, size, GT_SIM_READ, frame);
        gt_sim_access_check(to, size, GT_SIM_WRITE, frame);
    } else if (gt_sim_now.thread && size) {
        uintptr_t key = gt_sim_site_key(frame), source = (uintptr_t)from, target = (uintptr_t)to;
        see_end_of_copy((gt_sim_access){source, size, GT_SIM_READ, NULL, NULL}, ~key, target,
                        frame);
        see_end_of_copy((gt_sim_access){target, size, GT_SIM_WRITE, NULL, NULL}, key, source,
                        frame);
    }
}

/* The header's function lies several calls deep, so more of them go into the key. */
static uintptr_t atomic_key(const gt_sim_frame *frame)
{
    uintptr_t key = 0;
    for (int depth = 0; depth < 5 && (uintptr_t)frame < gt_sim_stack_top(); depth++) {
        key = key * 1000003 + gt_sim_frame_pc(frame);
        frame = gt_sim_frame_caller(frame);
    }
    return key;
}

void gt_sim_check_atomic(const volatile void *pointer, size_t size, bool reads)
{
    uintptr_t address = (uintptr_t)pointer;
    if (!gt_sim_self.block || !gt_sim_now.thread || is_local(address))
        return;
    for (size_t i = 0; i < gt_sim_accesses.load_count && i < GT_SIM_RECENT_LOADS; i++) {
        const gt_sim_recent_load *load = &gt_sim_accesses.loads[i];
        load->site->is_guard |= address - (uintptr_t)load->address < load->size;
    }
    gt_sim_access_pause();
    gt_sim_order_atomic();
    const gt_sim_frame *frame = GT_SIM_THIS_FRAME;
    gt_sim_site *site = gt_sim_site_get(atomic_key(frame), frame);
    gt_sim_access access = {address, size, reads ? GT_SIM_ATOMIC_UPDATE : GT_SIM_ATOMIC_WRITE, site,
                            NULL};
    see_slowly(&access, reads);
    gt_sim_alignment_see_atomic(&access);
    atomic_address = address;
    gt_sim_has_business = true;
}

void gt_sim_check_atomic_end(void)
{
    if (!gt_sim_self.block || !atomic_address)
        return;
    atomic_address = 0;
    gt_sim_checkers_settle();
}

void gt_sim_check_fence(bool whole_device)
{
    if (!gt_sim_self.block || !gt_sim_now.thread)
        return;
    gt_sim_access_pause();
    gt_sim_order_fence(whole_device);
}
