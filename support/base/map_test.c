#include "base/map.h"
#include "testing/unit.h"

GT_TEST(keys_survive_growth)
{
    gt_map map = {0};
    ck_assert_ptr_null(gt_map_get(&map, "0"));
    for (int i = 0; i < 1000; i++)
        gt_map_put(gt_test_arena, &map, gt_format(gt_test_arena, "%d", i % 700),
                   gt_format(gt_test_arena, "v%d", i));
    ck_assert_uint_eq(map.count, 700);
    ck_assert_str_eq(gt_map_get(&map, "5"), "v705");
    ck_assert_str_eq(gt_map_get(&map, "699"), "v699");
    ck_assert_ptr_null(gt_map_get(&map, "700"));
}
