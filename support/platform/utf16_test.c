#include "platform/utf16.h"
#include "testing/unit.h"

GT_TEST(utf16_is_decoded_up_to_an_incomplete_character)
{
    gt_buffer text = {0};
    ck_assert_uint_eq(gt_utf16_decode(&text, "\xe9\0\x3d\xd8\0\xde\x3d\xd8\0", 9, false), 6);
    ck_assert_uint_eq(gt_utf16_decode(&text, "\x20\xac", 2, true), 2);
    ck_assert_str_eq(gt_buffer_finish(&text, gt_test_arena),
                     "\xc3\xa9\xf0\x9f\x98\x80\xe2\x82\xac");
}
