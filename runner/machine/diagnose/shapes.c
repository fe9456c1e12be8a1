#include "diagnose/shapes.h"

#include "base/buffer.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>

const char *const gt_shape_names[GT_SHAPES + 1] = {
    "source",      "passing",   "warning", "failure", "test_start", "test_passed",
    "gpu_failure", "aftermath", "success", "prefix",  NULL,
};

/* Expressions that start with '^' are kept apart, so that they are tried only once in a line. */
enum { ANCHORED, FLOATING, GROUPS };

typedef struct {
    gt_buffer alternatives;
    gt_location at;
    pcre2_code *code;
    bool is_native;
} group;

struct gt_shapes {
    group groups[GT_SHAPES][GROUPS];
    pcre2_match_data *match;
};

gt_shapes *gt_shapes_open(void)
{
    gt_shapes *shapes = gt_alloc(sizeof *shapes);
    shapes->match = pcre2_match_data_create(1, NULL);
    return shapes;
}

void gt_shapes_close(gt_shapes *shapes)
{
    if (!shapes)
        return;
    for (size_t i = 0; i < (size_t)GT_SHAPES * GROUPS; i++) {
        gt_buffer_close(&shapes->groups[i / GROUPS][i % GROUPS].alternatives);
        pcre2_code_free(shapes->groups[i / GROUPS][i % GROUPS].code);
    }
    pcre2_match_data_free(shapes->match);
    free(shapes);
}

static pcre2_code *compile(const char *expression, gt_location at, gt_error *err)
{
    int failure;
    PCRE2_SIZE offset;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)expression, PCRE2_ZERO_TERMINATED,
                      PCRE2_NO_AUTO_CAPTURE | PCRE2_NEVER_UTF, &failure, &offset, NULL);
    if (code)
        return code;
    PCRE2_UCHAR reason[160];
    pcre2_get_error_message(failure, reason, sizeof reason);
    gt_error_set(err, at, "invalid regular expression '%.200s': %s", expression, (char *)reason);
    return NULL;
}

bool gt_shapes_add(gt_shapes *shapes, gt_shape shape, const char *expression, gt_location at,
                   gt_error *err)
{
    pcre2_code *alone = compile(expression, at, err);
    if (!alone)
        return false;
    pcre2_code_free(alone);
    bool is_anchored = shape == GT_SHAPE_PREFIX || *expression == '^';
    group *into = &shapes->groups[shape][is_anchored ? ANCHORED : FLOATING];
    gt_buffer_printf(&into->alternatives, "%s(?:%s)", into->alternatives.length ? "|" : "",
                     expression + (*expression == '^'));
    into->at = at;
    return true;
}

static bool seal(group *g, const char *before, const char *after, gt_error *err)
{
    if (!g->alternatives.length)
        return true;
    gt_buffer whole = {0};
    gt_buffer_printf(&whole, "%s(?:%s)%s", before, g->alternatives.data, after);
    g->code = compile(whole.data, g->at, err);
    gt_buffer_close(&whole);
    g->is_native = g->code && pcre2_jit_compile(g->code, PCRE2_JIT_COMPLETE) == 0;
    return g->code != NULL;
}

bool gt_shapes_seal(gt_shapes *shapes, gt_error *err)
{
    for (gt_shape shape = 0; shape < GT_SHAPES; shape++) {
        if (!seal(&shapes->groups[shape][ANCHORED], "^", shape == GT_SHAPE_PREFIX ? "++" : "",
                  err) ||
            !seal(&shapes->groups[shape][FLOATING], "", "", err))
            return false;
    }
    return true;
}

static bool matches(gt_shapes *shapes, const group *g, const char *line, size_t length)
{
    return g->code && (g->is_native ? pcre2_jit_match : pcre2_match)(
                          g->code, (PCRE2_SPTR)line, length, 0, 0, shapes->match, NULL) >= 0;
}

bool gt_shapes_match(gt_shapes *shapes, gt_shape shape, const char *line, size_t length)
{
    return matches(shapes, &shapes->groups[shape][ANCHORED], line, length) ||
           matches(shapes, &shapes->groups[shape][FLOATING], line, length);
}

size_t gt_shapes_prefix(gt_shapes *shapes, const char *line, size_t length)
{
    if (!matches(shapes, &shapes->groups[GT_SHAPE_PREFIX][ANCHORED], line, length))
        return 0;
    return pcre2_get_ovector_pointer(shapes->match)[1];
}
