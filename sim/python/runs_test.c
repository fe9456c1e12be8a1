#include "runs.h"

#include "runtime/work_observer.h"
#include "testing/unit.h"

#include <string.h>

enum { ROOM = 256 };

static char bytes[ROOM];
static int run_count;

static void mark(void *unused, char *start, size_t size)
{
    (void)unused;
    memset(start, 'x', size);
    run_count++;
}

/* The view's bytes as a picture. */
static const char *draw(size_t element_size, size_t rank, const int64_t *dimensions)
{
    gt_python_view view = {bytes, element_size, rank, dimensions};
    memset(bytes, '.', ROOM);
    run_count = 0;
    gt_python_view_each_run(view, mark, NULL);
    ck_assert_int_eq(bytes[gt_python_view_span(view)], '.');
    bytes[gt_python_view_span(view)] = '\0';
    return bytes;
}

GT_TEST(a_transposed_matrix_is_one_run)
{
    ck_assert_str_eq(draw(2, 2, (int64_t[]){3, 1, 2, 3}), "xxxxxxxxxxxx");
    ck_assert_int_eq(run_count, 1);
}

GT_TEST(columns_leave_out_their_neighbours)
{
    ck_assert_str_eq(draw(1, 2, (int64_t[]){3, 5, 2, 1}), "xx...xx...xx");
    ck_assert_int_eq(run_count, 3);
    ck_assert_str_eq(draw(2, 2, (int64_t[]){2, 5, 2, 2}), "xx..xx....xx..xx");
}

GT_TEST(a_broadcast_costs_nothing)
{
    ck_assert_str_eq(draw(4, 3, (int64_t[]){1000000000, 0, 1, 77, 2, 2}), "xxxx....xxxx");
    ck_assert_int_eq(run_count, 2);
}

GT_TEST(overlapping_windows_merge)
{
    ck_assert_str_eq(draw(1, 2, (int64_t[]){3, 2, 4, 1}), "xxxxxxxx");
    ck_assert_int_eq(run_count, 1);
}

static _Alignas(GT_SIM_PAGE) char by_run[4 * GT_SIM_PAGE];
static char by_page[sizeof by_run];

static void mark_page(void *unused, uintptr_t page, uint64_t *bits)
{
    (void)unused;
    ck_assert_uint_eq(page % GT_SIM_PAGE, 0);
    for (size_t i = 0; i < GT_SIM_PAGE; i++) {
        if (bits[i / 64] >> i % 64 & 1)
            by_page[page - (uintptr_t)by_run + i] = 'x';
    }
}

GT_TEST(pages_have_the_same_bytes_as_runs)
{
    for (int i = 0; i < 300; i++) {
        int64_t dimensions[] = {1 + gt_test_random(9), gt_test_random(200), 1 + gt_test_random(70),
                                gt_test_random(4)};
        gt_python_view view = {by_run + gt_test_random(5000), 1 + gt_test_random(4), 2, dimensions};
        memset(by_run, 0, sizeof by_run);
        memset(by_page, 0, sizeof by_page);
        gt_python_view_each_run(view, mark, NULL);
        gt_python_view_each_page(view, mark_page, NULL);
        ck_assert_mem_eq(by_page, by_run, sizeof by_run);
    }
}
