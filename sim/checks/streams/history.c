#include "history.h"

#include "core/report.h"

#include <stdlib.h>
#include <string.h>

enum { GROUP_PAGES = 64 };

gt_sim_op *gt_sim_op_open(const gt_sim_task *task)
{
    const gt_sim_work *work = &task->work;
    const char *name = work->kind == GT_SIM_KERNEL_WORK    ? work->grid.kernel->name
                       : work->kind == GT_SIM_LIBRARY_WORK ? work->call.name
                                                           : NULL;
    gt_sim_op op = {
        1, task->epoch, work->kind, name, work->origin, task->graph_launch, .stream = task->stream};
    return gt_sim_duplicate(&op, sizeof op);
}

gt_sim_op *gt_sim_op_retain(gt_sim_op *op)
{
    if (op)
        op->references++;
    return op;
}

void gt_sim_op_release(gt_sim_op *op)
{
    if (op && !--op->references)
        free(op);
}

/* The bits of a word for the bytes from `first` to `end`. */
static uint64_t range_word(unsigned first, unsigned end, unsigned word)
{
    unsigned base = word * 64;
    if (end <= base || first >= base + 64)
        return 0;
    return (first > base ? UINT64_MAX << (first - base) : UINT64_MAX) &
           (end < base + 64 ? UINT64_MAX >> (base + 64 - end) : UINT64_MAX);
}

static uint64_t word_of(const gt_sim_byte_use *use, unsigned word)
{
    return range_word(use->first, use->end, word) & (use->bits ? use->bits[word] : UINT64_MAX);
}

bool gt_sim_byte_use_fit(gt_sim_byte_use *use, uint64_t *bits)
{
    unsigned low = use->first / 64, high = (use->end + 63U) / 64;
    use->bits = bits;
    while (low < high && !word_of(use, low))
        low++;
    while (low < high && !word_of(use, high - 1))
        high--;
    if (low == high)
        return false;
    use->first = (uint16_t)(low * 64 + (unsigned)__builtin_ctzll(word_of(use, low)));
    use->end = (uint16_t)(high * 64 - (unsigned)__builtin_clzll(word_of(use, high - 1)));
    uint64_t gaps = (~bits[low] & range_word(use->first, use->end, low)) |
                    (~bits[high - 1] & range_word(use->first, use->end, high - 1));
    for (unsigned word = low + 1; word + 1 < high; word++)
        gaps |= ~bits[word];
    if (!gaps)
        use->bits = NULL;
    return true;
}

unsigned gt_sim_byte_use_overlap(const gt_sim_byte_use *a, const gt_sim_byte_use *b)
{
    unsigned first = a->first > b->first ? a->first : b->first;
    unsigned end = a->end < b->end ? a->end : b->end;
    if (first >= end)
        return GT_SIM_PAGE;
    for (unsigned word = first / 64; word * 64 < end; word++) {
        uint64_t both = word_of(a, word) & word_of(b, word);
        if (both)
            return word * 64 + (unsigned)__builtin_ctzll(both);
    }
    return GT_SIM_PAGE;
}

static uint64_t *copy_bits(const gt_sim_byte_use *use)
{
    uint64_t *bits = gt_sim_alloc(GT_SIM_PAGE / 8);
    for (unsigned word = use->first / 64; word * 64 < use->end; word++)
        bits[word] = word_of(use, word);
    return bits;
}

/* Returns whether any bytes are left. */
static bool subtract(gt_sim_byte_use *use, const gt_sim_byte_use *other)
{
    if (!other->bits && other->first <= use->first && other->end >= use->end)
        return false;
    uint64_t *bits = use->bits ? use->bits : copy_bits(use);
    for (unsigned word = other->first / 64; word * 64 < other->end; word++)
        bits[word] &= ~word_of(other, word);
    bool any = gt_sim_byte_use_fit(use, bits);
    if (!use->bits)
        free(bits);
    return any;
}

static void unite(gt_sim_byte_use *use, const gt_sim_byte_use *other)
{
    if (use->bits || other->bits || other->first > use->end || other->end < use->first) {
        if (!use->bits)
            use->bits = copy_bits(use);
        for (unsigned word = other->first / 64; word * 64 < other->end; word++)
            use->bits[word] |= word_of(other, word);
    }
    use->first = use->first < other->first ? use->first : other->first;
    use->end = use->end > other->end ? use->end : other->end;
}

static void close_use(gt_sim_byte_use *use)
{
    free(use->bits);
    gt_sim_op_release(use->op);
}

static void remove_at(gt_sim_page_history *page, uint32_t index)
{
    close_use(&page->uses[index]);
    page->uses[index] = page->uses[--page->count];
}

static void make_room(gt_sim_page_history *page)
{
    if (page->count < page->capacity)
        return;
    for (uint32_t i = page->count; i--;) {
        if (gt_sim_epoch_is_retired(page->uses[i].op->epoch))
            remove_at(page, i);
    }
    page->capacity = 2 * page->count + 1;
    page->uses = gt_sim_realloc(page->uses, page->capacity * sizeof *page->uses);
}

static void append(gt_sim_page_history *page, const gt_sim_byte_use *use)
{
    gt_sim_byte_use *last = page->count ? &page->uses[page->count - 1] : NULL;
    if (last && last->op == use->op && last->kind == use->kind && last->site == use->site) {
        unite(last, use);
        return;
    }
    make_room(page);
    gt_sim_byte_use *added = &page->uses[page->count++];
    *added = *use;
    added->bits = use->bits ? copy_bits(use) : NULL;
    gt_sim_op_retain(use->op);
}

static size_t group_count(const gt_sim_history *history)
{
    return (history->page_count + GROUP_PAGES - 1) / GROUP_PAGES;
}

static size_t pages_in_group(const gt_sim_history *history, size_t group)
{
    size_t rest = history->page_count - group * GROUP_PAGES;
    return rest < GROUP_PAGES ? rest : GROUP_PAGES;
}

const gt_sim_page_history *gt_sim_history_page(const gt_sim_history *history, size_t page)
{
    const gt_sim_page_history *group = history->groups ? history->groups[page / GROUP_PAGES] : NULL;
    return group ? &group[page % GROUP_PAGES] : NULL;
}

static gt_sim_page_history *open_page(gt_sim_history *history, size_t page)
{
    if (!history->groups)
        history->groups = gt_sim_alloc(group_count(history) * sizeof(gt_sim_page_history *));
    gt_sim_page_history **group = &history->groups[page / GROUP_PAGES];
    if (!*group)
        *group = gt_sim_alloc(pages_in_group(history, page / GROUP_PAGES) * sizeof **group);
    return &(*group)[page % GROUP_PAGES];
}

/* Whatever would race with the earlier use then races with the later one. */
static bool takes_place_of(const gt_sim_byte_use *use, const gt_sim_byte_use *earlier)
{
    return use->kind == earlier->kind ? use->op != earlier->op : use->kind == GT_SIM_WRITES;
}

void gt_sim_history_add(gt_sim_history *history, size_t page, const gt_sim_byte_use *use,
                        const gt_sim_vclock *after, gt_sim_overlap_handler *unordered)
{
    gt_sim_page_history *uses = open_page(history, page);
    for (uint32_t i = uses->count; i--;) {
        gt_sim_byte_use *earlier = &uses->uses[i];
        if (earlier->first >= use->end || earlier->end <= use->first)
            continue;
        if (gt_sim_epoch_is_retired(earlier->op->epoch)) {
            remove_at(uses, i);
        } else if (earlier->op == use->op || gt_sim_vclock_covers(after, earlier->op->epoch)) {
            if (takes_place_of(use, earlier) && !subtract(earlier, use))
                remove_at(uses, i);
        } else if (gt_sim_use_changes(use->kind) || gt_sim_use_changes(earlier->kind)) {
            unsigned byte = gt_sim_byte_use_overlap(earlier, use);
            if (byte < GT_SIM_PAGE)
                unordered(earlier, use, page, byte);
        }
    }
    append(uses, use);
}

void gt_sim_history_clear(gt_sim_history *history,
                          void (*visit)(const gt_sim_byte_use *use, size_t page))
{
    for (size_t group = 0; history->groups && group < group_count(history); group++) {
        gt_sim_page_history *pages = history->groups[group];
        for (size_t i = 0; pages && i < pages_in_group(history, group); i++) {
            for (uint32_t j = 0; j < pages[i].count; j++) {
                if (visit)
                    visit(&pages[i].uses[j], group * GROUP_PAGES + i);
                close_use(&pages[i].uses[j]);
            }
            free(pages[i].uses);
        }
        free(pages);
    }
    free(history->groups);
    history->groups = NULL;
}
