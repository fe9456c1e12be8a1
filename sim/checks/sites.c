#include "sites.h"

#include "core/report.h"
#include "gputest/check_calls.h"
#include "threads.h"

#include <string.h>

typedef struct volatile_line {
    int line;
    bool waits;
    const char *file; /* as the compiler was given it */
    struct volatile_line *next;
} volatile_line;

gt_sim_site *gt_sim_site_buckets[GT_SIM_SITE_BUCKETS];
gt_sim_site *gt_sim_site_guesses[GT_SIM_SITE_BUCKETS];
gt_sim_site *gt_sim_used_sites;

static gt_sim_site end_of_bucket;
static gt_sim_site *by_number[GT_SIM_MOST_SITES];
static unsigned site_count = 1;
static volatile_line *volatile_lines;
static bool uses_atomic_types;

void gt_sim_sites_open(void)
{
    for (size_t i = 0; i < GT_SIM_SITE_BUCKETS; i++)
        gt_sim_site_buckets[i] = gt_sim_site_guesses[i] = &end_of_bucket;
}

static gt_sim_site *make_site(uintptr_t key, const gt_sim_frame *frame)
{
    gt_sim_site *site = gt_sim_alloc(sizeof *site);
    site->key = key;
    gt_sim_trace_frames(&site->trace, frame, gt_sim_stack_top());
    site->is_atomic_type = uses_atomic_types && gt_sim_trace_passes(&site->trace, 1, "atomic") &&
                           !gt_sim_trace_passes(&site->trace, 1, "/gputest/");
    if (site_count < GT_SIM_MOST_SITES) {
        site->mark = (uint64_t)site_count << GT_SIM_SITE_SHIFT;
        by_number[site_count++] = site;
    }
    return site;
}

gt_sim_site *gt_sim_site_get(uintptr_t key, const gt_sim_frame *frame)
{
    gt_sim_site **bucket = gt_sim_site_bucket(key), **link = bucket, *site;
    while (*link != &end_of_bucket && (*link)->key != key)
        link = &(*link)->next;
    if (*link == &end_of_bucket) {
        site = make_site(key, frame);
    } else {
        site = *link;
        *link = site->next;
    }
    site->next = *bucket;
    *bucket = site;
    if (!site->is_used) {
        site->is_used = true;
        site->next_used = gt_sim_used_sites;
        gt_sim_used_sites = site;
    }
    return site;
}

gt_sim_site *gt_sim_site_of(uint64_t record)
{
    return by_number[(record >> GT_SIM_SITE_SHIFT) % GT_SIM_MOST_SITES];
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

gt_sim_place gt_sim_site_place(gt_sim_site *site)
{
    if (site && !site->has_place) {
        site->place = gt_sim_trace_place(&site->trace, NULL);
        site->has_place = true;
        if (!site->place.file && site->trace.depth &&
            !gt_sim_trace_passes(&site->trace, site->trace.depth, ""))
            admit_missing_lines();
    }
    return site && site->place.file ? site->place : gt_sim_launch_place();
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

gt_sim_volatility gt_sim_site_volatility(gt_sim_site *site)
{
    if (!volatile_lines)
        return GT_SIM_PLAIN;
    gt_sim_place place = gt_sim_site_place(site);
    for (const volatile_line *each = volatile_lines; each && place.file; each = each->next) {
        if (each->line == place.line && strcmp(last_part(each->file), last_part(place.file)) == 0)
            return each->waits ? GT_SIM_WAITS : GT_SIM_VOLATILE;
    }
    return GT_SIM_PLAIN;
}

bool gt_sim_sites_have_volatile(void)
{
    return volatile_lines != NULL;
}

void gt_sim_sites_forget_bytes(void)
{
    for (gt_sim_site *site = gt_sim_used_sites; site; site = site->next_used) {
        site->size = site->words = 0;
        site->region = NULL;
    }
}

void gt_sim_sites_end_launch(void)
{
    gt_sim_sites_forget_bytes();
    for (; gt_sim_used_sites; gt_sim_used_sites = gt_sim_used_sites->next_used)
        gt_sim_used_sites->is_used = false;
}
