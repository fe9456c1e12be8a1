#include "text/comparison.h"
#include "terminal/summary.h"

enum { MAX_ENTRIES = 8 };

void gt_comparison_print(const gt_console *console, const gt_results *results)
{
    if (!results->baseline.dir)
        return;
    gt_arena *arena = gt_arena_open();
    gt_change_groups groups = gt_comparison_group(arena, results, MAX_ENTRIES);
    gt_console_print(console, GT_BOLD, "\n%s%s\n", gt_comparison_heading(arena, &results->baseline),
                     groups.count ? "" : ": nothing has changed");
    GT_EACH(const gt_change_group, group, groups) {
        gt_console_print(console, group->style, "  %s (%zu)\n", group->title, group->count);
        GT_EACH(const gt_change_entry, entry, group->first) {
            gt_console_print(console, GT_PLAIN, "    %s", entry->name);
            gt_console_print(console, GT_DIM, "%s%s\n", entry->detail ? ": " : "",
                             entry->detail ? entry->detail : "");
        }
        if (group->count > group->first.count)
            gt_console_print(console, GT_DIM, "    and %zu more, in results.json\n",
                             group->count - group->first.count);
    }
    gt_arena_close(arena);
}
