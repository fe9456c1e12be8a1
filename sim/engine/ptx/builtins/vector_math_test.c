#include "tables.h"

#include "testing/unit.h"

#include <math.h>
#include <string.h>

static double ten_to(double x)
{
    return pow(10, x);
}

static const struct {
    const char *name;
    double (*exact)(double);
} functions[] = {
    {"expf", exp},     {"exp2f", exp2}, {"exp10f", ten_to}, {"logf", log}, {"log2f", log2},
    {"log10f", log10}, {"tanhf", tanh}, {"coshf", cosh},    {"sinf", sin}, {"cosf", cos},
};
enum { FUNCTIONS = sizeof functions / sizeof *functions };

static gt_ptx_lanes apply(const char *name, const gt_ptx_lanes *arguments)
{
    const gt_ptx_builtin *row = gt_ptx_vector_math_builtins;
    while (strcmp(row->name, name) != 0)
        row++;
    gt_ptx_lanes results;
    row->run(
        &(gt_ptx_call){.mask = GT_PTX_ALL_LANES, .arguments = &arguments, .results = &results});
    return results;
}

static bool is_within_an_ulp(float got, double exact)
{
    float nearest = (float)exact;
    if (isnan(exact))
        return isnan(got);
    return got == nearest || (isfinite(nearest) && got == nextafterf(nearest, got));
}

static void check_range(int which)
{
    for (uint32_t step = 0; step < 1 << 13; step++) {
        gt_ptx_lanes x;
        for (uint32_t lane = 0; lane < GT_PTX_LANES; lane++)
            x.u32[lane] = (step * GT_PTX_LANES + lane) * 16381;
        gt_ptx_lanes got = apply(functions[which].name, &x);
        for (int lane = 0; lane < GT_PTX_LANES; lane++) {
            if (!is_within_an_ulp(got.f32[lane], functions[which].exact(x.f32[lane])))
                ck_abort_msg("%s(%a) gave %a", functions[which].name, x.f32[lane], got.f32[lane]);
        }
    }
}

static void check_special_values(int which)
{
    gt_ptx_lanes x = {.f32 = {-0.0F, INFINITY, -INFINITY, NAN, 1, 2, -1, 8, 100, 0x1p-149F}};
    gt_ptx_lanes got = apply(functions[which].name, &x);
    for (int lane = 0; lane < GT_PTX_LANES; lane++) {
        float wanted = (float)functions[which].exact(x.f32[lane]), value = got.f32[lane];
        ck_assert_msg(isnan(wanted) ? isnan(value)
                                    : value == wanted && !signbit(value) == !signbit(wanted),
                      "%s(%a) gave %a", functions[which].name, x.f32[lane], value);
    }
}

GT_TEST(floats_of_all_sizes_are_within_an_ulp)
{
    for (int which = 0; which < FUNCTIONS; which++)
        check_range(which);
}

GT_TEST(special_values_are_exact)
{
    for (int which = 0; which < FUNCTIONS; which++)
        check_special_values(which);
}
