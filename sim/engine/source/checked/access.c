#include "access.h"

#include "alignment.h"
#include "checks/lanes.h"
#include "checks/streams/host.h"
#include "copies.h"
#include "gputest/check_calls.h"
#include "hooks.h"
#include "host_access.h"
#include "indices.h"
#include "shared.h"
#include "source/stacks.h"
#include "strays.h"
#include "trial.h"

#include <string.h>

/* After a call that is given a frame: a tail call would free that first. */
#define KEEP_FRAME __asm__ volatile("")

enum { LARGEST_VECTOR = 16, WATCHED_LOADS = 4 };

/* gcc does not announce a store to what it has just seen loaded, as in `x += 1`. So the bytes of
 * the last few loads are watched, and a change counts as a store by the same site. */
typedef struct {
    gt_sim_hook_access access;
    unsigned char value[LARGEST_VECTOR];
} watched_load;

bool gt_sim_access_is_unsettled;

static watched_load watched[WATCHED_LOADS];
static size_t load_count;        /* of the running thread, since it last waited */
static uintptr_t atomic_address; /* of the operation that is under way */

GT_SIM_ALWAYS_INLINE bool has_changed(const watched_load *load)
{
    const unsigned char *bytes = (const unsigned char *)load->access.address;
    if (__builtin_expect(load->access.size == 4, 1))
        return memcmp(load->value, bytes, 4) != 0;
    unsigned difference = 0;
    for (size_t i = 0; i < load->access.size && i < sizeof load->value; i++)
        difference |= load->value[i] ^ bytes[i];
    return difference;
}

static void announce_past_store(watched_load *load)
{
    gt_sim_hook_access *access = &load->access;
    gt_sim_thread_permit *permit = &access->site->permits[GT_SIM_WRITE];
    access->use = GT_SIM_WRITE;
    if (access->region->is_freed ||
        (access->size == 4 &&
         gt_sim_try_word_store(permit, &gt_sim_now.thread->lane, access->address)))
        return;
    gt_sim_access event = gt_sim_event_of(access);
    event.is_value_unknown = false;
    gt_sim_emit_access(&event);
    *permit = gt_sim_thread_permit_for(&event);
}

GT_SIM_ALWAYS_INLINE void watch(const gt_sim_hook_access *access)
{
    watched_load *load = &watched[load_count % WATCHED_LOADS];
    if (load_count++ >= WATCHED_LOADS && has_changed(load))
        announce_past_store(load);
    load->access = *access;
    if (access->size == 4)
        memcpy(load->value, (const void *)access->address, 4);
    else
        memcpy(load->value, (const void *)access->address,
               access->size < sizeof load->value ? access->size : sizeof load->value);
}

/* This store is announced, so a load of the same bytes has nothing to find out. */
GT_SIM_ALWAYS_INLINE void stop_watching(const gt_sim_hook_access *store)
{
    for (size_t i = 0; i < load_count && i < WATCHED_LOADS; i++) {
        gt_sim_hook_access *load = &watched[i].access;
        if (load->address < store->address + store->size &&
            store->address < load->address + load->size)
            load->size = 0;
    }
}

void gt_sim_access_settle(void)
{
    if (gt_sim_trial_is_running)
        gt_sim_trial_end();
    for (size_t i = 0; i < load_count && i < WATCHED_LOADS; i++) {
        if (has_changed(&watched[i]))
            announce_past_store(&watched[i]);
    }
    load_count = 0;
    atomic_address = 0;
    gt_sim_last_store.site = NULL;
    gt_sim_access_is_unsettled = false;
    gt_sim_emit_stores_done();
    if (gt_sim_now.has_open_guess) {
        gt_sim_now.has_open_guess = false;
        gt_sim_indices_settle();
        gt_sim_copies_settle();
    }
}

static void send_event(const gt_sim_hook_access *access, bool needs_value)
{
    gt_sim_access event = gt_sim_event_of(access);
    if (access->use == GT_SIM_WRITE && gt_sim_now.has_open_guess && gt_sim_copies_take(access))
        event.undefined = event.by.mask;
    bool is_unwritten = gt_sim_emit_access(&event);
    if (access->use <= GT_SIM_WRITE)
        access->site->permits[access->use] = gt_sim_thread_permit_for(&event);
    if (is_unwritten && needs_value)
        gt_sim_copies_see_unwritten(access);
}

/* After the checkers have heard of an access. */
GT_SIM_ALWAYS_INLINE void remember(const gt_sim_hook_access *access)
{
    gt_sim_access_is_unsettled = true;
    if (access->use == GT_SIM_READ) {
        gt_sim_last_store.site = NULL;
        watch(access);
    } else if (access->use == GT_SIM_WRITE) {
        stop_watching(access);
        gt_sim_last_store = *access;
    }
}

/* The access lies within its region. `needs_value` is whether its bytes must have been written. */
static void announce(const gt_sim_hook_access *access, bool needs_value)
{
    gt_sim_access_is_unsettled = true;
    send_event(access, needs_value);
    if (access->use == GT_SIM_READ && gt_sim_trial_is_running)
        gt_sim_last_store.site = NULL;
    else
        remember(access);
}

/* Finds the access's region. If the access lies within that, points the site at it. */
static bool find_region(gt_sim_hook_access *access)
{
    gt_sim_hook_site *site = access->site;
    gt_sim_region *region = site->region;
    if (!region || !gt_sim_region_holds(region, access->address, access->size))
        region = gt_sim_region_near(access->address);
    access->region = region;
    if (!region || region->is_freed || !gt_sim_region_holds(region, access->address, access->size))
        return false;
    if (region->is_shared)
        gt_sim_shared_use(region);
    site->region = region;
    site->start = region->start;
    site->size = site->is_atomic_type ? 0 : region->size;
    site->is_checked = true;
    return true;
}

static void see_slowly(gt_sim_hook_access *access, bool needs_value)
{
    bool is_within = find_region(access);
    if (gt_sim_trial_is_running) {
        if (is_within)
            gt_sim_trial_see_access(access);
        return;
    }
    if (!is_within) {
        gt_sim_strays_see(access);
        return;
    }
    gt_sim_indices_see_access(access);
    /* Its memory order is not known, so it is taken to be the strongest. */
    if (access->site->is_atomic_type) {
        gt_sim_check_fence(true);
        access->use = access->use == GT_SIM_READ ? GT_SIM_ATOMIC_UPDATE : GT_SIM_ATOMIC_WRITE;
    }
    announce(access, needs_value);
}

static inline bool is_local(uintptr_t address)
{
    return gt_sim_stack_top() - address <= GT_SIM_STACK_SIZE;
}

GT_SIM_ALWAYS_INLINE bool try_permit(const gt_sim_thread_permit *permit, uintptr_t address,
                                     size_t size, bool is_store)
{
    const gt_sim_lanes *thread = &gt_sim_now.thread->lane;
    if (size != 4)
        return gt_sim_try_thread_access(permit, thread, is_store, address, size);
    return is_store ? gt_sim_try_word_store(permit, thread, address)
                    : gt_sim_try_word_load(permit, thread, address);
}

/* Returns false to leave the access to see_in_kernel. `size` is a power of two, up to 16. */
GT_SIM_ALWAYS_INLINE bool see_with_permit(uintptr_t address, size_t size, gt_sim_use use,
                                          const gt_sim_frame *frame)
{
    uintptr_t key = gt_sim_site_key(frame);
    gt_sim_hook_site *site = *gt_sim_site_bucket(key);
    if (site->key != key || !gt_sim_now.thread || gt_sim_now.has_open_guess ||
        address == atomic_address || address - site->start >= site->size ||
        (site->is_checked && !try_permit(&site->permits[use], address, size, use == GT_SIM_WRITE)))
        return false;
    if (site->is_checked)
        remember(&(gt_sim_hook_access){address, size, use, site, site->region});
    return true;
}

static void see_in_kernel(uintptr_t address, size_t size, gt_sim_use use, const gt_sim_frame *frame)
{
    uintptr_t key = gt_sim_site_key(frame);
    gt_sim_hook_site *site = *gt_sim_site_bucket(key);
    if (!gt_sim_now.thread || address == atomic_address)
        return;
    if (site->key != key || !site->is_used)
        site = gt_sim_hook_site_get(key, frame);
    size_t offset = address - site->start;
    bool is_within = offset < site->size && size <= site->size - offset;
    if (is_within && !site->is_checked)
        return;
    gt_sim_hook_access access = {address, size, use, site, site->region};
    if (is_within && !gt_sim_now.has_open_guess && !site->region->is_freed)
        announce(&access, true);
    else
        see_slowly(&access, true);
}

GT_SIM_ALWAYS_INLINE void see_on_host(uintptr_t address, size_t size, gt_sim_use use)
{
    if (gt_sim_arena_holds(address))
        gt_sim_host_access(address, size, use == GT_SIM_READ ? GT_SIM_LOAD : GT_SIM_STORE);
    gt_sim_stream_host_access(address, size, use != GT_SIM_READ);
}

/* The hook goes on by a tail call, so that it saves no registers for the many accesses to locals,
 * and the second step still sees the program's function as its caller. */
#define DEFINE_HOOK(name, size, use)                                                               \
    __attribute__((noinline)) static void name##_in_kernel(uintptr_t address)                      \
    {                                                                                              \
        if (!see_with_permit(address, size, use, GT_SIM_THIS_FRAME))                               \
            see_in_kernel(address, size, use, GT_SIM_THIS_FRAME);                                  \
        KEEP_FRAME;                                                                                \
    }                                                                                              \
    void gt_sim_checked_##name(uintptr_t address)                                                  \
    {                                                                                              \
        if (!gt_sim_self.block)                                                                    \
            see_on_host(address, size, use);                                                       \
        else if (!is_local(address))                                                               \
            name##_in_kernel(address);                                                             \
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
    if (size && !gt_sim_self.block)
        see_on_host((uintptr_t)address, size, use);
    else if (size && !is_local((uintptr_t)address))
        see_in_kernel((uintptr_t)address, size, use, frame);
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

static void see_end_of_copy(gt_sim_hook_access access, uintptr_t key, uintptr_t other_end,
                            const gt_sim_frame *frame)
{
    if (is_local(access.address))
        return;
    access.site = gt_sim_hook_site_get(key, frame);
    /* clang makes every load of a struct or a vector a copy into a local variable. */
    see_slowly(&access, is_local(other_end) && access.size <= LARGEST_VECTOR);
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
        see_end_of_copy((gt_sim_hook_access){source, size, GT_SIM_READ, NULL, NULL}, ~key, target,
                        frame);
        see_end_of_copy((gt_sim_hook_access){target, size, GT_SIM_WRITE, NULL, NULL}, key, source,
                        frame);
    }
}

void gt_sim_check_atomic(const volatile void *pointer, size_t size, bool reads)
{
    uintptr_t address = (uintptr_t)pointer;
    if (!gt_sim_self.block || !gt_sim_now.thread || is_local(address))
        return;
    gt_sim_access_pause();
    gt_sim_hook_access access = {address, size, reads ? GT_SIM_ATOMIC_UPDATE : GT_SIM_ATOMIC_WRITE,
                                 gt_sim_hook_site_deep(GT_SIM_THIS_FRAME, gt_sim_stack_top()),
                                 NULL};
    see_slowly(&access, reads);
    gt_sim_alignment_see_atomic(&access);
    atomic_address = address;
    gt_sim_access_is_unsettled = true;
}

void gt_sim_check_atomic_end(void)
{
    if (gt_sim_self.block && atomic_address)
        gt_sim_access_settle();
}

/* Threads take turns here, so a fence is taken to cover its whole warp. */
void gt_sim_check_fence(bool whole_device)
{
    static const gt_sim_site fences[] = {
        {.order = GT_SIM_SEQ_CST, .scope = GT_SIM_SCOPE_BLOCK},
        {.order = GT_SIM_SEQ_CST, .scope = GT_SIM_SCOPE_DEVICE},
    };
    if (!gt_sim_self.block || !gt_sim_now.thread)
        return;
    gt_sim_access_pause();
    gt_sim_lanes warp = gt_sim_now.thread->lane;
    warp.mask = GT_SIM_ALL_LANES;
    warp.site = &fences[whole_device];
    gt_sim_now.has_fenced = true;
    gt_sim_emit_fence(&warp);
}
