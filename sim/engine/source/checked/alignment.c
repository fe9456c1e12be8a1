#include "alignment.h"

#include "gputest/check_calls.h"
#include "hooks.h"
#include "shared.h"
#include "trial.h"

#include <string.h>

static unsigned vector_sizes;

static void report(const gt_sim_hook_access *access, const char *type, size_t alignment)
{
    if (access->region->is_shared)
        gt_sim_shared_use(access->region);
    gt_sim_access event = gt_sim_event_of(access);
    gt_sim_emit_misaligned(&event, type, alignment);
}

void gt_sim_checked_alignment(const gt_sim_ub_alignment *what, uintptr_t address)
{
    size_t alignment = (size_t)1 << what->log_alignment;
    if (!gt_sim_self.block || !gt_sim_now.thread || gt_sim_trial_is_running)
        return;
    /* The host compiler lays local memory out in its own way, and no GPU access is wider. */
    gt_sim_region *region = gt_sim_region_near(address);
    if (!region || address % (alignment < 16 ? alignment : 16) == 0)
        return;
    const gt_sim_frame *frame = GT_SIM_THIS_FRAME;
    gt_sim_hook_access access = {
        address, .site = gt_sim_hook_site_get(gt_sim_site_key(frame), frame), .region = region};
    report(&access, what->type->name, alignment);
}

void gt_sim_alignment_see_atomic(const gt_sim_hook_access *access)
{
    if (access->region && access->address % access->size)
        report(access, "word for an atomic", access->size);
}

void gt_sim_check_casts_to_vectors(unsigned sizes)
{
    vector_sizes |= sizes;
}

static bool is_explicit_copy(gt_sim_hook_site *site)
{
    char source[256];
    gt_sim_place_source(gt_sim_hook_site_place(site), source, sizeof source);
    return strstr(source, "memcpy") || strstr(source, "memmove") ||
           (gt_sim_trace_passes(&site->trace, 1, "/") &&
            !gt_sim_trace_passes(&site->trace, 1, "/gputest/source/machine.h"));
}

/* clang makes no check where it copies a struct. An array of structs from an aligned start keeps
 * each aligned to its size, so one that is not comes from a cast, as a rule. */
void gt_sim_alignment_see_copy(const gt_sim_hook_access *access, uintptr_t other_end)
{
    size_t size = access->size;
    if (size > 16 || size & (size - 1) || !(vector_sizes & size) || access->address % size == 0 ||
        !access->region || access->site->copies_bytes ||
        (other_end % size && !gt_sim_arena_holds(other_end)))
        return;
    access->site->copies_bytes = is_explicit_copy(access->site);
    if (!access->site->copies_bytes)
        report(access, "vector", size);
}
