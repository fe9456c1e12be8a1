/* printf in device code. */
#include "block_state.h"
#include "core/output.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* On a GPU printf returns the number of arguments that it took. */
static int count_arguments(const char *format)
{
    int arguments = 0;
    for (const char *at = format; (at = strchr(at, '%')) && at[1]; at += 2)
        arguments += at[1] != '%';
    return arguments;
}

int gt_sim_printf(int line, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    int result = -1;
    if (!gt_sim_self.block) {
        result = vprintf(format, args);
    } else if (format) {
        /* A warp prints one statement for all its lanes before it goes on to the next. */
        gt_sim_self.block->run->hooks->warp(GT_SIM_WARP_CONVERGE, ~0U, (uint64_t)line, 0);
        char *text;
        int length = vasprintf(&text, format, args);
        if (length >= 0)
            gt_sim_output_add(gt_sim_self.block->number, text, (size_t)length);
        result = count_arguments(format);
    }
    va_end(args);
    return result;
}
