#include "sites.h"

#include "core/report.h"
#include "gputest/check_calls.h"

#include <string.h>

typedef struct volatile_line {
    int line;
    bool waits;
    const char *file; /* as the compiler was given it */
    struct volatile_line *next;
} volatile_line;

gt_sim_hook_site *gt_sim_site_buckets[GT_SIM_SITE_BUCKETS];

static gt_sim_hook_site end_of_bucket, *used_sites;
static volatile_line *volatile_lines;
static bool uses_atomic_types;

void gt_sim_hook_sites_open(void)
{
    for (size_t i = 0; i < GT_SIM_SITE_BUCKETS; i++)
        gt_sim_site_buckets[i] = &end_of_bucket;
}

/* Checked code is compiled with lines, so something has removed them since. */
static void admit_missing_lines(void)
{
    static bool has_said;
    if (!has_said)
        gt_sim_admit(
            "this program has lost its debugging information, so findings are not at their "
            "own lines, and the checks may take a library's code for yours");
    has_said = true;
}

/* Its code address stands in for a column, and so tells apart two barriers on one line. */
static const gt_sim_location *location_of(gt_sim_hook_site *site)
{
    if (!site->has_location) {
        uintptr_t pc = 0;
        gt_sim_place place = gt_sim_trace_place(&site->trace, &pc);
        site->location = (gt_sim_location){place.file, place.line, .column = (int)(pc % INT32_MAX)};
        site->has_location = true;
        if (!place.file && site->trace.depth &&
            !gt_sim_trace_passes(&site->trace, site->trace.depth, ""))
            admit_missing_lines();
    }
    return &site->location;
}

static const gt_sim_location *locate(const gt_sim_site *site)
{
    return location_of(((const struct gt_sim_shown_site *)site)->owner);
}

gt_sim_place gt_sim_hook_site_place(gt_sim_hook_site *site)
{
    const gt_sim_location *location = location_of(site);
    return (gt_sim_place){location->file, location->line};
}

void gt_sim_check_volatile_line(const char *file, int line, bool waits)
{
    volatile_line *added = gt_sim_alloc(sizeof *added);
    *added = (volatile_line){line, waits, file, volatile_lines};
    volatile_lines = added;
}

void gt_sim_check_uses_atomic_types(void)
{
    uses_atomic_types = true;
}

static const char *last_part(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    return name;
}

static const volatile_line *volatile_line_of(gt_sim_hook_site *site)
{
    gt_sim_place place = volatile_lines ? gt_sim_hook_site_place(site) : (gt_sim_place){0};
    for (const volatile_line *each = volatile_lines; each && place.file; each = each->next) {
        if (each->line == place.line && strcmp(last_part(each->file), last_part(place.file)) == 0)
            return each;
    }
    return NULL;
}

/* Every access on a line that mentions something volatile is taken to be volatile, and a flag. */
static void describe_uses(gt_sim_hook_site *site)
{
    const volatile_line *line = volatile_line_of(site);
    for (int use = 0; use < GT_SIM_USES; use++) {
        gt_sim_site shown = {.flags = GT_SIM_SITE_UNALIGNED, .locate = locate};
        if (use >= GT_SIM_ATOMIC_UPDATE) {
            shown.kind = GT_SIM_ATOMIC;
            shown.flags |= GT_SIM_SITE_SYSTEM; /* the hooks are not told its scope */
            shown.order = GT_SIM_RELAXED;
        } else {
            shown.kind = use == GT_SIM_READ ? GT_SIM_LOAD : GT_SIM_STORE;
            shown.order = line ? GT_SIM_VOLATILE : GT_SIM_WEAK;
            shown.flags |= !line ? 0 : line->waits ? GT_SIM_SITE_POLLS : GT_SIM_SITE_BRANCHES;
        }
        if (use == GT_SIM_ATOMIC_WRITE || use == GT_SIM_UNFENCED_WRITE)
            shown.flags |= GT_SIM_SITE_OVERWRITES;
        if (use >= GT_SIM_UNFENCED_UPDATE)
            shown.flags |= GT_SIM_SITE_RESULT_UNUSED;
        site->as[use] = (struct gt_sim_shown_site){shown, site};
    }
}

static gt_sim_hook_site *make_site(uintptr_t key, const gt_sim_frame *frame, uintptr_t top)
{
    gt_sim_hook_site *site = gt_sim_alloc(sizeof *site);
    site->key = key;
    gt_sim_trace_frames(&site->trace, frame, top);
    site->is_atomic_type = uses_atomic_types && gt_sim_trace_passes(&site->trace, 1, "atomic") &&
                           !gt_sim_trace_passes(&site->trace, 1, "/gputest/");
    describe_uses(site);
    return site;
}

static gt_sim_hook_site *get(uintptr_t key, const gt_sim_frame *frame, uintptr_t top)
{
    gt_sim_hook_site **bucket = gt_sim_site_bucket(key), **link = bucket, *site;
    while (*link != &end_of_bucket && (*link)->key != key)
        link = &(*link)->next;
    if (*link == &end_of_bucket) {
        site = make_site(key, frame, top);
    } else {
        site = *link;
        *link = site->next;
    }
    site->next = *bucket;
    *bucket = site;
    if (!site->is_used) {
        site->is_used = true;
        site->next_used = used_sites;
        used_sites = site;
    }
    return site;
}

gt_sim_hook_site *gt_sim_hook_site_get(uintptr_t key, const gt_sim_frame *frame)
{
    return get(key, frame, gt_sim_stack_top());
}

gt_sim_hook_site *gt_sim_hook_site_deep(const gt_sim_frame *frame, uintptr_t top)
{
    uintptr_t key = 0;
    const gt_sim_frame *at = frame;
    for (int depth = 0; depth < 5 && (uintptr_t)at < top; depth++) {
        key = key * 1000003 + gt_sim_frame_pc(at);
        at = gt_sim_frame_caller(at);
    }
    return get(key, frame, top);
}

gt_sim_lanes gt_sim_lane_at(gt_sim_hook_site *site)
{
    gt_sim_lanes lane = gt_sim_now.thread->lane;
    lane.site = &site->as[GT_SIM_READ].site;
    return lane;
}

void gt_sim_hook_sites_end_launch(void)
{
    for (; used_sites; used_sites = used_sites->next_used) {
        used_sites->size = 0;
        used_sites->permits[GT_SIM_READ].size = used_sites->permits[GT_SIM_WRITE].size = 0;
        used_sites->region = NULL;
        used_sites->is_used = false;
    }
}
