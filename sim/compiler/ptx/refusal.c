#include "refusal.h"

#include "base/text.h"

#include <string.h>

/* nvcc only warns when the caller is __host__ __device__. */
static bool names_a_crossing(const char *line)
{
    static const char *const patterns[] = {
        "*call to __host__ function from __global__ function*",
        "*call to __host__ function from __device__ function*",
        "*call to __device__ function from __host__ function*",
        "*reference to __host__ * in __global__ function*",
        "*reference to __host__ * in __device__ function*",
        "*reference to __device__ function * in __host__ function*",
    };
    for (size_t i = 0; i < GT_COUNT(patterns); i++) {
        if (gt_text_matches(patterns[i], line))
            return true;
    }
    return false;
}

/* `lines` are an error and its notes. Among several candidates, another may be the one meant. */
static bool crosses_spaces(const char *const *lines, size_t count, const char *toolkit)
{
    bool crosses = false;
    for (size_t i = 0; i < count; i++) {
        bool is_candidate = strstr(lines[i], ": note: candidate ");
        bool is_declaration = is_candidate || strstr(lines[i], " declared here");
        if ((is_declaration && gt_text_starts_with(lines[i], toolkit)) ||
            (is_candidate && strstr(lines[i], "ignored: ")))
            return false;
        crosses |= (i == 0 || is_candidate) && names_a_crossing(lines[i]);
    }
    return crosses;
}

static bool is_error(const char *line)
{
    return *line != ' ' && (strstr(line, "error: ") || strstr(line, "ERROR: "));
}

gt_refusal gt_refusal_read(gt_arena *arena, const char *said, const char *toolkit)
{
    gt_strings lines = gt_strings_split(arena, said, "\n");
    gt_refusal refusal = {0};
    for (uint32_t i = 0, end; i < lines.count; i = end) {
        for (end = i + 1; end < lines.count && !is_error(lines.items[end]);)
            end++;
        if (!is_error(lines.items[i]))
            continue;
        if (!refusal.first_error)
            refusal.first_error = gt_text_replace(
                arena, gt_text_replace(arena, lines.items[i], "fatal error: ", ""), "error: ", "");
        refusal.crosses_spaces |= crosses_spaces(lines.items + i, end - i, toolkit);
    }
    if (!refusal.first_error)
        refusal.first_error = lines.count ? lines.items[0] : "nothing";
    return refusal;
}
