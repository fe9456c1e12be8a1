#include "wave.h"

#include <check.h>
#include <stdlib.h>

enum { LONG = 1000 };
static const size_t lengths[] = {1, 128, 129, LONG};

START_TEST(mixes_each_sample)
{
    const float a[] = {1, 2, 3}, b[] = {10, 20, 30};
    float out[3];
    ck_assert_int_eq(wave_mix(2, a, b, out, 3), WAVE_OK);
    ck_assert_float_eq(out[0], 12);
    ck_assert_float_eq(out[2], 36);
}
END_TEST

START_TEST(energy_counts_every_sample)
{
    float samples[LONG], energy;
    for (size_t i = 0; i < LONG; i++)
        samples[i] = i % 2 ? 0.5F : -0.5F;
    ck_assert_int_eq(wave_energy(samples, lengths[_i], &energy), WAVE_OK);
    ck_assert_float_eq(energy, 0.25F * (float)lengths[_i]);
}
END_TEST

START_TEST(histogram_clamps_to_the_end_bins)
{
    const float samples[] = {-7, -0.9F, -0.1F, 0.1F, 1, 7};
    unsigned counts[4];
    ck_assert_int_eq(wave_histogram(samples, 6, counts, 4), WAVE_OK);
    ck_assert_mem_eq(counts, ((unsigned[]){2, 1, 1, 2}), sizeof counts);
    ck_assert_int_eq(wave_histogram(samples, 6, counts, 0), WAVE_BAD_ARGUMENT);
}
END_TEST

START_TEST(reaches_the_level)
{
    float samples[] = {3, -3, 3, -3};
    ck_assert_int_eq(wave_normalize(samples, 4, 0.5F), WAVE_OK);
    ck_assert_float_eq_tol(samples[0], 0.5F, 1e-6F);
    ck_assert_float_eq_tol(samples[3], -0.5F, 1e-6F);
}
END_TEST

START_TEST(refuses_silence)
{
    float samples[] = {0, 0};
    ck_assert_int_eq(wave_normalize(samples, 2, 1), WAVE_SILENT);
    ck_assert_int_eq(wave_normalize(samples, 0, 1), WAVE_BAD_ARGUMENT);
}
END_TEST

int main(void)
{
    TCase *core = tcase_create("core"), *normalize = tcase_create("normalize");
    tcase_add_test(core, mixes_each_sample);
    tcase_add_loop_test(core, energy_counts_every_sample, 0, 4);
    tcase_add_test(core, histogram_clamps_to_the_end_bins);
    tcase_add_test(normalize, reaches_the_level);
    tcase_add_test(normalize, refuses_silence);

    Suite *suite = suite_create("wave");
    suite_add_tcase(suite, core);
    suite_add_tcase(suite, normalize);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
