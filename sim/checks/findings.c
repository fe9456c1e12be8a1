#include "findings.h"

#include "attempt.h"
#include "core/lock.h"
#include "record/record.h"
#include "runtime/debugger.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_TEXT = 3000, LONGEST_SOURCE = 160, LONGEST_KERNEL = 256 };

struct gt_sim_finding {
    gt_sim_check check;
    gt_sim_place at, other;
    const char *kernel;     /* NULL for a finding of the host's */
    gt_ways way, ways_seen; /* the second is of all that have been opened at its place */
    bool is_further_way;    /* the first at its place counts its repeats */
    long long repeats;
    unsigned step;
    bool has_stopped_debugger;
    bool is_minor, was_opened_minor;
    char text[MOST_TEXT];
    gt_sim_finding *next;
};

static gt_sim_finding *findings; /* the oldest first */
static atomic_uint current_step = 1;
static pid_t failed_process; /* so that a forked child starts clean */

static bool are_same(gt_sim_place a, gt_sim_place b)
{
    return a.file == b.file && a.line == b.line;
}

/* What is found about streams and the host may be found while any kernel runs. */
static const char *kernel_for(gt_sim_check check)
{
    bool is_of_host = check == GT_SIM_STREAM_RACE || check == GT_SIM_WRONG_DEVICE ||
                      check == GT_SIM_LEAK || check == GT_SIM_UNCHECKED_LAUNCH;
    return gt_sim_checking.launch && !is_of_host ? gt_sim_checking.launch->grid->kernel->name
                                                 : NULL;
}

/* The instances of a template count as one kernel. */
static bool is_same_kernel(const char *a, const char *b)
{
    if (!a || !b || a == b)
        return a == b;
    size_t length = strcspn(a, "<");
    return length == strcspn(b, "<") && strncmp(a, b, length) == 0;
}

/* A device function may go wrong for another reason in each kernel that calls it. */
static bool is_repeat(const gt_sim_finding *known, gt_sim_place at, gt_sim_place other)
{
    return ((are_same(known->at, at) && are_same(known->other, other)) ||
            (are_same(known->at, other) && are_same(known->other, at))) &&
           is_same_kernel(known->kernel, kernel_for(known->check));
}

static gt_sim_finding *append(gt_sim_finding **link, const gt_sim_finding *opened)
{
    while (*link)
        link = &(*link)->next;
    return *link = memcpy(gt_sim_alloc(sizeof *opened), opened, sizeof *opened);
}

static gt_sim_finding *open_finding(gt_sim_check check, gt_sim_place at, gt_sim_place other,
                                    bool is_minor, gt_ways way)
{
    if (gt_sim_check_level(check) == GT_SIM_OFF || gt_sim_is_accepted(check, at) ||
        gt_sim_is_accepted(check, other))
        return NULL;
    gt_sim_lock();
    gt_sim_finding *first = findings, *added = NULL;
    while (first && (first->check != check || !is_repeat(first, at, other) ||
                     (first->was_opened_minor && !is_minor)))
        first = first->next;
    /* Only gputest needs each way, and it shows them as one finding. */
    if (!first || (way & ~first->ways_seen && gt_record_enabled()))
        added = append(&findings,
                       &(gt_sim_finding){check, at, other, kernel_for(check), way, way,
                                         .is_further_way = first != NULL, .step = current_step,
                                         .is_minor = is_minor, .was_opened_minor = is_minor});
    if (first) {
        first->repeats++;
        first->ways_seen |= way;
    }
    gt_sim_unlock();
    return added;
}

gt_sim_finding *gt_sim_finding_open(gt_sim_check check, gt_sim_place at, gt_sim_place other)
{
    return open_finding(check, at, other, false, 0);
}

gt_sim_finding *gt_sim_finding_open_minor(gt_sim_check check, gt_sim_place at, gt_sim_place other)
{
    return open_finding(check, at, other, true, 0);
}

gt_sim_finding *gt_sim_finding_open_way(gt_sim_check check, gt_sim_place at, gt_ways way)
{
    return open_finding(check, at, (gt_sim_place){0}, false, way);
}

unsigned gt_sim_findings_next_step(void)
{
    return ++current_step;
}

void gt_sim_finding_set_step(gt_sim_finding *finding, unsigned step)
{
    finding->step = step;
}

static void add_source(gt_sim_finding *finding, gt_sim_place place)
{
    char source[LONGEST_SOURCE];
    gt_sim_place_source(place, source, sizeof source);
    if (*source)
        gt_sim_finding_say(finding, "%5d | %s", place.line, source);
}

void gt_sim_finding_say(gt_sim_finding *finding, const char *format, ...)
{
    size_t length = strlen(finding->text);
    if (length + 2 >= MOST_TEXT)
        return;
    if (length)
        finding->text[length++] = '\n';
    va_list args;
    va_start(args, format);
    vsnprintf(finding->text + length, MOST_TEXT - length, format, args);
    va_end(args);
    if (!length)
        add_source(finding, finding->at);
}

void gt_sim_finding_point(gt_sim_finding *finding, const char *what, gt_sim_place place)
{
    if (!place.file)
        return;
    gt_sim_finding_say(finding, "%s at %s:%d", what, gt_sim_place_name(place), place.line);
    if (!are_same(place, finding->at))
        add_source(finding, place);
}

void gt_sim_finding_downgrade(gt_sim_finding *finding, const char *reason)
{
    gt_sim_finding_say(finding, "%s", reason);
    finding->is_minor = true;
}

static bool is_error(const gt_sim_finding *finding)
{
    return gt_sim_check_level(finding->check) == GT_SIM_FAIL &&
           (!finding->is_minor || gt_sim_check_is_chosen(finding->check));
}

static void start_record(gt_record *record, const char *kind, const gt_sim_finding *finding)
{
    gt_record_start(record, kind);
    gt_record_text(record, "cause", gt_sim_check_id(finding->check));
    gt_record_text(record, "file", finding->at.file);
    gt_record_number(record, "line", finding->at.line);
    if (finding->kernel) {
        char kernel[LONGEST_KERNEL];
        snprintf(kernel, sizeof kernel, "%.*s", (int)strcspn(finding->kernel, "<"),
                 finding->kernel);
        gt_record_text(record, "kernel", kernel);
    }
}

static void print_start(const gt_sim_finding *finding, const char *severity)
{
    if (finding->at.file)
        fprintf(stderr, "%s:%d: ", gt_sim_place_name(finding->at), finding->at.line);
    fprintf(stderr, "%s: %s: ", severity, gt_sim_check_id(finding->check));
}

static const char *severity_of(const gt_sim_finding *finding)
{
    return is_error(finding) ? "error" : "warning";
}

static void print_text(const gt_sim_finding *finding)
{
    print_start(finding, severity_of(finding));
    fprintf(stderr, "%.*s\n", (int)strcspn(finding->text, "\n"), finding->text);
    for (const char *at = finding->text; (at = strchr(at, '\n'));) {
        at++;
        fprintf(stderr, "  %.*s\n", (int)strcspn(at, "\n"), at);
    }
}

static void break_in_launch(void)
{
    gt_sim_debugger_break(gt_sim_checking.launch ? gt_sim_checking.launch->grid : NULL);
}

void gt_sim_finding_stop_debugger(gt_sim_finding *finding)
{
    bool is_wanted =
        gt_sim_debugger_awaits(gt_sim_check_id(finding->check), finding->at.line,
                               finding->other.line, finding->way, finding->kernel) ||
        (is_error(finding) && !finding->is_further_way && gt_sim_debugger_wants_errors());
    if (!is_wanted || finding->has_stopped_debugger)
        return;
    finding->has_stopped_debugger = true;
    if (gt_record_enabled())
        print_text(finding);
    break_in_launch();
}

void gt_sim_finding_foresee(gt_sim_check check, gt_sim_place at, gt_sim_place other)
{
    if (gt_sim_debugger_awaits(gt_sim_check_id(check), at.line, other.line, 0, kernel_for(check)))
        break_in_launch();
}

static void add_script_line(gt_sim_finding *finding)
{
    gt_sim_place caller = gt_sim_script_place(gt_sim_script_of_work);
    if (!are_same(caller, finding->at))
        gt_sim_finding_point(finding, "called from Python", caller);
}

bool gt_sim_finding_close(gt_sim_finding *finding, const char *hint)
{
    add_script_line(finding);
    if (is_error(finding))
        failed_process = getpid();
    if (gt_record_enabled()) {
        gt_record record;
        start_record(&record, "finding", finding);
        gt_record_text(&record, "severity", severity_of(finding));
        gt_record_number(&record, "step", finding->step);
        gt_record_number(&record, "way", finding->way);
        gt_record_text(&record, "other_file", finding->other.file);
        gt_record_number(&record, "other_line", finding->other.line);
        gt_record_text(&record, "hint", hint);
        gt_record_text(&record, "message", finding->text);
        gt_record_write(&record);
    } else {
        print_text(finding);
        fprintf(stderr, "  hint: %s\n", hint);
    }
    gt_sim_finding_stop_debugger(finding);
    return is_error(finding);
}

void gt_sim_finding_withdraw(gt_sim_finding *finding)
{
    gt_sim_lock();
    gt_sim_finding **link = &findings;
    while (*link != finding)
        link = &(*link)->next;
    *link = finding->next;
    gt_sim_unlock();
    free(finding);
}

static void report_repeats(const gt_sim_finding *finding)
{
    if (gt_record_enabled()) {
        gt_record record;
        start_record(&record, "repeats", finding);
        gt_record_number(&record, "count", finding->repeats);
        gt_record_write(&record);
    } else {
        print_start(finding, "note");
        fprintf(stderr, "and %lld more like it\n", finding->repeats);
    }
}

void gt_sim_findings_end_case(void)
{
    gt_sim_lock();
    while (findings) {
        if (findings->repeats)
            report_repeats(findings);
        gt_sim_finding_withdraw(findings);
    }
    gt_sim_unlock();
}

bool gt_sim_findings_have_error(void)
{
    return failed_process == getpid();
}
