#include "images.h"

#include "core/lock.h"
#include "core/report.h"

const gt_sim_image *gt_sim_image_at(const void *base, gt_sim_image_reader *read, const void *data)
{
    static gt_sim_image *images;
    gt_sim_lock();
    gt_sim_image *found = images;
    while (found && found->base != base)
        found = found->next;
    if (!found) {
        found = read(base, data);
        found->next = images;
        images = found;
    }
    gt_sim_unlock();
    return found;
}

void gt_sim_image_lines(const gt_sim_image *image, uintptr_t pc, gt_sim_line_visitor *visit,
                        void *data)
{
    if (!image)
        return;
    char path[GT_OS_LONGEST_PATH];
    uint64_t linked = pc - (uintptr_t)image->base + image->linked_base;
    int line = gt_sim_line_table_find(&image->lines, linked, path, sizeof path);
    if (line)
        visit(data, path, line);
}
