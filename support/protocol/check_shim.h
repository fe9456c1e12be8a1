/* What the runner must know to link and start a program with the Check shim. */
#pragma once

/* The Check functions that the shim wraps. */
#define GT_CHECK_WRAPPED                                                                           \
    "tcase_create", "_tcase_add_test", "tcase_add_checked_fixture", "tcase_add_unchecked_fixture", \
        "tcase_set_timeout", "srunner_run", "srunner_run_all", "srunner_run_tagged",               \
        "_ck_assert_failed", "_mark_point", "check_waitpid_and_exit"

/* If this is set, tests share the program's process, which ends at the first failure. */
#define GT_CHECK_SHARE_VARIABLE "GPUTEST_CHECK_SHARE"
