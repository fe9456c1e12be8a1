#include "base/utf8.h"
#include "testing/unit.h"

#include <jansson.h>
#include <string.h>

GT_TEST(cleaning_keeps_text_and_drops_control)
{
    ck_assert_str_eq(gt_utf8_cleaned(gt_test_arena, "é\t\033[1;31mred\033[0m\r\nb\rc"),
                     "é\tred\nb\nc");
    /* An overlong form, a surrogate, U+FFFF and a bell. */
    ck_assert_str_eq(gt_utf8_cleaned(gt_test_arena, "\xc0\xaf|\xed\xa0\x80|\xef\xbf\xbf|\a"),
                     "��|���|�|�");
}

GT_TEST(any_bytes_become_valid_and_stay_so)
{
    for (int i = 0; i < 3000; i++) {
        char bytes[12];
        for (size_t k = 0; k < sizeof bytes; k++)
            bytes[k] = (char)(gt_test_random(2) ? 0x80 + gt_test_random(128) : gt_test_random(128));
        gt_buffer clean = {0};
        gt_utf8_clean(&clean, bytes, sizeof bytes);
        json_t *accepted = json_string(clean.data);
        if (!accepted || strlen(clean.data) != clean.length ||
            strcmp(gt_utf8_cleaned(gt_test_arena, clean.data), clean.data) != 0)
            ck_abort_msg("round %d", i);
        json_decref(accepted);
        gt_buffer_close(&clean);
    }
}

GT_TEST(a_prefix_ends_between_characters)
{
    ck_assert_uint_eq(gt_utf8_count("aé€"), 3);
    ck_assert_uint_eq(gt_utf8_prefix("aé€", 2), 3);
    ck_assert_uint_eq(gt_utf8_prefix("aé€", 9), 6);
}
