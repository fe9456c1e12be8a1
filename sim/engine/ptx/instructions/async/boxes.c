#include "boxes.h"

static unsigned extent(const gt_sim_tensor_map *map, unsigned axis)
{
    return (map->box[axis] + map->steps[axis] - 1U) / map->steps[axis];
}

uint64_t gt_ptx_box_rows(const gt_sim_tensor_map *map)
{
    if (map->is_im2col)
        return map->box[1];
    uint64_t rows = 1;
    for (unsigned axis = 1; axis < map->rank; axis++)
        rows *= extent(map, axis);
    return rows;
}

static void next_in_tile(const gt_sim_tensor_map *map, const gt_ptx_box_place *place, int64_t *at)
{
    for (unsigned axis = 1; axis < map->rank; axis++) {
        at[axis] += map->steps[axis];
        if (at[axis] - place->start[axis] < map->box[axis])
            return;
        at[axis] = place->start[axis];
    }
}

/* The filter moves through the corners' box, and on to the next image. */
static void next_pixel(const gt_sim_tensor_map *map, int64_t *at)
{
    unsigned axis = 1;
    for (; axis < map->rank - 1U; axis++) {
        at[axis] += map->steps[axis];
        if (at[axis] <= (int64_t)map->last[axis] + map->upper[axis - 1])
            return;
        at[axis] = map->lower[axis - 1];
    }
    at[axis]++;
}

/* Its size is 0 if the row lies outside the tensor. */
static gt_ptx_span span_of_row(const gt_sim_tensor_map *map, const gt_ptx_box_place *place,
                               const int64_t *at)
{
    uint64_t size = gt_sim_tensor_element_size(map), address = map->address;
    int64_t first = at[0] < 0 ? 0 : at[0], end = at[0] + map->box[0];
    end = end > map->last[0] ? map->last[0] + INT64_C(1) : end;
    for (unsigned axis = 1; axis < map->rank; axis++) {
        int64_t index = at[axis] + (axis < map->rank - 1U ? place->offsets[axis - 1] : 0);
        if (index < 0 || index > map->last[axis])
            return (gt_ptx_span){0};
        address += (uint64_t)index * map->strides[axis - 1];
    }
    return (gt_ptx_span){address + (uint64_t)first * size,
                         (uint32_t)((uint64_t)(first - at[0]) * size),
                         first < end ? (uint32_t)((uint64_t)(end - first) * size) : 0};
}

unsigned gt_ptx_box_spans(const gt_sim_tensor_map *map, const gt_ptx_box_place *place,
                          gt_ptx_span *spans)
{
    int64_t at[GT_SIM_MAX_TENSOR_RANK];
    uint32_t row_size = map->box[0] * gt_sim_tensor_element_size(map);
    unsigned count = 0;
    for (unsigned axis = 0; axis < GT_SIM_MAX_TENSOR_RANK; axis++)
        at[axis] = place->start[axis];
    for (uint32_t row = 0, rows = (uint32_t)gt_ptx_box_rows(map); row < rows; row++) {
        spans[count] = span_of_row(map, place, at);
        spans[count].offset += row * row_size;
        count += spans[count].size != 0;
        if (map->is_im2col)
            next_pixel(map, at);
        else
            next_in_tile(map, place, at);
    }
    return count;
}
