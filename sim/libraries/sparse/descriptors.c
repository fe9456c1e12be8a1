#include "descriptors.h"

#include "runtime/handles.h"

#include <string.h>

static gt_sim_handle_kind matrix_kind = {.size = sizeof(gt_sim_sparse_matrix)};
static gt_sim_handle_kind legacy_kind = {.size = sizeof(struct cusparseMatDescr)};

gt_sim_sparse_matrix *gt_sim_sparse_find(const char *function, const void *descriptor)
{
    return gt_sim_library_has_open(function, "descriptor", &matrix_kind, descriptor)
               ? (void *)descriptor
               : NULL;
}

#define FIND(matrix, function, descriptor, arguments_are_valid)                                    \
    gt_sim_sparse_matrix *matrix = gt_sim_sparse_find(function, descriptor);                       \
    if (!matrix || !(arguments_are_valid))                                                         \
    return CUSPARSE_STATUS_INVALID_VALUE

static cudaDataType data_type_of(cusparseIndexType_t type)
{
    return type == CUSPARSE_INDEX_64I   ? CUDA_R_64I
           : type == CUSPARSE_INDEX_16U ? CUDA_R_16U
                                        : CUDA_R_32I;
}

static void *advance(void *array, cudaDataType type, int64_t count)
{
    return array ? (char *)array + count * (int64_t)gt_sim_type_size(type) : NULL;
}

gt_sim_sparse_matrix gt_sim_sparse_member(gt_sim_sparse_matrix matrix, int64_t index)
{
    if (matrix.batches > 1) {
        matrix.offsets = advance(matrix.offsets, data_type_of(matrix.offset_type),
                                 index * matrix.offsets_stride);
        matrix.indices =
            advance(matrix.indices, data_type_of(matrix.index_type), index * matrix.indices_stride);
        matrix.values = advance(matrix.values, matrix.type, index * matrix.values_stride);
    }
    return matrix;
}

gt_sim_matrix gt_sim_sparse_dense_view(const gt_sim_sparse_matrix *dense, int op)
{
    return gt_sim_matrix_under(op, gt_sim_operand_of(dense->name, dense->values, dense->type,
                                                     dense->order == CUSPARSE_ORDER_ROW,
                                                     dense->rows, dense->columns, dense->ld));
}

gt_sim_matrix gt_sim_sparse_values(const gt_sim_sparse_matrix *sparse)
{
    return gt_sim_vector_of("values", sparse->values, sparse->type,
                            sparse->slots * sparse->block_rows * sparse->block_columns, 1);
}

gt_sim_matrix gt_sim_sparse_indices(const gt_sim_sparse_matrix *sparse)
{
    return gt_sim_vector_of(sparse->has_own_indices ? NULL : "indices", sparse->indices,
                            data_type_of(sparse->index_type), sparse->slots, 1);
}

gt_sim_matrix gt_sim_sparse_offsets(const gt_sim_sparse_matrix *sparse)
{
    int64_t lines =
        sparse->format == CUSPARSE_FORMAT_CSC ? sparse->columns : sparse->rows / sparse->block_rows;
    if (sparse->format == CUSPARSE_FORMAT_SLICED_ELLPACK)
        lines = (lines + sparse->slice_size - 1) / sparse->slice_size;
    bool is_coo = sparse->format == CUSPARSE_FORMAT_COO;
    return gt_sim_vector_of(is_coo ? "row indices" : "offsets", sparse->offsets,
                            data_type_of(sparse->offset_type), is_coo ? sparse->slots : lines + 1,
                            1);
}

static gt_sim_sparse_matrix matrix_of(const gt_sim_sparse_arguments *c)
{
    return (gt_sim_sparse_matrix){.format = c->format,
                                  .order = c->order,
                                  .type = c->type,
                                  .offset_type = c->offset_type ? c->offset_type : c->index_type,
                                  .index_type = c->index_type,
                                  .base = c->base,
                                  .rows = c->rows,
                                  .columns = c->columns,
                                  .ld = c->ld,
                                  .nnz = c->nnz,
                                  .slots = c->nnz,
                                  .block_rows = 1,
                                  .block_columns = 1,
                                  .slice_size = c->slice_size,
                                  .batches = 1,
                                  .offsets = c->offsets,
                                  .indices = c->indices,
                                  .values = c->values};
}

gt_sim_sparse_matrix gt_sim_sparse_of_arrays(const gt_sim_sparse_arguments *c,
                                             cusparseFormat_t format)
{
    gt_sim_sparse_matrix matrix = matrix_of(c);
    matrix.format = format;
    matrix.offset_type = matrix.index_type = CUSPARSE_INDEX_32I;
    matrix.base = c->legacy ? c->legacy->base : c->base;
    return matrix;
}

static bool has_valid_shape(const gt_sim_sparse_arguments *c)
{
    return gt_sim_is_given(c->function, "the address of the descriptor", c->created) &&
           GT_SIM_AT_LEAST(c, rows, 0) && GT_SIM_AT_LEAST(c, columns, 0) &&
           (gt_sim_type_size(c->type) ||
            gt_sim_library_reject(c->function, "it does not take that type of value"));
}

static cusparseStatus_t create(const gt_sim_sparse_arguments *c, gt_sim_sparse_matrix matrix)
{
    gt_sim_sparse_matrix *made = gt_sim_handle_open(&matrix_kind);
    *made = matrix;
    memcpy(c->created, &made, sizeof(void *));
    return CUSPARSE_STATUS_SUCCESS;
}

/* Completes a format that has blocks or slices. */
static bool take_blocks(const gt_sim_sparse_arguments *c, gt_sim_sparse_matrix *matrix)
{
    if (c->format == CUSPARSE_FORMAT_SLICED_ELLPACK) {
        matrix->slots = c->slots;
        return GT_SIM_AT_LEAST(c, slice_size, 1) && GT_SIM_AT_LEAST(c, slots, c->nnz);
    }
    if (c->format == CUSPARSE_FORMAT_BSR) {
        matrix->rows *= matrix->block_rows = c->block_rows;
        matrix->columns *= matrix->block_columns = c->block_columns;
        return GT_SIM_AT_LEAST(c, block_rows, 1) && GT_SIM_AT_LEAST(c, block_columns, 1) &&
               GT_SIM_WITHIN(c, order, CUSPARSE_ORDER_COL, CUSPARSE_ORDER_ROW);
    }
    if (c->format != CUSPARSE_FORMAT_BLOCKED_ELL)
        return true;
    int64_t size = matrix->block_rows = matrix->block_columns = c->block_rows;
    if (size < 1 || c->ell_columns < 0 || c->rows % size || c->columns % size ||
        c->ell_columns % size)
        return gt_sim_library_reject(c->function, "its sizes must be multiples of the block size");
    matrix->ld = c->ell_columns;
    matrix->nnz = c->rows * c->ell_columns;
    matrix->slots = matrix->nnz / size / size;
    return true;
}

cusparseStatus_t gt_sim_sparse_create(gt_sim_sparse_arguments *c)
{
    gt_sim_sparse_matrix matrix = matrix_of(c);
    c->offset_type = matrix.offset_type;
    bool is_valid = has_valid_shape(c) && GT_SIM_AT_LEAST(c, nnz, 0) &&
                    GT_SIM_WITHIN(c, base, 0, CUSPARSE_INDEX_BASE_ONE) &&
                    GT_SIM_WITHIN(c, index_type, CUSPARSE_INDEX_16U, CUSPARSE_INDEX_64I) &&
                    GT_SIM_WITHIN(c, offset_type, CUSPARSE_INDEX_16U, CUSPARSE_INDEX_64I) &&
                    take_blocks(c, &matrix);
    return is_valid ? create(c, matrix) : CUSPARSE_STATUS_INVALID_VALUE;
}

cusparseStatus_t gt_sim_sparse_create_dense(gt_sim_sparse_arguments *c)
{
    gt_sim_sparse_matrix matrix = matrix_of(c);
    matrix.is_dense = true;
    bool is_valid = has_valid_shape(c) &&
                    GT_SIM_WITHIN(c, order, CUSPARSE_ORDER_COL, CUSPARSE_ORDER_ROW) &&
                    GT_SIM_AT_LEAST(c, ld, c->order == CUSPARSE_ORDER_ROW ? c->columns : c->rows);
    return is_valid ? create(c, matrix) : CUSPARSE_STATUS_INVALID_VALUE;
}

cusparseStatus_t gt_sim_sparse_create_vector(gt_sim_sparse_arguments *c)
{
    c->columns = 1;
    c->ld = c->rows;
    c->order = CUSPARSE_ORDER_COL;
    return gt_sim_sparse_create_dense(c);
}

cusparseStatus_t gt_sim_sparse_destroy(gt_sim_sparse_arguments *c)
{
    FIND(matrix, c->function, c->A, true);
    gt_sim_handle_close(&matrix_kind, matrix);
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t gt_sim_sparse_set_values(gt_sim_sparse_arguments *c)
{
    FIND(matrix, c->function, c->A, true);
    matrix->values = c->values;
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t gt_sim_sparse_set_pointers(gt_sim_sparse_arguments *c)
{
    FIND(matrix, c->function, c->A, true);
    matrix->offsets = c->offsets;
    matrix->indices = c->indices;
    matrix->values = c->values;
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t gt_sim_sparse_set_batch(gt_sim_sparse_arguments *c)
{
    FIND(matrix, c->function, c->A,
         GT_SIM_AT_LEAST(c, batches, 1) && GT_SIM_AT_LEAST(c, values_stride, 0) &&
             GT_SIM_AT_LEAST(c, offsets_stride, 0) && GT_SIM_AT_LEAST(c, indices_stride, 0));
    matrix->batches = c->batches;
    matrix->offsets_stride = c->offsets_stride;
    matrix->indices_stride = c->indices_stride;
    matrix->values_stride = c->values_stride;
    return CUSPARSE_STATUS_SUCCESS;
}

#define GIVE(member) (c->member##_out ? (void)(*c->member##_out = matrix->member) : (void)0)

cusparseStatus_t gt_sim_sparse_get(gt_sim_sparse_arguments *c)
{
    FIND(matrix, c->function, c->A, true);
    GIVE(format), GIVE(order), GIVE(type), GIVE(offset_type), GIVE(index_type), GIVE(base);
    GIVE(rows), GIVE(columns), GIVE(nnz), GIVE(ld), GIVE(offsets), GIVE(indices), GIVE(values);
    if (c->batches_out)
        *c->batches_out = (int)matrix->batches;
    if (c->stride_out)
        *c->stride_out = matrix->values_stride;
    return CUSPARSE_STATUS_SUCCESS;
}

static void *attribute_of(gt_sim_sparse_matrix *matrix, cusparseSpMatAttribute_t attribute)
{
    return attribute == CUSPARSE_SPMAT_FILL_MODE ? (void *)&matrix->fill_mode
                                                 : (void *)&matrix->diagonal;
}

cusparseStatus_t cusparseSpMatSetAttribute(cusparseSpMatDescr_t matrix,
                                           cusparseSpMatAttribute_t attribute, void *value,
                                           size_t size)
{
    FIND(found, __func__, matrix,
         (unsigned)attribute <= CUSPARSE_SPMAT_DIAG_TYPE && value && size == sizeof(int));
    memcpy(attribute_of(found, attribute), value, size);
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseSpMatGetAttribute(cusparseConstSpMatDescr_t matrix,
                                           cusparseSpMatAttribute_t attribute, void *value,
                                           size_t size)
{
    FIND(found, __func__, matrix,
         (unsigned)attribute <= CUSPARSE_SPMAT_DIAG_TYPE && value && size == sizeof(int));
    memcpy(value, attribute_of(found, attribute), size);
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseCreateMatDescr(cusparseMatDescr_t *legacy)
{
    if (legacy)
        *legacy = gt_sim_handle_open(&legacy_kind);
    return legacy ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_INVALID_VALUE;
}

cusparseStatus_t cusparseDestroyMatDescr(cusparseMatDescr_t legacy)
{
    return gt_sim_library_close(__func__, &legacy_kind, legacy) ? CUSPARSE_STATUS_SUCCESS
                                                                : CUSPARSE_STATUS_INVALID_VALUE;
}

#define DEFINE_SETTING(Name, Type, member, last)                                                   \
    cusparseStatus_t cusparseSetMat##Name(cusparseMatDescr_t legacy, Type value)                   \
    {                                                                                              \
        if (!gt_sim_handle_is_open(&legacy_kind, legacy) || (unsigned)value > (last))              \
            return CUSPARSE_STATUS_INVALID_VALUE;                                                  \
        legacy->member = value;                                                                    \
        return CUSPARSE_STATUS_SUCCESS;                                                            \
    }                                                                                              \
    Type cusparseGetMat##Name(cusparseMatDescr_t legacy)                                           \
    {                                                                                              \
        return legacy ? legacy->member : 0;                                                        \
    }

DEFINE_SETTING(Type, cusparseMatrixType_t, type, CUSPARSE_MATRIX_TYPE_TRIANGULAR)
DEFINE_SETTING(FillMode, cusparseFillMode_t, fill_mode, CUSPARSE_FILL_MODE_UPPER)
DEFINE_SETTING(DiagType, cusparseDiagType_t, diagonal, CUSPARSE_DIAG_TYPE_UNIT)
DEFINE_SETTING(IndexBase, cusparseIndexBase_t, base, CUSPARSE_INDEX_BASE_ONE)
