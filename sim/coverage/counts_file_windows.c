/* Windows has only the source front end, whose counts the host compiler's own runtime writes. */
#include "counts_file.h"

char *gt_sim_counts_file_place(const char *path)
{
    (void)path;
    return NULL;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the header's signature */
void gt_sim_counts_file_add(char *path, const gt_sim_count_layout *layout, const uint64_t *counts,
                            uint32_t *room)
{
    (void)path, (void)layout, (void)counts, (void)room;
}

void gt_sim_counts_on_fork(void (*handler)(void))
{
    (void)handler;
}
