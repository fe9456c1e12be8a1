#include "config/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>

struct gt_pattern {
    pcre2_code *code;
    pcre2_match_data *match;
};

gt_pattern *gt_pattern_open(gt_word expression, gt_error *err)
{
    int failure;
    PCRE2_SIZE offset;
    pcre2_compile_context *context = pcre2_compile_context_create(NULL);
    pcre2_set_newline(context, PCRE2_NEWLINE_ANYCRLF);
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)expression.text, PCRE2_ZERO_TERMINATED,
                                     PCRE2_MULTILINE, &failure, &offset, context);
    pcre2_compile_context_free(context);
    if (!code) {
        PCRE2_UCHAR reason[160];
        pcre2_get_error_message(failure, reason, sizeof reason);
        gt_error_set(err, expression.at, "invalid regular expression '%.200s': %s", expression.text,
                     (const char *)reason);
        gt_error_set_hint(err,
                          "to match a character such as ( [ * or +, put a backslash before it");
        return NULL;
    }
    gt_pattern *pattern = gt_alloc(sizeof *pattern);
    *pattern = (gt_pattern){code, pcre2_match_data_create(1, NULL)};
    return pattern;
}

void gt_pattern_close(gt_pattern *pattern)
{
    if (!pattern)
        return;
    pcre2_match_data_free(pattern->match);
    pcre2_code_free(pattern->code);
    free(pattern);
}

gt_pattern_result gt_pattern_find(gt_pattern *pattern, const char *bytes, size_t length,
                                  size_t *offset)
{
    int result = pcre2_match(pattern->code, (PCRE2_SPTR)bytes, length, 0, 0, pattern->match, NULL);
    if (result < 0)
        return result == PCRE2_ERROR_NOMATCH ? GT_PATTERN_ABSENT : GT_PATTERN_GAVE_UP;
    *offset = pcre2_get_ovector_pointer(pattern->match)[0];
    return GT_PATTERN_FOUND;
}
