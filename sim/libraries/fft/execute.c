#include "execute.h"

#include "common/matrix.h"
#include "transform.h"

#include <math.h>

enum { LAST = GT_SIM_FFT_AXES - 1, COST_OF_A_BUTTERFLY = 4, COST_OF_AN_ELEMENT = 32 };

typedef struct {
    gt_sim_fft_shape shape;
    int sign;
    void *input, *output, *work_area;
    size_t work_size;
    bool is_on_host;
} transform_job;

static bool is_complex(const gt_sim_fft_layout *side)
{
    return gt_sim_type_is_complex(side->type);
}

/* Of a real transform, the complex side has only the first half of the last axis. */
static int64_t width_of(const gt_sim_fft_shape *shape, const gt_sim_fft_layout *side)
{
    bool is_half = is_complex(side) && !(is_complex(&shape->input) && is_complex(&shape->output));
    return is_half ? shape->n[LAST] / 2 + 1 : shape->n[LAST];
}

/* In place, a real side is padded to the size of the complex one. */
static void use_basic_layout(const gt_sim_fft_shape *shape, gt_sim_fft_layout *side,
                             bool is_in_place)
{
    int64_t width =
        !is_complex(side) && is_in_place ? 2 * (shape->n[LAST] / 2 + 1) : width_of(shape, side);
    *side = (gt_sim_fft_layout){
        side->type, {shape->n[0], shape->n[1], width}, 1, shape->n[0] * shape->n[1] * width};
}

/* One plane of one member of the batch, with a column for each line along the last axis. */
static gt_sim_matrix plane_of(const transform_job *job, bool is_input, int64_t index)
{
    const gt_sim_fft_shape *shape = &job->shape;
    const gt_sim_fft_layout *side = is_input ? &shape->input : &shape->output;
    const char *name = job->is_on_host ? NULL : is_input ? "idata" : "odata";
    gt_sim_matrix plane =
        gt_sim_matrix_of(name, is_input ? job->input : job->output, side->type,
                         width_of(shape, side), shape->n[1], side->embed[LAST] * side->stride);
    plane.row_stride = side->stride;
    plane.first = index / shape->n[0] * side->distance +
                  index % shape->n[0] * side->embed[1] * plane.column_stride;
    return plane;
}

/* The same part of the whole batch in scratch memory. */
static gt_sim_matrix copy_of(gt_sim_matrix plane, gt_sim_number *all, int64_t length, int64_t index)
{
    return gt_sim_matrix_of(NULL, all + index * plane.columns * length, CUDA_C_64F, plane.rows,
                            plane.columns, length);
}

static void complete_lines(gt_sim_number *all, int64_t count, int64_t length)
{
    for (gt_sim_number *line = all; line < all + count; line += length) {
        for (int64_t k = length / 2 + 1; k < length; k++)
            line[k] = conj(line[length - k]);
    }
}

/* All of the input is read first, since the output may overlap any of it. */
static void run(const void *data)
{
    const transform_job *job = data;
    const int64_t *n = job->shape.n, planes = job->shape.batch * n[0],
                  count = planes * n[1] * n[LAST];
    gt_sim_library_borrows("the work area", job->work_area, job->work_size);
    gt_sim_number *all = gt_sim_scratch(count, sizeof *all);
    for (int64_t i = 0; i < planes; i++) {
        gt_sim_matrix plane = plane_of(job, true, i);
        gt_sim_matrix_assign(copy_of(plane, all, n[LAST], i), plane);
    }
    gt_sim_dft_apply(gt_sim_dft_prepare(n[0], job->sign), all, count, n[1] * n[LAST]);
    gt_sim_dft_apply(gt_sim_dft_prepare(n[1], job->sign), all, count, n[LAST]);
    if (!is_complex(&job->shape.output))
        complete_lines(all, count, n[LAST]);
    gt_sim_dft_apply(gt_sim_dft_prepare(n[LAST], job->sign), all, count, 1);
    for (int64_t i = 0; i < planes; i++) {
        gt_sim_matrix plane = plane_of(job, false, i);
        gt_sim_matrix_assign(plane, copy_of(plane, all, n[LAST], i));
    }
}

static bool is_aligned(const gt_sim_fft_arguments *c, const gt_sim_fft_shape *shape)
{
    size_t size = 2 * gt_sim_type_size(gt_sim_type_part(shape->input.type));
    return ((uintptr_t)c->input | (uintptr_t)c->output) % size == 0 ||
           gt_sim_library_reject(
               c->function, "its data must be aligned to %zu bytes, as complex numbers are", size);
}

cufftResult gt_sim_fft_run(const gt_sim_fft_arguments *c, const gt_sim_fft_plan_state *plan,
                           bool is_on_host)
{
    transform_job job = {plan->shape, c->direction,    c->input,
                         c->output,   plan->work_area, plan->work_area ? plan->work_size : 0,
                         is_on_host};
    gt_sim_fft_shape *shape = &job.shape;
    if (c->type && c->type != plan->type) {
        gt_sim_library_reject(c->function, "its plan is for another type of transform");
        return CUFFT_INVALID_PLAN;
    }
    if (!is_complex(&shape->input) || !is_complex(&shape->output))
        job.sign = is_complex(&shape->input) ? CUFFT_INVERSE : CUFFT_FORWARD;
    if (!GT_SIM_GIVEN(c, input) || !GT_SIM_GIVEN(c, output) || !is_aligned(c, shape) ||
        !(job.sign == CUFFT_FORWARD || job.sign == CUFFT_INVERSE ||
          gt_sim_library_reject(c->function,
                                "its direction is neither CUFFT_FORWARD nor CUFFT_INVERSE")))
        return CUFFT_INVALID_VALUE;
    if (plan->needs_work_area && !plan->work_area && !is_on_host)
        return CUFFT_NO_WORKSPACE;
    if (shape->is_basic) {
        use_basic_layout(shape, &shape->input, c->input == c->output);
        use_basic_layout(shape, &shape->output, c->input == c->output);
    }
    double size = (double)shape->n[0] * (double)shape->n[1] * (double)shape->n[LAST];
    gt_sim_library_call call = {c->function, run, &job, sizeof job,
                                (double)shape->batch * size *
                                    (COST_OF_AN_ELEMENT + COST_OF_A_BUTTERFLY * log2(size))};
    return (is_on_host ? gt_sim_library_finish : gt_sim_library_submit)(plan->stream, call)
               ? CUFFT_EXEC_FAILED
               : CUFFT_SUCCESS;
}

cufftResult gt_sim_fft_execute(const gt_sim_fft_arguments *c)
{
    const gt_sim_fft_plan_state *plan = gt_sim_fft_find_made(c->function, c->plan);
    return plan && !plan->device_count ? gt_sim_fft_run(c, plan, false) : CUFFT_INVALID_PLAN;
}
