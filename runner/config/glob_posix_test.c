#include "config/glob.h"
#include "testing/unit.h"

#include <fnmatch.h>

GT_TEST(single_parts_agree_with_fnmatch)
{
    for (int i = 0; i < 20000; i++) {
        const char *pattern = gt_test_random_text(
            (const char *[]){"a", "b", "/", "a*", "*b", "?", "[ab]", "[!a]", "[b-c]", NULL}, 4);
        const char *path = gt_test_random_text((const char *[]){"a", "b", "c", "/", NULL}, 5);
        if (gt_glob_matches(pattern, path) != (fnmatch(pattern, path, FNM_PATHNAME) == 0))
            ck_abort_msg("'%s' against '%s'", pattern, path);
    }
}
