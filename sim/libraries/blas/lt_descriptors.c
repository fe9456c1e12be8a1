#include "lt_descriptors.h"

#include "context.h"

#include <string.h>

/* Neither of these changes how a product is computed. */
typedef struct {
    uint64_t workspace, implementations;
    uint32_t search_mode, reductions, alignments[4];
    float waves;
} preferences;

typedef struct {
    uint32_t settings[7];
    uint16_t shapes[2];
} configuration;

_Static_assert(sizeof(gt_sim_lt_layout) <= sizeof(cublasLtMatrixLayoutOpaque_t) &&
                   sizeof(gt_sim_lt_product) <= sizeof(cublasLtMatmulDescOpaque_t) &&
                   sizeof(preferences) <= sizeof(cublasLtMatmulPreferenceOpaque_t),
               "a descriptor fits its opaque type");

/* For those that the library allocates, of which a product's is the largest. */
static gt_sim_handle_kind descriptor_kind = {.size = sizeof(cublasLtMatmulDescOpaque_t)};

/* Where an attribute lies in its descriptor. Its size is 0 if there is no such attribute. */
typedef struct {
    unsigned char offset, size;
} field;

#define FIELD(Type, member)                                                                        \
    {                                                                                              \
        offsetof(Type, member), sizeof(((Type *)0)->member)                                        \
    }
#define PRODUCT(NAME, member) [CUBLASLT_MATMUL_DESC_##NAME] = FIELD(gt_sim_lt_product, member)
#define LAYOUT(NAME, member) [CUBLASLT_MATRIX_LAYOUT_##NAME] = FIELD(gt_sim_lt_layout, member)
#define PREFERENCE(NAME, member) [CUBLASLT_MATMUL_PREF_##NAME] = FIELD(preferences, member)
#define TRANSFORM(NAME, member)                                                                    \
    [CUBLASLT_MATRIX_TRANSFORM_DESC_##NAME] = FIELD(gt_sim_lt_transform, member)
#define CONFIGURATION(NAME, member) [CUBLASLT_ALGO_CONFIG_##NAME] = FIELD(configuration, member)

static const field product_fields[] = {
    PRODUCT(COMPUTE_TYPE, compute),
    PRODUCT(SCALE_TYPE, scalar_type),
    PRODUCT(POINTER_MODE, pointer_mode),
    PRODUCT(TRANSA, transa),
    PRODUCT(TRANSB, transb),
    PRODUCT(TRANSC, transc),
    PRODUCT(FILL_MODE, fill_mode),
    PRODUCT(EPILOGUE, epilogue),
    PRODUCT(BIAS_POINTER, bias),
    PRODUCT(BIAS_BATCH_STRIDE, bias_batch_stride),
    PRODUCT(BIAS_DATA_TYPE, bias_type),
    PRODUCT(EPILOGUE_AUX_POINTER, aux),
    PRODUCT(EPILOGUE_AUX_LD, aux_ld),
    PRODUCT(EPILOGUE_AUX_BATCH_STRIDE, aux_batch_stride),
    PRODUCT(EPILOGUE_AUX_DATA_TYPE, aux_type),
    PRODUCT(EPILOGUE_AUX_SCALE_POINTER, aux_scale),
    PRODUCT(EPILOGUE_AUX_AMAX_POINTER, aux_amax),
    PRODUCT(ALPHA_VECTOR_BATCH_STRIDE, alpha_batch_stride),
    PRODUCT(SM_COUNT_TARGET, sm_count),
    PRODUCT(FAST_ACCUM, fast_accumulation),
    PRODUCT(A_SCALE_POINTER, scales[0]),
    PRODUCT(B_SCALE_POINTER, scales[1]),
    PRODUCT(C_SCALE_POINTER, scales[2]),
    PRODUCT(D_SCALE_POINTER, scales[3]),
    PRODUCT(AMAX_D_POINTER, amax),
    PRODUCT(D_OUT_SCALE_POINTER, out_scale),
    PRODUCT(A_SCALE_MODE, scale_modes[0]),
    PRODUCT(B_SCALE_MODE, scale_modes[1]),
    PRODUCT(C_SCALE_MODE, scale_modes[2]),
    PRODUCT(D_SCALE_MODE, scale_modes[3]),
    PRODUCT(EPILOGUE_AUX_SCALE_MODE, scale_modes[4]),
    PRODUCT(D_OUT_SCALE_MODE, scale_modes[5]),
    PRODUCT(EMULATION_DESCRIPTOR, emulation),
};
static const field layout_fields[] = {
    LAYOUT(TYPE, type),
    LAYOUT(ORDER, order),
    LAYOUT(ROWS, rows),
    LAYOUT(COLS, columns),
    LAYOUT(LD, ld),
    LAYOUT(BATCH_COUNT, batches),
    LAYOUT(STRIDED_BATCH_OFFSET, batch_stride),
    LAYOUT(PLANE_OFFSET, plane_offset),
    LAYOUT(BATCH_MODE, batch_mode),
};
static const field preference_fields[] = {
    PREFERENCE(SEARCH_MODE, search_mode),
    PREFERENCE(MAX_WORKSPACE_BYTES, workspace),
    PREFERENCE(REDUCTION_SCHEME_MASK, reductions),
    PREFERENCE(MIN_ALIGNMENT_A_BYTES, alignments[0]),
    PREFERENCE(MIN_ALIGNMENT_B_BYTES, alignments[1]),
    PREFERENCE(MIN_ALIGNMENT_C_BYTES, alignments[2]),
    PREFERENCE(MIN_ALIGNMENT_D_BYTES, alignments[3]),
    PREFERENCE(MAX_WAVES_COUNT, waves),
    PREFERENCE(IMPL_MASK, implementations),
};
static const field transform_fields[] = {
    TRANSFORM(SCALE_TYPE, scalar_type),
    TRANSFORM(POINTER_MODE, pointer_mode),
    TRANSFORM(TRANSA, transa),
    TRANSFORM(TRANSB, transb),
};
static const field algorithm_fields[] = {
    CONFIGURATION(ID, settings[0]),
    CONFIGURATION(TILE_ID, settings[1]),
    CONFIGURATION(SPLITK_NUM, settings[2]),
    CONFIGURATION(REDUCTION_SCHEME, settings[3]),
    CONFIGURATION(CTA_SWIZZLING, settings[4]),
    CONFIGURATION(CUSTOM_OPTION, settings[5]),
    CONFIGURATION(STAGES_ID, settings[6]),
    CONFIGURATION(INNER_SHAPE_ID, shapes[0]),
    CONFIGURATION(CLUSTER_SHAPE_ID, shapes[1]),
};

#define FIND(fields, attribute)                                                                    \
    ((size_t)(attribute) < sizeof(fields) / sizeof *(fields) ? (fields)[attribute] : (field){0})

static bool fits(const char *function, const void *descriptor, field at, const void *value,
                 size_t size)
{
    if (!at.size)
        return gt_sim_library_reject(function, "there is no such attribute");
    return gt_sim_is_given(function, "the descriptor", descriptor) &&
           gt_sim_is_given(function, "the value", value) &&
           gt_sim_is_within(function, "the size", (int64_t)size, at.size, at.size);
}

static cublasStatus_t set(const char *function, void *descriptor, field at, const void *value,
                          size_t size)
{
    if (!fits(function, descriptor, at, value, size))
        return CUBLAS_STATUS_INVALID_VALUE;
    memcpy((char *)descriptor + at.offset, value, size);
    return CUBLAS_STATUS_SUCCESS;
}

/* A size of 0 asks for the size. */
static cublasStatus_t get(const char *function, const void *descriptor, field at, void *value,
                          size_t size, size_t *written)
{
    if ((size || !written || !at.size) && !fits(function, descriptor, at, value, size))
        return CUBLAS_STATUS_INVALID_VALUE;
    if (size)
        memcpy(value, (const char *)descriptor + at.offset, size);
    if (written)
        *written = at.size;
    return CUBLAS_STATUS_SUCCESS;
}

#define DEFINE_ATTRIBUTES(Name, Descriptor, ConstDescriptor, name, Attribute)                      \
    cublasStatus_t cublasLt##Name##SetAttribute(Descriptor name, Attribute attribute,              \
                                                const void *value, size_t size)                    \
    {                                                                                              \
        return set(__func__, name, FIND(name##_fields, attribute), value, size);                   \
    }                                                                                              \
    cublasStatus_t cublasLt##Name##GetAttribute(ConstDescriptor name, Attribute attribute,         \
                                                void *value, size_t size, size_t *written)         \
    {                                                                                              \
        return get(__func__, name, FIND(name##_fields, attribute), value, size, written);          \
    }
#define DEFINE_DESCRIPTOR(Name, name, Attribute)                                                   \
    DEFINE_ATTRIBUTES(Name, cublasLt##Name##_t, cublasLt##Name##_t, name, Attribute)               \
    cublasStatus_t cublasLt##Name##Destroy(cublasLt##Name##_t name)                                \
    {                                                                                              \
        return gt_sim_library_close(__func__, &descriptor_kind, name)                              \
                   ? CUBLAS_STATUS_SUCCESS                                                         \
                   : CUBLAS_STATUS_INVALID_VALUE;                                                  \
    }

DEFINE_DESCRIPTOR(MatmulDesc, product, cublasLtMatmulDescAttributes_t)
DEFINE_DESCRIPTOR(MatrixLayout, layout, cublasLtMatrixLayoutAttribute_t)
DEFINE_DESCRIPTOR(MatmulPreference, preference, cublasLtMatmulPreferenceAttributes_t)
DEFINE_DESCRIPTOR(MatrixTransformDesc, transform, cublasLtMatrixTransformDescAttributes_t)
DEFINE_ATTRIBUTES(MatmulAlgoConfig, cublasLtMatmulAlgo_t *, const cublasLtMatmulAlgo_t *, algorithm,
                  cublasLtMatmulAlgoConfigAttributes_t)

static cublasStatus_t initialize(void *descriptor, const void *contents, size_t size)
{
    if (!descriptor)
        return CUBLAS_STATUS_INVALID_VALUE;
    memcpy(descriptor, contents, size);
    return CUBLAS_STATUS_SUCCESS;
}

/* Stores a new descriptor through `out`, unless that is NULL, and gives it. */
#define ALLOCATE(out) ((out) ? (*(out) = gt_sim_handle_open(&descriptor_kind)) : NULL)

cublasStatus_t cublasLtMatmulDescInit(cublasLtMatmulDesc_t product, cublasComputeType_t compute,
                                      cudaDataType scalar_type)
{
    gt_sim_lt_product made = {compute,
                              scalar_type,
                              .fill_mode = CUBLAS_FILL_MODE_FULL,
                              .epilogue = CUBLASLT_EPILOGUE_DEFAULT,
                              .bias_type = GT_SIM_LT_DEFAULT_TYPE,
                              .aux_type = GT_SIM_LT_DEFAULT_TYPE};
    return initialize(product, &made, sizeof made);
}

cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t *product, cublasComputeType_t compute,
                                        cudaDataType scalar_type)
{
    return cublasLtMatmulDescInit(ALLOCATE(product), compute, scalar_type);
}

cublasStatus_t cublasLtMatrixLayoutInit(cublasLtMatrixLayout_t layout, cudaDataType type,
                                        uint64_t rows, uint64_t columns, int64_t ld)
{
    gt_sim_lt_layout made = {type, .batches = 1, .rows = (int64_t)rows, .columns = (int64_t)columns,
                             .ld = ld};
    return initialize(layout, &made, sizeof made);
}

cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t *layout, cudaDataType type,
                                          uint64_t rows, uint64_t columns, int64_t ld)
{
    return cublasLtMatrixLayoutInit(ALLOCATE(layout), type, rows, columns, ld);
}

cublasStatus_t cublasLtMatmulPreferenceInit(cublasLtMatmulPreference_t preference)
{
    preferences made = {.implementations = UINT64_MAX,
                        .reductions = CUBLASLT_REDUCTION_SCHEME_MASK,
                        .alignments = {256, 256, 256, 256}};
    return initialize(preference, &made, sizeof made);
}

cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t *preference)
{
    return cublasLtMatmulPreferenceInit(ALLOCATE(preference));
}

cublasStatus_t cublasLtMatrixTransformDescInit(cublasLtMatrixTransformDesc_t transform,
                                               cudaDataType scalar_type)
{
    gt_sim_lt_transform made = {.scalar_type = scalar_type};
    return initialize(transform, &made, sizeof made);
}

cublasStatus_t cublasLtMatrixTransformDescCreate(cublasLtMatrixTransformDesc_t *transform,
                                                 cudaDataType scalar_type)
{
    return cublasLtMatrixTransformDescInit(ALLOCATE(transform), scalar_type);
}
