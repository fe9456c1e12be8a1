#include "report.h"

#include "gputest/abi.h"
#include "record/record.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static atomic_bool ending;

bool gt_sim_has_ended_process(void)
{
    return ending;
}

/* Lets one thread end the process; any other that gets here waits for that. */
static void become_the_last(void)
{
    static _Thread_local bool is_the_last;
    if (is_the_last) /* an exit handler has called us again */
        _exit(GT_SIM_EXIT_STATUS);
    while (atomic_exchange(&ending, true))
        sleep(1);
    is_the_last = true;
}

void gt_sim_skip(const char *cause, const char *file, int line, const char *format, ...)
{
    char message[1024];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    gt_sim_skip_with_hint(cause, message, NULL, file, line);
}

void gt_sim_skip_with_hint(const char *cause, const char *message, const char *hint,
                           const char *file, int line)
{
    become_the_last();
    gt_record record;
    gt_record_start(&record, "skip");
    gt_record_text(&record, "cause", cause);
    gt_record_text(&record, "file", file);
    gt_record_number(&record, "line", line);
    gt_record_text(&record, "hint", hint);
    gt_record_text(&record, "message", message);
    gt_record_write(&record);
    fflush(stdout);
    /* gputest shows the record. In the output, "error" might match a test's fail pattern. */
    if (gt_record_enabled())
        exit(GT_SKIP_EXIT_STATUS);
    if (file)
        fprintf(stderr, "%s:%d: error: %s: %s\n", file, line, cause, message);
    else
        fprintf(stderr, "gputest sim: error: %s: %s\n", cause, message);
    if (hint)
        fprintf(stderr, "  hint: %s\n", hint);
    exit(GT_SIM_EXIT_STATUS);
}

void gt_sim_admit(const char *message)
{
    if (gt_record_enabled())
        gt_record_finding(false, (gt_record_detail){GT_CAUSE_SIM_UNSUPPORTED, message, NULL, 0});
    else
        fprintf(stderr, "gputest sim: warning: %s\n", message);
}

void gt_sim_tell_fallback(const char *message)
{
    gt_record record;
    gt_record_start(&record, "fallback");
    gt_record_text(&record, "message", message);
    gt_record_write(&record);
}

void gt_sim_fatal(const char *format, ...)
{
    va_list args;
    become_the_last();
    fputs("gputest sim: error: ", stderr);
    va_start(args, format);
    vfprintf(stderr, format, args);
    va_end(args);
    fputc('\n', stderr);
    fflush(NULL);
    _exit(GT_SIM_EXIT_STATUS);
}

void *gt_sim_realloc(void *block, size_t size)
{
    void *moved = realloc(block, size ? size : 1);
    if (!moved)
        gt_sim_fatal("out of memory");
    return moved;
}

void *gt_sim_alloc(size_t size)
{
    return memset(gt_sim_realloc(NULL, size), 0, size);
}

void *gt_sim_duplicate(const void *bytes, size_t size)
{
    void *copy = gt_sim_realloc(NULL, size);
    return size ? memcpy(copy, bytes, size) : copy;
}
