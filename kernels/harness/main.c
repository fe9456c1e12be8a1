/* Walks the cases that gputest wants from this process. */
#include "harness/memory.h"
#include "harness/places.h"
#include "harness/sweep.h"
#include "record/cuda_status.h"
#include "record/wanted.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const gt_harness_case *running;

/* A crash in the suite's expressions or in its reference is not the kernel's. */
static void on_crash(int number)
{
    if (running && !running->is_launching) {
        const char *message = number == SIGFPE
                                  ? "the suite's own code divides an integer by zero here"
                                  : "the suite's own code crashed here, outside the kernel";
        /* NOLINTNEXTLINE(bugprone-signal-handler): neither allocates nor locks */
        gt_record_end("error", gt_harness_detail(running->piece, GT_CAUSE_CRASH, message));
        _Exit(EXIT_FAILURE);
    }
    signal(number, SIG_DFL);
    raise(number);
}

static void run_case(gt_harness_case *current, const char *name)
{
    gt_record_begin(name, NULL, 0);
    gt_device_begin_case();
    current->piece = -1;
    running = current;
    if (!setjmp(current->escape))
        gt_harness_sweep_enter(current, name)->run(current);
    running = NULL;

    gt_harness_memory_release(current);
    gt_os_free_aligned(current->value_text);
    free(current->file_bytes);
    current->value_text = current->file_bytes = NULL;
    current->view = GT_HARNESS_BEFORE;
    current->sink = NULL;
    current->is_launching = current->has_run_reference = false;
    gt_harness_roundoff = 0;
}

int gt_harness_main(const gt_harness_runtime *runtime, const gt_harness_suite *suite,
                    const char *program)
{
    size_t count;
    const char *const *names = gt_wanted_names(&count);
    const char *seed = getenv("GPUTEST_SEED"), *device = getenv("GPUTEST_DEVICE");
    if (!names) {
        fputs("this is a kernel suite's program: run it with 'gputest run'\n", stderr);
        return EXIT_FAILURE;
    }
    gt_harness_case current = {runtime, suite, seed ? strtoull(seed, NULL, 10) : 1,
                               .is_on_sim = device && strcmp(device, "sim") == 0,
                               .last = &current.buffers};
    gt_harness_places_open(program);
    signal(SIGFPE, on_crash);
    signal(SIGSEGV, on_crash);
    /* gputest starts another process for the cases that this one leaves. */
    for (size_t i = 0; i < count && !current.needs_restart; i++)
        run_case(&current, names[i]);
    gt_harness_memory_close(&current);
    gt_harness_places_close();
    return EXIT_SUCCESS;
}
