#include "matrix.h"

#include "runtime/observer.h"

#include <math.h>
#include <stdlib.h>

gt_sim_matrix gt_sim_matrix_of(const char *name, const void *data, cudaDataType type, int64_t rows,
                               int64_t columns, int64_t ld)
{
    return (gt_sim_matrix){
        name,          (void *)data,    type, rows, columns, .row_stride = 1, .column_stride = ld,
        .below = rows, .above = columns};
}

gt_sim_matrix gt_sim_vector_of(const char *name, const void *data, cudaDataType type, int64_t count,
                               int64_t increment)
{
    gt_sim_matrix vector = gt_sim_matrix_of(name, data, type, count, 1, 0);
    vector.row_stride = increment;
    vector.first = increment < 0 && count > 0 ? (1 - count) * increment : 0;
    return vector;
}

static void swap(int64_t *a, int64_t *b)
{
    int64_t kept = *a;
    *a = *b;
    *b = kept;
}

gt_sim_matrix gt_sim_matrix_under(int op, gt_sim_matrix matrix)
{
    if (!op)
        return matrix;
    swap(&matrix.rows, &matrix.columns);
    swap(&matrix.row_stride, &matrix.column_stride);
    swap(&matrix.below, &matrix.above);
    if (matrix.packing)
        matrix.packing =
            matrix.packing == GT_SIM_PACKED_ROWS ? GT_SIM_PACKED_COLUMNS : GT_SIM_PACKED_ROWS;
    matrix.is_conjugate ^= op == 2;
    return matrix;
}

gt_sim_matrix gt_sim_operand_of(const char *name, const void *data, cudaDataType type, int op,
                                int64_t rows, int64_t columns, int64_t ld)
{
    if (op)
        swap(&rows, &columns);
    return gt_sim_matrix_under(op, gt_sim_matrix_of(name, data, type, rows, columns, ld));
}

gt_sim_matrix gt_sim_matrix_triangle(gt_sim_matrix matrix, bool is_upper, gt_sim_symmetry symmetry)
{
    *(is_upper ? &matrix.below : &matrix.above) = 0;
    matrix.symmetry = symmetry;
    return matrix;
}

gt_sim_matrix gt_sim_matrix_block(gt_sim_matrix matrix, int64_t row, int64_t column, int64_t rows,
                                  int64_t columns)
{
    matrix.first += row * matrix.row_stride + column * matrix.column_stride;
    matrix.below = matrix.rows = rows;
    matrix.above = matrix.columns = columns;
    return matrix;
}

gt_sim_range gt_sim_matrix_stored_rows(const gt_sim_matrix *matrix, int64_t column)
{
    int64_t start = column - matrix->above, last = column + matrix->below;
    if (matrix->has_unit_diagonal) {
        start += !matrix->above;
        last -= !matrix->below;
    }
    return (gt_sim_range){gt_sim_max(start, 0), gt_sim_min(last + 1, matrix->rows)};
}

static int64_t index_of(const gt_sim_matrix *matrix, int64_t i, int64_t j)
{
    if (!matrix->packing)
        return matrix->first + i * matrix->row_stride + j * matrix->column_stride;
    bool by_rows = matrix->packing == GT_SIM_PACKED_ROWS;
    if (by_rows)
        swap(&i, &j);
    bool lines_grow = !(by_rows ? matrix->above : matrix->below);
    return i + j * (lines_grow ? j + 1 : 2 * matrix->rows - j - 1) / 2;
}

static char *address_of(const gt_sim_matrix *matrix, int64_t index)
{
    return (char *)((uintptr_t)matrix->data + (uintptr_t)index * gt_sim_type_size(matrix->type));
}

gt_sim_matrix gt_sim_matrix_member(gt_sim_matrix batch, int64_t index)
{
    if (!batch.is_pointer_array) {
        batch.data = batch.data ? address_of(&batch, index * batch.batch_stride) : NULL;
    } else if (batch.data) {
        void **pointer = (void **)batch.data + index;
        gt_sim_library_reads(batch.name, pointer, sizeof *pointer);
        batch.data = *pointer;
    }
    return batch;
}

/* Faults unless all from the first stored element to the last is in one allocation. */
static void check_span(const gt_sim_matrix *matrix, bool is_write)
{
    int64_t least = INT64_MAX, most = INT64_MIN;
    for (int64_t j = 0; j < matrix->columns; j++) {
        gt_sim_range rows = gt_sim_matrix_stored_rows(matrix, j);
        if (rows.start >= rows.end)
            continue;
        int64_t top = index_of(matrix, rows.start, j), bottom = index_of(matrix, rows.end - 1, j);
        least = gt_sim_min(least, gt_sim_min(top, bottom));
        most = gt_sim_max(most, gt_sim_max(top, bottom));
    }
    if (least > most)
        return;
    size_t size = gt_sim_type_size(matrix->type),
           part = gt_sim_type_size(gt_sim_type_part(matrix->type));
    if ((uintptr_t)matrix->data % part)
        gt_sim_library_fault("needs '%s' to be aligned to %zu bytes", matrix->name, part);
    least = gt_sim_min(least, 0);
    double bytes = ((double)most - (double)least + 1) * (double)size;
    gt_sim_library_spans(matrix->name, address_of(matrix, least), (size_t)fmin(bytes, 0x1p62),
                         is_write);
}

static void declare_run(const gt_sim_matrix *matrix, int64_t index, int64_t count, bool is_write)
{
    size_t size = (size_t)count * gt_sim_type_size(matrix->type);
    if (is_write)
        gt_sim_library_writes(matrix->name, address_of(matrix, index), size);
    else
        gt_sim_library_reads(matrix->name, address_of(matrix, index), size);
}

static void declare(const gt_sim_matrix *given, bool is_write)
{
    if (!given->name || given->rows <= 0 || given->columns <= 0)
        return;
    bool by_rows = given->packing
                       ? given->packing == GT_SIM_PACKED_ROWS
                       : given->rows == 1 || (given->columns > 1 && llabs(given->row_stride) != 1);
    gt_sim_matrix matrix = gt_sim_matrix_under(by_rows, *given);
    check_span(&matrix, is_write);
    for (int64_t j = 0; gt_sim_checks && j < matrix.columns; j++) {
        gt_sim_range rows = gt_sim_matrix_stored_rows(&matrix, j);
        if (rows.start < rows.end && (matrix.packing || matrix.row_stride == 1)) {
            declare_run(&matrix, index_of(&matrix, rows.start, j), rows.end - rows.start, is_write);
            continue;
        }
        for (int64_t i = rows.start; i < rows.end; i++)
            declare_run(&matrix, index_of(&matrix, i, j), 1, is_write);
    }
}

void gt_sim_matrix_spans(const gt_sim_matrix *matrix)
{
    check_span(matrix, false);
}

void gt_sim_matrix_reads(const gt_sim_matrix *matrix)
{
    declare(matrix, false);
}

void gt_sim_matrix_writes(const gt_sim_matrix *matrix)
{
    declare(matrix, true);
}

static bool is_stored(const gt_sim_matrix *matrix, int64_t row, int64_t column)
{
    return row - column <= matrix->below && column - row <= matrix->above;
}

gt_sim_number gt_sim_matrix_get(const gt_sim_matrix *matrix, int64_t row, int64_t column)
{
    bool is_hermitian = matrix->symmetry == GT_SIM_HERMITIAN, conjugates = matrix->is_conjugate;
    if (row == column && matrix->has_unit_diagonal)
        return 1;
    if (!is_stored(matrix, row, column)) {
        swap(&row, &column);
        if (!matrix->symmetry || !is_stored(matrix, row, column))
            return 0;
        conjugates ^= is_hermitian;
    }
    gt_sim_number value = gt_sim_load(matrix->type, matrix->data, index_of(matrix, row, column));
    return is_hermitian && row == column ? creal(value) : conjugates ? conj(value) : value;
}

void gt_sim_matrix_set(const gt_sim_matrix *matrix, int64_t row, int64_t column,
                       gt_sim_number value)
{
    if (row == column && matrix->symmetry == GT_SIM_HERMITIAN)
        value = creal(value);
    gt_sim_store(matrix->type, matrix->data, index_of(matrix, row, column),
                 matrix->is_conjugate ? conj(value) : value);
}

gt_sim_matrix gt_sim_matrix_new(int64_t rows, int64_t columns, bool is_complex)
{
    cudaDataType type = is_complex ? CUDA_C_64F : CUDA_R_64F;
    return gt_sim_matrix_of(NULL, gt_sim_scratch(columns, (size_t)rows * gt_sim_type_size(type)),
                            type, rows, columns, gt_sim_max(rows, 1));
}

static void copy_elements(const gt_sim_matrix *to, const gt_sim_matrix *from)
{
    GT_SIM_EACH_STORED(i, j, to)
        gt_sim_matrix_set(to, i, j, gt_sim_matrix_get(from, i, j));
}

gt_sim_matrix gt_sim_matrix_fetch(gt_sim_matrix from)
{
    gt_sim_matrix_reads(&from);
    gt_sim_matrix copy =
        gt_sim_matrix_new(from.rows, from.columns, gt_sim_type_is_complex(from.type));
    copy_elements(&copy, &from);
    return copy;
}

void gt_sim_matrix_assign(gt_sim_matrix to, gt_sim_matrix from)
{
    gt_sim_matrix_reads(&from);
    gt_sim_matrix_writes(&to);
    copy_elements(&to, &from);
}

void gt_sim_array_put(const char *name, void *array, cudaDataType type, int64_t index,
                      gt_sim_number value)
{
    gt_sim_matrix element = gt_sim_vector_of(name, array, type, 1, 1);
    element.first = index;
    gt_sim_matrix_writes(&element);
    gt_sim_matrix_set(&element, 0, 0, value);
}

void gt_sim_matrix_copy(const gt_sim_matrix *to, const gt_sim_matrix *from)
{
    bool is_contiguous = to->row_stride == 1 && from->row_stride == 1;
    check_span(from, false);
    check_span(to, true);
    for (int64_t j = 0; j < to->columns; j++) {
        gt_sim_range rows = gt_sim_matrix_stored_rows(to, j);
        int64_t step = is_contiguous ? rows.end - rows.start : 1;
        for (int64_t i = rows.start; i < rows.end; i += step)
            gt_sim_library_copy(to->name, address_of(to, index_of(to, i, j)), from->name,
                                address_of(from, index_of(from, i, j)),
                                (size_t)step * gt_sim_type_size(to->type));
    }
}
