/* Texture and surface instructions, on an array of 4 by 2 floats in which each is 10 * y + x. */
#include "cuda_runtime_api.h"
#include "harness.h"
#include "testing/unit.h"

static struct {
    cudaTextureObject_t texture;
    cudaSurfaceObject_t surface;
} objects;

static union {
    float reals[4];
    uint32_t words[4];
} out;

static void make_objects(bool is_normalized, enum cudaTextureFilterMode filter)
{
    static const float values[] = {0, 1, 2, 3, 10, 11, 12, 13};
    struct cudaChannelFormatDesc format = {32, .f = cudaChannelFormatKindFloat};
    struct cudaResourceDesc resource = {.resType = cudaResourceTypeArray};
    struct cudaTextureDesc sampling = {.addressMode = {cudaAddressModeClamp, cudaAddressModeClamp},
                                       .filterMode = filter,
                                       .normalizedCoords = is_normalized};
    ck_assert(
        !cudaMallocArray(&resource.res.array.array, &format, 4, 2, cudaArraySurfaceLoadStore));
    ck_assert(!cudaMemcpy2DToArray(resource.res.array.array, 0, 0, values, 16, 16, 2,
                                   cudaMemcpyHostToDevice));
    ck_assert(!cudaCreateTextureObject(&objects.texture, &resource, &sampling, NULL));
    ck_assert(!cudaCreateSurfaceObject(&objects.surface, &resource));
}

/* %d0 is the texture, %d1 the surface, and RESULTS go to `out`. */
#define RESULTS "{%r0, %r1, %r2, %r3}"
#define TRY(body)                                                                                  \
    gt_ptx_test_try("ld.u64 %d0, [%in]; ld.u64 %d1, [%in + 8];" body                               \
                    "st.v2.b32 [%out], {%r0, %r1};"                                                \
                    "st.v2.b32 [%out + 8], {%r2, %r3};",                                           \
                    (gt_ptx_trial){.in = &objects, .out = &out})
#define RUN(body) ck_assert_int_eq(TRY(body).ending, GT_SIM_FINISHED)

GT_TEST(tex_filters_and_takes_offsets_and_whole_coordinates)
{
    make_objects(false, cudaFilterModeLinear);
    RUN("tex.2d.v4.f32.f32 " RESULTS ", [%d0, {2.0, 1.0}];");
    ck_assert_float_eq(out.reals[0], 6.5F);
    RUN("tex.2d.v4.f32.f32 " RESULTS "|%p0, [%d0, {0.5, 0.5}], {2, 1}; selp.u32 %r3, 7, 0, %p0;");
    ck_assert_float_eq(out.reals[0], 12);
    ck_assert_uint_eq(out.words[3], 7);
    make_objects(true, cudaFilterModePoint);
    RUN("tex.2d.v4.f32.s32 " RESULTS ", [%d0, {3, 1}];");
    ck_assert_float_eq(out.reals[0], 13);
    RUN("tex.level.2d.v2.f16x2.f32 {%r0, %r1}, [%d0, {0.6, 0.1}], 0.0;");
    ck_assert_uint_eq(out.words[0], 0x4000);
    RUN("tex.grad.2d.v4.f32.f32 " RESULTS ", [%d0, {0.3, 0.9}], {0.1, 0.0}, {0.0, 0.1};");
    ck_assert_float_eq(out.reals[0], 11);
}

GT_TEST(tld4_goes_anticlockwise_from_the_lower_left)
{
    make_objects(false, cudaFilterModePoint);
    RUN("tld4.r.2d.v4.f32.f32 " RESULTS ", [%d0, {2.0, 1.0}];");
    ck_assert_mem_eq(out.reals, ((float[]){11, 12, 2, 1}), sizeof out);
}

GT_TEST(queries_give_sizes_and_settings)
{
    make_objects(true, cudaFilterModePoint);
    RUN("txq.width.b32 %r0, [%d0]; suq.height.b32 %r1, [%d1]; txq.normalized_coords.b32 %r2, [%d0];"
        "txq.filter_mode.b32 %r3, [%d0];");
    ck_assert_mem_eq(out.words, ((uint32_t[]){4, 2, 1, 0}), sizeof out);
}

GT_TEST(surfaces_count_bytes_and_keep_to_their_bounds)
{
    make_objects(false, cudaFilterModePoint);
    RUN("sust.b.2d.v2.b16.trap [%d1, {4, 1}], {5, 1}; sured.b.add.2d.u32.trap [%d1, {4, 1}], 2;"
        "sust.b.2d.b32.zero [%d1, {16, 1}], {9}; suld.b.2d.v2.b32.trap {%r0, %r1}, [%d1, {0, 1}];"
        "suld.b.2d.b32.clamp {%r2}, [%d1, {40, 5}]; suld.b.2d.b32.zero %r3, [%d1, {4, 2}];");
    ck_assert_float_eq(out.reals[0], 10);
    ck_assert_uint_eq(out.words[1], 0x10007);
    ck_assert_float_eq(out.reals[2], 13);
    ck_assert_uint_eq(out.words[3], 0);
    ck_assert_str_eq(TRY("suld.b.2d.b32.trap %r0, [%d1, {4, 2}];").what,
                     "access outside a surface");
    ck_assert_int_eq(TRY("suld.b.2d.b32.trap %r0, [%in, {0, 0}];").ending, GT_SIM_FAULTED);
}
