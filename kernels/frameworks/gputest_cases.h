/* What a framework's listener calls around each case. The functions are weak, since a build may
 * link some program without libgputest_cases.a; gputest then reads what that program prints. */
#pragma once

/* The definitions must not be weak: on Windows, other object files cannot link to a weak
 * definition. */
#ifndef GT_CASES_WEAK
#define GT_CASES_WEAK __attribute__((weak))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Registers a listener. Returns 0 if the program does not run under gputest. */
int gt_cases_attend(void) GT_CASES_WEAK;

/* Ends the process instead, if an earlier case has left the device unusable. */
void gt_cases_begin(const char *name, const char *file, int line) GT_CASES_WEAK;

/* Call it as soon as an assertion of the case fails. */
void gt_cases_fail(const char *message, const char *file, int line) GT_CASES_WEAK;

/* `status` is "passed", "failed" or "skipped". `message` and `file` may be NULL. */
void gt_cases_end(const char *status, const char *message, const char *file,
                  int line) GT_CASES_WEAK;

#ifdef __cplusplus
}
#endif
