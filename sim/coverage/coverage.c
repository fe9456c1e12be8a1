#include "coverage.h"

#include "core/lock.h"
#include "counts_file.h"

#include <stdatomic.h>
#include <stdlib.h>

/* One thread's counters, or those of an object's host code. */
typedef struct tally {
    struct tally *next;
    const void *thread;
    const uint64_t *_Atomic counters; /* NULL once they are detached */
} tally;

/* Units and tallies are never freed, so that saving needs no lock of theirs. */
struct gt_sim_coverage {
    gt_sim_coverage *next;
    gt_sim_count_layout layout;
    char *path;
    tally *_Atomic tallies;
    uint64_t *saved, *unsaved;
    uint32_t *room;
    atomic_flag is_saving;
};

static gt_sim_coverage *_Atomic units;

static void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    if (!memory)
        abort();
    return memory;
}

/* Works out what is unsaved, and takes it as saved. Threads may go on counting meanwhile. */
static bool take_unsaved(gt_sim_coverage *unit)
{
    bool any = false;
    for (size_t i = 0; i < unit->layout.counters; i++)
        unit->unsaved[i] = -unit->saved[i];
    for (const tally *each = unit->tallies; each; each = each->next) {
        const uint64_t *counters = each->counters;
        if (!counters)
            return false;
        for (size_t i = 0; i < unit->layout.counters; i++)
            unit->unsaved[i] += __atomic_load_n(&counters[i], __ATOMIC_RELAXED);
    }
    for (size_t i = 0; i < unit->layout.counters; i++) {
        unit->saved[i] += unit->unsaved[i];
        any |= unit->unsaved[i] != 0;
    }
    return any;
}

static void save(gt_sim_coverage *unit)
{
    if (atomic_flag_test_and_set(&unit->is_saving))
        return;
    if (take_unsaved(unit) && unit->path)
        gt_sim_counts_file_add(unit->path, &unit->layout, unit->unsaved, unit->room);
    atomic_flag_clear(&unit->is_saving);
}

void gt_sim_coverage_save(void)
{
    for (gt_sim_coverage *unit = units; unit; unit = unit->next)
        save(unit);
}

/* After the program's own destructors, which may launch kernels. */
__attribute__((destructor(101))) static void save_at_exit(void)
{
    gt_sim_coverage_save();
}

void gt_sim_coverage_reset(void)
{
    for (gt_sim_coverage *unit = units; unit; unit = unit->next) {
        take_unsaved(unit);
        atomic_flag_clear(&unit->is_saving);
    }
}

gt_sim_coverage *gt_sim_coverage_open(const char *text)
{
    gt_sim_count_layout layout;
    if (!gt_sim_count_layout_open(&layout, text))
        return NULL;
    gt_sim_coverage *unit = allocate(0, sizeof *unit);
    unit->layout = layout;
    unit->path = gt_sim_counts_file_place(layout.path);
    unit->saved = allocate(layout.counters, sizeof *unit->saved);
    unit->unsaved = allocate(layout.counters, sizeof *unit->unsaved);
    unit->room = allocate(layout.words, sizeof *unit->room);
    gt_sim_lock();
    if (!units)
        gt_sim_counts_on_fork(gt_sim_coverage_reset);
    unit->next = units;
    units = unit;
    gt_sim_unlock();
    return unit;
}

size_t gt_sim_coverage_size(const gt_sim_coverage *unit)
{
    return unit->layout.counters;
}

static void add_tally(gt_sim_coverage *unit, const void *thread, const uint64_t *counters)
{
    tally *added = allocate(0, sizeof *added);
    added->thread = thread;
    added->counters = counters;
    added->next = unit->tallies;
    while (!atomic_compare_exchange_weak(&unit->tallies, &added->next, added))
        continue;
}

uint64_t *gt_sim_coverage_counters(gt_sim_coverage *unit)
{
    static _Thread_local char self;
    for (const tally *each = unit->tallies; each; each = each->next) {
        if (each->thread == &self)
            return (uint64_t *)each->counters;
    }
    /* With a cache line to spare, so that threads share none. */
    uint64_t *counters = allocate(unit->layout.counters + 8, sizeof *counters);
    add_tally(unit, &self, counters);
    return counters;
}

void gt_sim_coverage_attach(const char *text, uint64_t *counters)
{
    gt_sim_coverage *unit = gt_sim_coverage_open(text);
    if (unit)
        add_tally(unit, NULL, counters);
}

void gt_sim_coverage_detach(const uint64_t *counters)
{
    for (gt_sim_coverage *unit = units; unit; unit = unit->next) {
        tally *only = unit->tallies;
        if (only && only->counters == counters) {
            save(unit);
            only->counters = NULL;
        }
    }
}
