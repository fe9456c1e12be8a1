#include "harness/compare.h"

#include "harness/pattern.h"
#include "harness/tolerance.h"
#include "protocol/causes.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* One number in a buffer. */
typedef struct {
    size_t index;
    int lane;
    gt_harness_cell got, expected;
    gt_harness_error error;
} sample;

/* What may hold of every wrong number, and so hints at the bug. */
enum {
    STILL_FILLED = 1,
    NOT_A_NUMBER = 2,
    ZERO = 4,
    OF_NEXT = 8,
    OF_PREVIOUS = 16,
    SCALED = 32,
    ALL_TRAITS = 63,
};

typedef struct {
    const gt_harness_buffer *buffer;
    gt_harness_tolerance tolerances[GT_HARNESS_MOST_LANES];
    gt_harness_pattern wrong, unwritten; /* the second is part of the first */
    sample first, worst;
    unsigned traits;
} survey;

const char *gt_harness_fault_cause(gt_harness_fault fault)
{
    static const char *const causes[] = {GT_CAUSE_GLOBAL_OOB, GT_CAUSE_INPUT_MODIFIED,
                                         GT_CAUSE_UNWRITTEN_OUTPUT, GT_CAUSE_MISMATCH, NULL};
    return causes[fault];
}

static gt_harness_cell load(const gt_harness_buffer *buffer, const char *copy, size_t index,
                            int lane)
{
    return gt_harness_load(gt_harness_lane_format(buffer, lane),
                           copy + gt_harness_lane_offset(buffer, index, lane));
}

static gt_harness_cell expected_at(const gt_harness_buffer *buffer, size_t index, int lane)
{
    return buffer->expected[index * (size_t)buffer->spec.layout->lane_count + (size_t)lane];
}

static double real_of(const gt_harness_buffer *buffer, int lane, gt_harness_cell cell)
{
    return gt_harness_number_of(gt_harness_lane_format(buffer, lane), cell).real;
}

static void describe_place(gt_harness_message *message, const gt_harness_buffer *buffer,
                           const char *label, size_t index, int lane)
{
    const gt_harness_layout *layout = buffer->spec.layout;
    gt_harness_message_add(message, "\n%s: %.100s[%zu]", label, buffer->spec.name, index);
    if (layout->is_vector && lane >= 0)
        gt_harness_message_add(message, ".%c", "xyzw"[lane]);
    else if (layout->lane_count > 1 && lane >= 0)
        gt_harness_message_add(message, ", member %d", lane + 1);
}

static void describe_value(gt_harness_message *message, gt_harness_format format,
                           gt_harness_cell cell)
{
    static const int digits[GT_HARNESS_FLOAT_FORMATS] = {5, 4, 9, 17};
    if (!gt_harness_is_float(format) && gt_harness_formats[format].is_signed)
        gt_harness_message_add(message, "%" PRId64, (int64_t)cell.bits);
    else if (!gt_harness_is_float(format))
        gt_harness_message_add(message, "%" PRIu64, cell.bits);
    else if (isnan(cell.real))
        gt_harness_message_add(message, cell.bits == GT_HARNESS_UNTOUCHED ? "no write" : "nan");
    else
        gt_harness_message_add(message, "%.*g", digits[format], cell.real);
}

static void describe_sample(gt_harness_message *message, const gt_harness_buffer *buffer,
                            const char *label, const sample *s)
{
    gt_harness_format format = gt_harness_lane_format(buffer, s->lane);
    describe_place(message, buffer, label, s->index, s->lane);
    gt_harness_message_add(message, " is ");
    describe_value(message, format, s->got);
    gt_harness_message_add(message, buffer->expected ? ", expected " : ", and was ");
    describe_value(message, format, s->expected);
    if (buffer->expected && gt_harness_is_float(format) && isfinite(s->error.ulps))
        gt_harness_message_add(message, " (%.0f ULP)", s->error.ulps);
}

static void describe_extent(gt_harness_message *message, const gt_harness_buffer *buffer,
                            const gt_harness_pattern *bad, const char *what)
{
    gt_harness_message_add(message, "%.100s: %zu of %zu element%s %s", buffer->spec.name,
                           bad->count, buffer->count, buffer->count == 1 ? "" : "s", what);
    gt_harness_pattern_describe(bad, buffer->count, message);
}

/* -1 if none has. Padding does not count, since a struct that is stored again may change it. */
static int changed_lane(const gt_harness_buffer *buffer, size_t index)
{
    for (int lane = 0; lane < buffer->spec.layout->lane_count; lane++) {
        if (!gt_harness_is_unchanged(buffer, buffer->after, index, lane))
            return lane;
    }
    return -1;
}

static void find_changes(const gt_harness_buffer *buffer, gt_harness_verdict *verdict)
{
    size_t size = buffer->spec.layout->size;
    if (memcmp(buffer->before, buffer->after, gt_harness_bytes(buffer)) == 0)
        return;
    gt_harness_pattern changed = {0};
    for (size_t i = 0; i < buffer->count; i++) {
        if (memcmp(buffer->before + i * size, buffer->after + i * size, size) != 0 &&
            (!buffer->spec.layout->lane_count || changed_lane(buffer, i) >= 0))
            gt_harness_pattern_add(&changed, i);
    }
    if (!changed.count)
        return;
    verdict->fault = GT_HARNESS_INPUT_MODIFIED;
    describe_extent(&verdict->message, buffer, &changed, "changed");
    sample first = {changed.first, .lane = changed_lane(buffer, changed.first)};
    if (first.lane >= 0 && buffer->is_filled) {
        first.got = load(buffer, buffer->after, first.index, first.lane);
        first.expected = load(buffer, buffer->before, first.index, first.lane);
        describe_sample(&verdict->message, buffer, "first", &first);
    } else {
        describe_place(&verdict->message, buffer, "first", first.index, first.lane);
    }
    gt_harness_message_add(
        &verdict->message,
        "\nit has no expected value; if it may change, give it one or 'scratch: true'");
}

/* The default tolerance also allows for the rounding that a SUM in the expression stands for. */
static bool is_within_summing_error(const survey *s, const sample *at)
{
    const gt_harness_buffer *buffer = s->buffer;
    gt_harness_tolerance wider = s->tolerances[at->lane];
    gt_harness_format format = gt_harness_lane_format(buffer, at->lane);
    if (wider.given || !buffer->perturb || !isfinite(at->error.absolute))
        return false;
    gt_harness_cell lanes[GT_HARNESS_MOST_LANES];
    buffer->perturb(buffer, at->index, format == GT_HARNESS_DOUBLE ? 0x1p-53 : 0x1p-24, lanes);
    wider.atol += fabs(lanes[at->lane].real - at->expected.real);
    return isfinite(wider.atol) && gt_harness_measure(format, &wider, at->got, at->expected).agrees;
}

static bool belongs_at(const survey *s, const sample *at, size_t index)
{
    return index >= s->buffer->count ||
           gt_harness_measure(gt_harness_lane_format(s->buffer, at->lane), &s->tolerances[at->lane],
                              at->got, expected_at(s->buffer, index, at->lane))
               .agrees;
}

static double ratio(const gt_harness_buffer *buffer, const sample *at)
{
    return real_of(buffer, at->lane, at->got) / real_of(buffer, at->lane, at->expected);
}

static unsigned traits_of(const survey *s, const sample *at, bool is_unchanged)
{
    double got = real_of(s->buffer, at->lane, at->got), factor = ratio(s->buffer, &s->first);
    bool is_scaled =
        fabs(ratio(s->buffer, at) - factor) < 1e-4 * fmin(fabs(factor), fabs(factor - 1));
    return STILL_FILLED * is_unchanged | NOT_A_NUMBER * !!isnan(got) | ZERO * (got == 0) |
           OF_NEXT * belongs_at(s, at, at->index + 1) |
           OF_PREVIOUS * belongs_at(s, at, at->index - 1) | SCALED * is_scaled;
}

static void note_wrong(survey *s, const sample *at)
{
    bool is_unchanged = gt_harness_is_unchanged(s->buffer, s->buffer->after, at->index, at->lane);
    if (!s->wrong.count)
        s->first = s->worst = *at;
    if (at->error.absolute > s->worst.error.absolute)
        s->worst = *at;
    gt_harness_pattern_add(&s->wrong, at->index);
    if (is_unchanged && !s->buffer->is_filled)
        gt_harness_pattern_add(&s->unwritten, at->index);
    s->traits &= traits_of(s, at, is_unchanged);
}

static bool expects_a_number(const gt_harness_buffer *buffer, const sample *at)
{
    if (gt_harness_is_float(gt_harness_lane_format(buffer, at->lane)))
        return !isnan(at->expected.real);
    return buffer->is_filled ||
           at->expected.bits != load(buffer, buffer->before, at->index, at->lane).bits;
}

static void examine(survey *s, size_t index, int lane, gt_harness_verdict *verdict)
{
    const gt_harness_buffer *buffer = s->buffer;
    gt_harness_format format = gt_harness_lane_format(buffer, lane);
    sample at = {index, lane, load(buffer, buffer->after, index, lane),
                 .expected = expected_at(buffer, index, lane)};
    at.error = gt_harness_measure(format, &s->tolerances[lane], at.got, at.expected);
    verdict->has_compared = verdict->has_compared || expects_a_number(buffer, &at);
    /* Poison is a NaN, but it never stands for one that was computed. */
    if (gt_harness_is_float(format) && isnan(at.expected.real) && !buffer->is_filled) {
        bool is_poison = gt_harness_is_unchanged(buffer, buffer->after, index, lane);
        if (at.expected.bits == GT_HARNESS_UNTOUCHED && is_poison)
            return;
        at.error.agrees &= at.expected.bits != GT_HARNESS_UNTOUCHED && !is_poison;
    }
    if (!at.error.agrees && !is_within_summing_error(s, &at)) {
        note_wrong(s, &at);
        return;
    }
    if (at.error.absolute > verdict->largest_error)
        verdict->largest_error = at.error.absolute;
    if (at.error.ulps > verdict->largest_ulps)
        verdict->largest_ulps = at.error.ulps;
}

static void describe_traits(const survey *s, gt_harness_message *message)
{
    enum { FEWEST_FOR_A_TRAIT = 3 };
    const gt_harness_buffer *buffer = s->buffer;
    bool is_nan = s->traits & NOT_A_NUMBER;
    if (is_nan && isnan(s->first.expected.real) && s->first.expected.bits != GT_HARNESS_UNTOUCHED)
        gt_harness_message_add(message, "\na NaN agrees with nothing, unless 'tolerance' has "
                                        "'equal_nan: true'");
    else if (is_nan && !buffer->is_filled)
        gt_harness_message_add(message,
                               "\neach is NaN; if the kernel adds to %.100s, give it 'fill: zeros'",
                               buffer->spec.name);
    else if (s->traits & STILL_FILLED)
        gt_harness_message_add(message, "\neach still holds what it was filled with");
    else if (s->wrong.count < FEWEST_FOR_A_TRAIT)
        return;
    else if (s->traits & (ZERO | NOT_A_NUMBER))
        gt_harness_message_add(message, "\neach is %s", is_nan ? "NaN" : "0");
    else if (s->traits & (OF_NEXT | OF_PREVIOUS))
        gt_harness_message_add(message, "\neach holds what the element %s it should",
                               s->traits & OF_NEXT ? "after" : "before");
    else if (s->traits & SCALED)
        gt_harness_message_add(message, "\neach is %.5g times what it should be",
                               ratio(buffer, &s->first));
}

static void describe_mismatch(const survey *s, gt_harness_message *message)
{
    const gt_harness_tolerance *tolerance = &s->tolerances[s->worst.lane];
    describe_extent(message, s->buffer, &s->wrong, "wrong");
    describe_sample(message, s->buffer, "first", &s->first);
    if (s->wrong.count > 1 || s->worst.lane != s->first.lane)
        describe_sample(message, s->buffer, "worst", &s->worst);
    describe_traits(s, message);
    if (gt_harness_is_float(gt_harness_lane_format(s->buffer, s->worst.lane)))
        gt_harness_message_add(message, "\n%stolerance: rtol %.3g, atol %.3g, ulp %.3g",
                               tolerance->given ? "" : "default ", tolerance->rtol, tolerance->atol,
                               tolerance->ulp);
}

static void find_errors(const gt_harness_buffer *buffer, gt_harness_verdict *verdict)
{
    const gt_harness_layout *layout = buffer->spec.layout;
    survey s = {buffer, .traits = ALL_TRAITS};
    for (int lane = 0; lane < layout->lane_count; lane++)
        s.tolerances[lane] = gt_harness_lane_tolerance(buffer, lane);
    for (size_t i = 0; i < buffer->count; i++) {
        for (int lane = 0; lane < layout->lane_count; lane++)
            examine(&s, i, lane, verdict);
    }
    /* One wrong byte in 256 equals the poison by chance, and one wrong short in 65,536. */
    size_t size = gt_harness_formats[gt_harness_lane_format(buffer, s.first.lane)].size;
    size_t odds = size == 1 ? 16 : size == 2 ? 1024 : 0;
    if (s.unwritten.count && (!odds || s.unwritten.count * odds >= s.wrong.count)) {
        verdict->fault = GT_HARNESS_UNWRITTEN;
        describe_extent(&verdict->message, buffer, &s.unwritten, "never written");
        describe_place(&verdict->message, buffer, "first", s.unwritten.first,
                       s.unwritten.first == s.first.index ? s.first.lane : -1);
    } else if (s.wrong.count) {
        verdict->fault = GT_HARNESS_MISMATCH;
        describe_mismatch(&s, &verdict->message);
    }
}

void gt_harness_compare_elements(const gt_harness_buffer *buffer, gt_harness_verdict *verdict)
{
    *verdict = (gt_harness_verdict){.fault = GT_HARNESS_CORRECT};
    if (buffer->expected)
        find_errors(buffer, verdict);
    else if (!buffer->spec.is_scratch)
        find_changes(buffer, verdict);
}

void gt_harness_compare(const gt_harness_buffer *buffer, gt_harness_verdict *verdict)
{
    ptrdiff_t outside;
    *verdict = (gt_harness_verdict){.fault = GT_HARNESS_CORRECT};
    if (gt_harness_find_overrun(buffer, buffer->after, &outside)) {
        verdict->fault = GT_HARNESS_OVERRUN;
        gt_harness_message_add(
            &verdict->message, "the kernel wrote %.100s[%td], outside its %zu element%s",
            buffer->spec.name, outside, buffer->count, buffer->count == 1 ? "" : "s");
    } else {
        gt_harness_compare_elements(buffer, verdict);
    }
}
