#include "refusal.h"

#include "base/text.h"
#include "diagnostics.h"

#include <string.h>

/* nvcc only warns when the caller is __host__ __device__. */
static bool names_a_crossing(const char *message)
{
    static const char *const patterns[] = {
        "candidate *call to __host__ function from __global__ function",
        "candidate *call to __host__ function from __device__ function",
        "candidate *call to __device__ function from __host__ function",
        "reference to __host__ * in __global__ function",
        "reference to __host__ * in __device__ function",
        "reference to __device__ function * in __host__ function",
    };
    for (size_t i = 0; i < GT_COUNT(patterns); i++) {
        if (gt_text_matches(patterns[i], message))
            return true;
    }
    return false;
}

static bool crosses_spaces(const gt_diagnostic *error, const char *toolkit)
{
    bool crosses = false;
    GT_EACH(const gt_remark, remark, error->remarks) {
        bool is_declaration = gt_text_starts_with(remark->message, "candidate ") ||
                              gt_text_ends_with(remark->message, " declared here");
        if (is_declaration && remark->at.file && gt_text_starts_with(remark->at.file, toolkit))
            return false;
        crosses |= names_a_crossing(remark->message);
    }
    return crosses;
}

/* To clang these are two functions, so it may see a crossing where nvcc sees none. */
static bool declares_other_spaces(const gt_diagnostic *error)
{
    GT_EACH(const gt_remark, remark, error->remarks) {
        if (strstr(remark->message, " cannot overload __") ||
            strstr(remark->message, "target attributes do not match") ||
            gt_text_equal(remark->message, "member declaration nearly matches"))
            return true;
    }
    return false;
}

gt_refusal gt_refusal_read(gt_arena *arena, const char *said, const char *toolkit)
{
    gt_diagnostics errors = gt_diagnostics_read(arena, said);
    if (!errors.count)
        return (gt_refusal){gt_arena_strndup(arena, said, strcspn(said, "\n")), false};
    gt_remark first = errors.items[0].remarks.items[0];
    gt_refusal refusal = {
        first.at.file ? gt_format(arena, "%s:%d: %s", first.at.file, first.at.line, first.message)
                      : first.message,
        false};
    bool is_in_doubt = false;
    GT_EACH(const gt_diagnostic, error, errors) {
        refusal.crosses_spaces |= crosses_spaces(error, toolkit);
        is_in_doubt |= declares_other_spaces(error);
    }
    refusal.crosses_spaces &= !is_in_doubt;
    return refusal;
}
