#include "watch.h"

#include "core/page_faults.h"
#include "core/report.h"

#include <stdlib.h>

enum {
    WINDOW_PAGES = 64,
    /* Each run of protected pages splits a mapping, and Linux allows a process 65,530 of those. */
    MAX_RUNS = 8192,
    MAX_SUSPENSIONS = 64,
};

/* Consecutive pages of a buffer. Each mask has a bit for each page. */
typedef struct gt_sim_window {
    gt_sim_buffer *buffer;
    size_t first_page;
    uint64_t no_write, no_read; /* what is protected now */
    uint64_t unprotected;       /* by the page's number % 64, as in gt_sim_unprotected_pages */
    bool was_protected;
    /* Until the host awaits this, nothing changes. No timeline if there are several. */
    gt_sim_epoch oldest;
    bool is_stale, is_listed;
    struct gt_sim_window *next_stale, *next_listed;
} window;

_Atomic uint64_t gt_sim_unprotected_pages;

static bool (*can_protect)(void);
static window *stale, *listed; /* the second have uses that are not retired */
static const gt_sim_vclock *host_function_after;
static int runs;
static struct {
    uintptr_t start, end;
} suspensions[MAX_SUSPENSIONS];
static int suspension_count;

void gt_sim_watch_start(bool (*can)(void))
{
    can_protect = can;
}

static size_t window_count(const gt_sim_buffer *buffer)
{
    return (buffer->history.page_count + WINDOW_PAGES - 1) / WINDOW_PAGES;
}

static window *window_at(const gt_sim_buffer *buffer, size_t page)
{
    return buffer->windows ? buffer->windows[page / WINDOW_PAGES] : NULL;
}

static void mark_stale(window *w)
{
    if (w->is_stale)
        return;
    w->is_stale = true;
    w->next_stale = stale;
    stale = w;
}

void gt_sim_watch_note(gt_sim_buffer *buffer, size_t page)
{
    if (!buffer->windows)
        buffer->windows = gt_sim_alloc(window_count(buffer) * sizeof(window *));
    window **slot = &buffer->windows[page / WINDOW_PAGES];
    if (!*slot) {
        *slot = gt_sim_alloc(sizeof **slot);
        **slot = (window){buffer, .first_page = page / WINDOW_PAGES * WINDOW_PAGES};
    }
    window *w = *slot;
    mark_stale(w);
    if (!w->is_listed) {
        w->is_listed = true;
        w->next_listed = listed;
        listed = w;
    }
}

static int count_runs(uint64_t no_write, uint64_t no_read)
{
    return __builtin_popcountll(no_write & ((no_write ^ no_write << 1) | (no_read ^ no_read << 1)));
}

static gt_sim_protection protection_of(uint64_t no_write, uint64_t no_read, unsigned page)
{
    return no_read >> page & 1    ? GT_SIM_NO_ACCESS
           : no_write >> page & 1 ? GT_SIM_READ_ONLY_ACCESS
                                  : GT_SIM_FULL_ACCESS;
}

static void protect(window *w, uint64_t no_write, uint64_t no_read)
{
    uint64_t changed = (no_write ^ w->no_write) | (no_read ^ w->no_read);
    runs += count_runs(no_write, no_read) - count_runs(w->no_write, w->no_read);
    w->no_write = no_write;
    w->no_read = no_read;
    w->was_protected |= no_write != 0;
    while (changed) {
        unsigned first = (unsigned)__builtin_ctzll(changed), end = first;
        gt_sim_protection protection = protection_of(no_write, no_read, first);
        while (end < WINDOW_PAGES && changed >> end & 1 &&
               protection_of(no_write, no_read, end) == protection)
            changed &= ~(UINT64_C(1) << end++);
        gt_sim_pages_protect((void *)gt_sim_buffer_address(w->buffer, w->first_page + first),
                             (size_t)(end - first) * GT_SIM_PAGE, protection);
    }
}

/* What the runtime allocates has its pages to itself. */
static bool owns_page(const gt_sim_buffer *buffer, uintptr_t start)
{
    const gt_sim_allocation *allocation = &buffer->allocation;
    if (allocation->kind < GT_SIM_REGISTERED_MEMORY)
        return true;
    bool is_read_only = allocation->kind == GT_SIM_REGISTERED_MEMORY &&
                        allocation->flags & cudaHostRegisterReadOnly;
    return !is_read_only && start >= gt_sim_buffer_start(buffer) &&
           start + GT_SIM_PAGE <= gt_sim_buffer_end(buffer);
}

static bool is_suspended(uintptr_t start)
{
    for (int i = 0; i < suspension_count; i++) {
        if (start < suspensions[i].end && suspensions[i].start < start + GT_SIM_PAGE)
            return true;
    }
    return false;
}

typedef struct {
    uint64_t used, changed; /* by work that is to be watched for */
    gt_sim_epoch oldest;
    bool has_several_timelines, has_unretired;
} survey;

static void survey_use(survey *found, const gt_sim_byte_use *use, uint64_t page_bit)
{
    gt_sim_epoch epoch = use->op->epoch;
    found->has_unretired |= !gt_sim_epoch_is_retired(epoch);
    if (!gt_sim_op_is_in_flight(use->op) && (!host_function_after || use->op->raced_with_host ||
                                             gt_sim_vclock_covers(host_function_after, epoch)))
        return;
    found->used |= page_bit;
    found->changed |= gt_sim_use_changes(use->kind) ? page_bit : 0;
    found->has_several_timelines |=
        found->oldest.timeline && found->oldest.timeline != epoch.timeline;
    if (!found->oldest.timeline || epoch.tick < found->oldest.tick)
        found->oldest = epoch;
}

static survey survey_window(const window *w)
{
    survey found = {0};
    const gt_sim_history *history = &w->buffer->history;
    for (size_t i = 0; i < WINDOW_PAGES && w->first_page + i < history->page_count; i++) {
        const gt_sim_page_history *page = gt_sim_history_page(history, w->first_page + i);
        for (uint32_t j = 0; page && j < page->count; j++)
            survey_use(&found, &page->uses[j], UINT64_C(1) << i);
    }
    return found;
}

/* Returns whether it has uses that are not retired. */
static bool refresh(window *w, bool may_protect)
{
    survey found = survey_window(w);
    uint64_t covered = 0;
    may_protect &= runs < MAX_RUNS;
    w->oldest = found.has_several_timelines ? (gt_sim_epoch){0} : found.oldest;
    w->unprotected = 0;
    for (uint64_t rest = found.used; rest; rest &= rest - 1) {
        unsigned page = (unsigned)__builtin_ctzll(rest);
        uintptr_t start = gt_sim_buffer_address(w->buffer, w->first_page + page);
        if (may_protect && owns_page(w->buffer, start) && !is_suspended(start))
            covered |= UINT64_C(1) << page;
        else
            w->unprotected |= UINT64_C(1) << start / GT_SIM_PAGE % 64;
    }
    protect(w, covered, covered & found.changed);
    return found.has_unretired;
}

void gt_sim_watch_update(void)
{
    bool may_protect = stale && can_protect();
    for (; stale; stale = stale->next_stale) {
        stale->is_stale = false;
        refresh(stale, may_protect);
        gt_sim_unprotected_pages |= stale->unprotected;
    }
}

static void update_listed(bool all)
{
    bool may_protect = listed && can_protect();
    uint64_t unprotected = 0;
    for (window **link = &listed; *link;) {
        window *w = *link;
        bool is_due = all || !w->oldest.timeline || gt_sim_epoch_is_awaited(w->oldest);
        w->is_listed = !is_due || refresh(w, may_protect);
        unprotected |= w->unprotected;
        if (w->is_listed)
            link = &w->next_listed;
        else
            *link = w->next_listed;
    }
    gt_sim_unprotected_pages = unprotected;
}

void gt_sim_watch_update_awaited(void)
{
    update_listed(false);
}

void gt_sim_watch_for_host_function(const gt_sim_vclock *after)
{
    host_function_after = after;
    update_listed(true);
}

void gt_sim_watch_prepare(void)
{
    if (runs)
        can_protect();
}

void gt_sim_watch_forget(gt_sim_buffer *buffer)
{
    if (!buffer->windows)
        return;
    for (window **link = &stale; *link;) {
        if ((*link)->buffer == buffer)
            *link = (*link)->next_stale;
        else
            link = &(*link)->next_stale;
    }
    for (window **link = &listed; *link;) {
        if ((*link)->buffer == buffer)
            *link = (*link)->next_listed;
        else
            link = &(*link)->next_listed;
    }
    for (size_t i = 0; i < window_count(buffer); i++) {
        if (buffer->windows[i])
            protect(buffer->windows[i], 0, 0);
        free(buffer->windows[i]);
    }
    free(buffer->windows);
    buffer->windows = NULL;
}

/* The page may be open already, if another thread got here first. */
static bool lift(gt_sim_buffer *buffer, size_t page, uint64_t pages)
{
    window *w = window_at(buffer, page);
    if (!w || !w->was_protected || !owns_page(buffer, gt_sim_buffer_address(buffer, page)))
        return false;
    mark_stale(w);
    if (!(w->no_write >> page % WINDOW_PAGES & 1))
        return gt_sim_pages_protect((void *)gt_sim_buffer_address(buffer, page), GT_SIM_PAGE,
                                    GT_SIM_FULL_ACCESS);
    protect(w, w->no_write & ~pages, w->no_read & ~pages);
    return true;
}

bool gt_sim_watch_lift_page(gt_sim_buffer *buffer, size_t page)
{
    return lift(buffer, page, UINT64_C(1) << page % WINDOW_PAGES);
}

bool gt_sim_watch_lift_around(gt_sim_buffer *buffer, size_t page)
{
    return lift(buffer, page, UINT64_MAX);
}

bool gt_sim_watch_allows_reads(const gt_sim_buffer *buffer, size_t page)
{
    const window *w = window_at(buffer, page);
    return !w || !(w->no_read >> page % WINDOW_PAGES & 1);
}

static void refresh_range(uintptr_t start, uintptr_t end)
{
    const gt_sim_buffer *buffer = gt_sim_buffer_find(start);
    for (uintptr_t at = start; buffer && at < end && at < gt_sim_buffer_end(buffer);
         at = gt_sim_next_page(at)) {
        window *w = window_at(buffer, gt_sim_buffer_page(buffer, at));
        if (w && w->is_listed)
            mark_stale(w);
    }
    gt_sim_watch_update();
}

/* With more at once than there is room for, the last slot grows to hold them all for good. */
int gt_sim_watch_suspend(uintptr_t start, uintptr_t end)
{
    int slot = 0;
    while (slot < MAX_SUSPENSIONS - 1 && suspensions[slot].end)
        slot++;
    if (!suspensions[slot].end || start < suspensions[slot].start)
        suspensions[slot].start = start;
    if (end > suspensions[slot].end)
        suspensions[slot].end = end;
    if (slot >= suspension_count)
        suspension_count = slot + 1;
    refresh_range(start, end);
    return slot;
}

void gt_sim_watch_resume(int suspension)
{
    uintptr_t end = suspensions[suspension].end;
    if (suspension == MAX_SUSPENSIONS - 1)
        return;
    suspensions[suspension].end = 0;
    refresh_range(suspensions[suspension].start, end);
}
