#include "config/config.h"
#include "config/kernel/model.h"
#include "config/sweep.h"
#include "testing/unit.h"

#include <string.h>

/* `keys` are on line 3 of the file, from column 1, and win over those of a sound suite. */
static const gt_target *try_load(const char *keys, gt_error *err)
{
    gt_test_write("gputest.yaml",
                  gt_format(gt_test_arena,
                            "x-base: &base {source: k.cu, grid: 1, block: 1, args: {y: {type: int, "
                            "count: n, expect: 0}}}\n"
                            "kernels: {k: {<<: *base,\n%s}}",
                            keys));
    const gt_config *config = gt_config_load(gt_test_arena, "gputest.yaml", err);
    return config ? config->targets.items[0] : NULL;
}

static const gt_target *load(const char *keys)
{
    gt_error err = {0};
    const gt_target *target = try_load(keys, &err);
    ck_assert_msg(target != NULL, "%s: %s", keys, err.message);
    return target;
}

static const char *cases_of(const char *keys)
{
    const gt_kernel_suite *suite = load(keys)->suite;
    gt_strings names = {0};
    GT_EACH(const uint32_t, combination, suite->cases)
        gt_strings_add(gt_test_arena, &names,
                       gt_sweep_name(gt_test_arena, suite->sweep, *combination));
    return gt_strings_join(gt_test_arena, names, " ");
}

GT_TEST(the_smallest_case_comes_first)
{
    ck_assert_str_eq(cases_of("sweep: {t: [64, 32], n: [1e3, 9]}"),
                     "t=32,n=9 t=64,n=9 t=32,n=1e3 t=64,n=1e3");
    ck_assert_str_eq(
        cases_of("sweep: {r: [1, 2], c: [1, 9]}, buffers: {n: {type: int, value: r * c}}"),
        "r=1,c=1 r=2,c=1 r=1,c=9 r=2,c=9");
}

GT_TEST(series_are_spelled_out)
{
    ck_assert_str_eq(cases_of("sweep: {n: 'edges(30, 128)'}"),
                     "n=31 n=32 n=33 n=63 n=64 n=65 n=96 n=127 n=128");
    ck_assert_str_eq(cases_of("sweep: {n: [{edges: 5}, 4, 9..10]}"),
                     "n=1 n=2 n=3 n=4 n=5 n=9 n=10");
    ck_assert_str_eq(cases_of("sweep: {n: {from: -2, to: 5, step: 3}}"), "n=1 n=-2 n=4");
    GT_ASSERT_CONTAINS(cases_of("sweep: {n: edges}"), "n=1000 n=1023 n=1024 n=1025");
}

GT_TEST(excluded_combinations_are_neither_run_nor_compiled)
{
    const char *keys = "kernel: k<T>, sweep: {T: [int, float, half], n: [1, 2]}, "
                       "exclude: [{T: half}, {T: int, n: 1.0}]";
    ck_assert_str_eq(cases_of(keys), "T=float,n=1 T=int,n=2 T=float,n=2");
    ck_assert_uint_eq(load(keys)->suite->instances.count, 2);
}

GT_TEST(only_what_the_compiler_needs_is_compiled_in)
{
    const gt_kernel_suite *suite =
        load("kernel: k<B>, sweep: {k: [1, 2], B: [1, 2], n: [1, 2], defines: {D: [a, b, c]}}")
            ->suite;
    ck_assert_int_eq(suite->uses[0].binding, GT_AT_RUN_TIME);
    ck_assert_int_eq(suite->uses[1].binding, GT_PER_INSTANCE);
    ck_assert_int_eq(suite->uses[2].binding, GT_AT_RUN_TIME);
    ck_assert_uint_eq(suite->instances.count, 6);
    ck_assert_uint_eq(suite->programs.count, 3);
    ck_assert_str_eq(cases_of("sweep: {OP: ['*', '+']}, defines: OP=$OP"), "OP=* OP=+");
}

GT_TEST(a_variable_comes_after_those_that_it_names)
{
    const gt_kernel_suite *suite =
        load("args: {p: {type: P, value: [y, n]}, y: {type: int, count: n, expect: 0}, "
             "n: {type: int, value: 4}}")
            ->suite;
    ck_assert_str_eq(suite->order.items[0]->path, "n");
    ck_assert_str_eq(suite->order.items[2]->value.text, "{y, n}");
}

GT_TEST(the_narrowest_tolerance_wins)
{
    const gt_tolerance *given =
        load("tolerance: {rtol: 1, equal_nan: yes, half: {ulp: 2}, cuda: {float: exact}}")
            ->settings.tolerance;
    gt_tolerance on_sim = {0}, on_gpu = {0}, of_half = {0};
    gt_tolerance_apply(&on_sim, given, GT_FLOAT, GT_SIM);
    gt_tolerance_apply(&on_gpu, given, GT_FLOAT, GT_CUDA);
    gt_tolerance_apply(&of_half, given, GT_HALF, GT_CUDA);
    ck_assert(on_sim.rtol == 1 && on_gpu.given && on_gpu.rtol == 0);
    ck_assert(of_half.rtol == 0 && of_half.ulp == 2 && of_half.equal_nan.value);
}

GT_TEST(mistakes_in_a_suite_are_refused_with_their_place)
{
    const char *const cases[][2] = {
        {"block: ~", "2:11: kernel suite 'k' has no 'block'"},
        {"args: {}", "2:11: kernel suite 'k' checks nothing"},
        {"launcher: f", "1:36: a suite with a 'launcher' has no"},
        {"grid: '1, 2, 3, 4'", "3:7: 'grid' takes one to three sizes"},
        {"grid: []", "3:7: 'grid' is empty"},
        {"shared: 'a, b'", "3:9: 'shared' takes one C expression"},
        {"shared: max(a, b)", "3:9: the '(' in 'max(a' is never closed"},
        {"kernel: k<$T>", "3:9: '$T' is not a variable of the sweep"},
        {"reference: {source: r.c}", "3:12: 'reference' needs either a 'function' or a 'call'"},
        {"reference: {call: f}", "3:19: 'call' takes a call such as"},
        {"tolerance: 0.1", "3:12: 'tolerance' takes 'exact' or limits"},
        {"sweep: {i: 1}", "3:9: 'i' is taken"},
        {"sweep: {n: [1, 1]}", "3:16: 'n' has the value '1' twice"},
        {"sweep: {n: [1, 2k]}", "3:16: '2k' is not a number"},
        {"sweep: {n: 5..1}", "3:12: a range must go up"},
        {"sweep: {n: 1..1e9}", "3:12: this sweep takes the project past the limit"},
        {"sweep: {T: float}", "3:9: nothing uses 'T'"},
        {"sweep: {T: 'a)'}, kernel: k<T>", "3:12: the ')' in 'a)' closes nothing"},
        {"sweep: {n: 1..1001}, kernel: k<n>", "3:9: this sweep has 1001 combinations"},
        {"sweep: {n: 1}, exclude: {m: 1}", "3:26: 'm' is not a variable of the sweep"},
        {"sweep: {n: 1}, exclude: {n: 2}", "3:29: the sweep never gives 'n' the value '2'"},
        {"sweep: {n: 1}, exclude: {n: 1}", "3:9: 'exclude' leaves no case"},
        {"args: {x: {type: int}}", "3:8: argument 'x' needs either"},
        {"args: {x: {type: int*, count: 1}}", "3:18: the type of 'x' is a pointer"},
        {"args: {x: {type: int, value: 1, fill: 0}}", "3:8: 'fill', 'expect', 'scratch'"},
        {"args: {x: {type: int, count: 1, expect: reference}}", "3:41: kernel suite 'k' has no"},
        {"args: {x: {type: S, fields: {p: {count: 1}}}}", "3:30: field 'x.p' has no 'type'"},
        {"args: {x: {fill: {min: 0}}}", "3:18: a random range needs both"},
        {"args: {x: {fill: {file: a, special: nan}}}", "3:18: 'fill' takes either a 'file'"},
        {"args: {x: {fill: {special: big}}}", "3:28: unknown value 'big'"},
        {"buffers: {y: {type: int, count: 1}}", "'y' is defined twice"},
    };
    for (size_t i = 0; i < GT_COUNT(cases); i++) {
        gt_error err = {0};
        ck_assert_msg(!try_load(cases[i][0], &err), "accepted: %s", cases[i][0]);
        GT_ASSERT_CONTAINS(
            gt_format(gt_test_arena, "%d:%d: %s", err.at.line, err.at.column, err.message),
            cases[i][1]);
        gt_error_clear(&err);
    }
}
