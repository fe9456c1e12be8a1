#include "kernels/harness/compare.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *gt_harness_fault_cause(gt_harness_fault fault)
{
    static const char *const causes[] = {"global-oob", "input-modified", "unwritten-output",
                                         "mismatch", NULL};
    return causes[fault];
}

static const char *element(const gt_harness_buffer *buffer, const void *data, ptrdiff_t index)
{
    return (const char *)data + index * (ptrdiff_t)buffer->size;
}

void gt_harness_poison(const gt_harness_buffer *buffer)
{
    const uint32_t float_poison = UINT32_C(0x7fa5a5a5);
    const uint64_t double_poison = UINT64_C(0x7ff5a5a5a5a5a5a5);
    char *start = (char *)buffer->before - GT_HARNESS_GUARD;
    size_t bytes = buffer->count * buffer->size + 2 * GT_HARNESS_GUARD;
    memset(start, 0xa5, bytes);
    for (size_t at = 0; buffer->kind == GT_HARNESS_FLOAT && at < bytes; at += buffer->size)
        memcpy(start + at, buffer->size == 4 ? (const void *)&float_poison : &double_poison,
               buffer->size);
}

static bool is_unchanged(const gt_harness_buffer *buffer, ptrdiff_t index)
{
    return memcmp(element(buffer, buffer->before, index), element(buffer, buffer->after, index),
                  buffer->size) == 0;
}

static double real_at(const gt_harness_buffer *buffer, const void *data, size_t index)
{
    return buffer->size == 4 ? ((const float *)data)[index] : ((const double *)data)[index];
}

/* Sign-extended if the type is signed. */
static uint64_t integer_at(const gt_harness_buffer *buffer, const void *data, size_t index)
{
    uint64_t bits = buffer->size == 1   ? ((const uint8_t *)data)[index]
                    : buffer->size == 2 ? ((const uint16_t *)data)[index]
                    : buffer->size == 4 ? ((const uint32_t *)data)[index]
                                        : ((const uint64_t *)data)[index];
    uint64_t sign = buffer->kind == GT_HARNESS_SIGNED ? UINT64_C(1) << (8 * buffer->size - 1) : 0;
    return (bits ^ sign) - sign;
}

/* Numbers the values of a float type in order, with both zeros in the same place. */
static int64_t ordinal(double value, size_t size)
{
    float narrow = fabsf((float)value);
    double wide = fabs(value);
    int32_t narrow_bits;
    int64_t wide_bits;
    memcpy(&narrow_bits, &narrow, sizeof narrow);
    memcpy(&wide_bits, &wide, sizeof wide);
    return (value < 0 ? -1 : 1) * (size == 4 ? narrow_bits : wide_bits);
}

static double steps_apart(double got, double expected, size_t size)
{
    if (isnan(got) || isnan(expected))
        return INFINITY;
    int64_t a = ordinal(got, size), b = ordinal(expected, size);
    return (double)(a > b ? (uint64_t)a - (uint64_t)b : (uint64_t)b - (uint64_t)a);
}

/* How far off an element is: 0 if it agrees, and infinite for a NaN. */
static double error_at(const gt_harness_buffer *buffer, gt_harness_tolerance tolerance,
                       size_t index)
{
    if (buffer->kind != GT_HARNESS_FLOAT) {
        uint64_t got = integer_at(buffer, buffer->after, index);
        uint64_t expected = integer_at(buffer, buffer->expected, index);
        return fabs((double)(int64_t)(got - expected));
    }
    double got = real_at(buffer, buffer->after, index);
    double expected = ((const double *)buffer->expected)[index];
    double steps = steps_apart(got, expected, buffer->size), error = fabs(got - expected);
    if (steps == 0)
        return 0;
    if (!isfinite(got) || !isfinite(expected))
        return INFINITY;
    bool close = error <= tolerance.atol + tolerance.rtol * fabs(expected);
    return close || steps <= tolerance.ulp ? 0 : error;
}

static void say(gt_harness_verdict *verdict, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

static void say(gt_harness_verdict *verdict, const char *format, ...)
{
    size_t length = strlen(verdict->message);
    va_list args;
    va_start(args, format);
    vsnprintf(verdict->message + length, sizeof verdict->message - length, format, args);
    va_end(args);
}

static void say_value(gt_harness_verdict *verdict, const gt_harness_buffer *buffer,
                      const void *data, size_t index)
{
    int digits = buffer->size == 4 ? 9 : 17;
    if (buffer->kind == GT_HARNESS_FLOAT)
        say(verdict, "%.*g", digits,
            data == buffer->expected ? ((const double *)data)[index]
                                     : real_at(buffer, data, index));
    else if (buffer->kind == GT_HARNESS_SIGNED)
        say(verdict, "%" PRId64, (int64_t)integer_at(buffer, data, index));
    else
        say(verdict, "%" PRIu64, integer_at(buffer, data, index));
}

/* The elements that are at fault. */
typedef struct {
    size_t count, first, last, worst;
    double largest;
} extent;

static void note(extent *bad, size_t index, double error)
{
    if (!bad->count++)
        bad->first = index;
    bad->last = index;
    if (error > bad->largest) {
        bad->largest = error;
        bad->worst = index;
    }
}

static void say_extent(gt_harness_verdict *verdict, const gt_harness_buffer *buffer, extent bad,
                       const char *what)
{
    say(verdict, "%.100s: %zu of %zu element%s %s", buffer->name, bad.count, buffer->count,
        buffer->count == 1 ? "" : "s", what);
    if (bad.count == buffer->count || bad.last - bad.first + 1 != bad.count)
        return;
    if (bad.last + 1 == buffer->count || bad.first == 0)
        say(verdict, " (only the %s %zu)", bad.first ? "last" : "first", bad.count);
    else if (bad.count > 1)
        say(verdict, " (only %zu to %zu)", bad.first, bad.last);
}

static void say_difference(gt_harness_verdict *verdict, const gt_harness_buffer *buffer,
                           const char *label, size_t index)
{
    say(verdict, "\n%s: %.100s[%zu] is ", label, buffer->name, index);
    say_value(verdict, buffer, buffer->after, index);
    say(verdict, buffer->expected ? ", expected " : ", and was ");
    say_value(verdict, buffer, buffer->expected ? buffer->expected : buffer->before, index);
    if (!buffer->expected || buffer->kind != GT_HARNESS_FLOAT)
        return;
    double steps = steps_apart(real_at(buffer, buffer->after, index),
                               ((const double *)buffer->expected)[index], buffer->size);
    if (isfinite(steps))
        say(verdict, " (%.0f ULP)", steps);
}

static bool find_overrun(const gt_harness_buffer *buffer, gt_harness_verdict *verdict)
{
    ptrdiff_t count = (ptrdiff_t)buffer->count;
    for (ptrdiff_t away = 0; away < GT_HARNESS_GUARD / (ptrdiff_t)buffer->size; away++) {
        ptrdiff_t index = is_unchanged(buffer, count + away) ? -1 - away : count + away;
        if (is_unchanged(buffer, index))
            continue;
        verdict->fault = GT_HARNESS_OVERRUN;
        say(verdict, "the kernel wrote %.100s[%td], outside its %td elements", buffer->name, index,
            count);
        return true;
    }
    return false;
}

static void find_changes(const gt_harness_buffer *buffer, gt_harness_verdict *verdict)
{
    extent changed = {0};
    for (size_t i = 0; i < buffer->count; i++) {
        if (!is_unchanged(buffer, (ptrdiff_t)i))
            note(&changed, i, 0);
    }
    if (!changed.count)
        return;
    verdict->fault = GT_HARNESS_INPUT_MODIFIED;
    say_extent(verdict, buffer, changed, "changed, though it has no 'expect'");
    say_difference(verdict, buffer, "first", changed.first);
}

static void find_errors(const gt_harness_buffer *buffer, gt_harness_tolerance tolerance,
                        gt_harness_verdict *verdict)
{
    extent wrong = {0}, unwritten = {0};
    for (size_t i = 0; i < buffer->count; i++) {
        double error = error_at(buffer, tolerance, i);
        if (error > 0)
            note(!buffer->is_filled && is_unchanged(buffer, (ptrdiff_t)i) ? &unwritten : &wrong, i,
                 error);
    }
    /* One wrong byte in 256 equals the poison by chance. */
    bool by_chance = buffer->size == 1 && unwritten.count * 16 < wrong.count;
    if (unwritten.count && !by_chance) {
        verdict->fault = GT_HARNESS_UNWRITTEN;
        say_extent(verdict, buffer, unwritten, "never written");
        say(verdict, "\nfirst: %.100s[%zu]", buffer->name, unwritten.first);
    } else if (wrong.count) {
        verdict->fault = GT_HARNESS_MISMATCH;
        wrong.count += unwritten.count;
        say_extent(verdict, buffer, wrong, "wrong");
        say_difference(verdict, buffer, "first", wrong.first);
        if (wrong.worst != wrong.first)
            say_difference(verdict, buffer, "worst", wrong.worst);
    }
}

gt_harness_verdict gt_harness_compare(const gt_harness_buffer *buffer,
                                      gt_harness_tolerance tolerance)
{
    if (!tolerance.given) {
        tolerance.rtol = buffer->size == 4 ? 1e-5 : 1e-12;
        tolerance.atol = buffer->size == 4 ? 1e-6 : 1e-13;
    }
    gt_harness_verdict verdict = {.fault = GT_HARNESS_CORRECT};
    if (find_overrun(buffer, &verdict) || buffer->is_scratch)
        return verdict;
    if (buffer->expected)
        find_errors(buffer, tolerance, &verdict);
    else
        find_changes(buffer, &verdict);
    return verdict;
}
