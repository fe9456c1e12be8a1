#include "platform/fs.h"
#include "platform/system.h"
#include "redact/secrets.h"
#include "testing/unit.h"

static const char *masked(const char *yaml, const char *text)
{
    const char *file = "gputest.yaml";
    gt_test_write(file, yaml);
    return gt_secrets_mask(gt_test_arena, gt_secrets_find(gt_test_arena, (gt_strings){&file, 1, 1}),
                           text);
}

GT_TEST(what_the_yaml_expands_is_masked)
{
    gt_system_setenv("GT_LOGIN", "me:mock-word");
    gt_system_setenv("GT_URL", "db://me:mock-word@host");
    gt_system_setenv("GT_OTHER", "not expanded");
    gt_system_setenv("GT_SIZE", "1024");
    ck_assert_str_eq(masked("args: [$GT_LOGIN, '${GT_URL:-none}', $GT_SIZE, $GT_OTHERS] $",
                            "db://me:mock-word@host me:mock-word 1024 not expanded"),
                     "${GT_URL} ${GT_LOGIN} 1024 not expanded");
}

GT_TEST(a_credential_is_masked_line_by_line_even_if_the_yaml_does_not_name_it)
{
    gt_system_setenv("GT_DEPLOY_KEY", "mock-one\nmock-two\n");
    gt_system_setenv("GT_TOKENIZER", "wordpiece");
    ck_assert_str_eq(masked("", "  mock-two wordpiece"), "  ${GT_DEPLOY_KEY} wordpiece");
}

GT_TEST(a_path_is_no_secret)
{
    const char *path = gt_fs_real_path(gt_test_arena, ".");
    gt_system_setenv("GT_KEY_DIR", path);
    ck_assert_str_eq(masked("args: $GT_KEY_DIR", path), path);
}
