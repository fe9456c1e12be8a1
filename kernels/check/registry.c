/* Takes note of what the program registers with Check, and passes on only the wanted tests. */
#include "check/shim.h"
#include "record/record.h"
#include "record/wanted.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

__typeof__(tcase_create) __real_tcase_create, __wrap_tcase_create;
__typeof__(_tcase_add_test) __real__tcase_add_test, __wrap__tcase_add_test;
__typeof__(tcase_add_checked_fixture) __wrap_tcase_add_checked_fixture;
__typeof__(tcase_add_unchecked_fixture) __wrap_tcase_add_unchecked_fixture;
__typeof__(tcase_set_timeout) __wrap_tcase_set_timeout;

/* One call of _tcase_add_test. */
typedef struct registration {
    struct registration *older;
    const char *group, *function;
} registration;

static gt_check_group *groups;
static gt_check_test *tests;
static registration *registrations;
static pid_t main_process;

static char *copy(const char *text)
{
    return memcpy(gt_check_alloc(strlen(text) + 1), text, strlen(text) + 1);
}

/* Newest first, since a freed TCase's address can be used again. */
static gt_check_group *group_of(const TCase *tcase)
{
    gt_check_group *group = groups;
    while (group && group->tcase != tcase)
        group = group->older;
    if (!group) {
        fputs("gputest: this TCase was made in a shared library; run it with 'command'\n", stderr);
        abort();
    }
    return group;
}

/* If a test called exit(), the remaining tests were not omitted: they still have to run. */
static void report_omitted(void)
{
    if (getpid() != main_process || gt_check_is_running())
        return;
    for (const gt_check_test *test = tests; test; test = test->older) {
        if (test->has_begun)
            continue;
        gt_record record;
        gt_record_start(&record, "omit");
        gt_record_text(&record, "name", test->name);
        gt_record_write(&record);
    }
}

TCase *__wrap_tcase_create(const char *name)
{
    if (!main_process) {
        main_process = getpid();
        atexit(report_omitted);
    }
    TCase *tcase = __real_tcase_create(name);
    gt_check_group *group = gt_check_alloc(sizeof *group);
    *group = (gt_check_group){groups, tcase, copy(name ? name : ""), .timeout = -1};
    groups = group;
    return tcase;
}

void __wrap_tcase_set_timeout(TCase *tcase, double timeout)
{
    if (timeout >= 0)
        group_of(tcase)->timeout = timeout;
}

static void add_fixture(gt_check_fixtures *list, SFun setup, SFun teardown)
{
    gt_check_fixture *fixture = gt_check_alloc(sizeof *fixture);
    *fixture = (gt_check_fixture){NULL, list->last, setup, teardown};
    *(list->last ? &list->last->next : &list->first) = fixture;
    list->last = fixture;
}

void __wrap_tcase_add_checked_fixture(TCase *tcase, SFun setup, SFun teardown)
{
    add_fixture(&group_of(tcase)->checked, setup, teardown);
}

void __wrap_tcase_add_unchecked_fixture(TCase *tcase, SFun setup, SFun teardown)
{
    add_fixture(&group_of(tcase)->unchecked, setup, teardown);
}

/* Returns how many times this name has been registered, counting now. */
static int count_registration(const char *group, const char *function)
{
    registration *added = gt_check_alloc(sizeof *added);
    *added = (registration){registrations, group, copy(function)};
    registrations = added;
    int count = 0;
    for (const registration *r = added; r; r = r->older)
        count += strcmp(r->function, function) == 0 && strcmp(r->group, group) == 0;
    return count;
}

/* "group/test", "group/test#2" when that is taken, and "group/test[3]" in a loop. */
static void write_name(char *name, size_t size, const registration *r, int repeat, const int *index)
{
    size_t length =
        (size_t)snprintf(name, size, "%.200s%s%.200s", r->group, *r->group ? "/" : "", r->function);
    if (repeat > 1)
        length += (size_t)snprintf(name + length, size - length, "#%d", repeat);
    if (index)
        snprintf(name + length, size - length, "[%d]", *index);
    for (char *c = name; *c; c++) {
        if ((unsigned char)*c < ' ')
            *c = ' ';
    }
}

void __wrap__tcase_add_test(TCase *tcase, const TTest *given, int signal, int exit_status,
                            int start, int end)
{
    if (!tcase || !given)
        return;
    gt_check_group *group = group_of(tcase);
    int repeat = count_registration(group->name, given->name);
    for (int i = start; i < end; i++) {
        char name[512];
        write_name(name, sizeof name, registrations, repeat, start == 0 && end == 1 ? NULL : &i);
        gt_record_case(name);
        if (!gt_wanted(name))
            continue;

        size_t size = strlen(given->name) + 1;
        gt_check_test *test = gt_check_alloc(sizeof *test + size);
        test->older = tests;
        test->group = group;
        test->given = *given;
        test->own = (TTest){memcpy(test->function, given->name, size), gt_check_run, given->file,
                            given->line};
        test->name = copy(name);
        test->signal = signal;
        test->exit_status = exit_status & 0xff;
        group->last = tests = test;
        __real__tcase_add_test(tcase, &test->own, 0, 0, i, i + 1);
    }
}
