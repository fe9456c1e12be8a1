#include "harness/values.h"

#include "harness/random.h"

#include <string.h>

double gt_harness_roundoff;

/* Where one element goes. */
struct gt_harness_sink {
    const gt_harness_buffer *buffer;
    size_t index;
    gt_harness_cell *cells; /* its expected lanes; NULL when the buffer is being filled */
    bool read_poison;
};

void gt_harness_require_lanes(gt_harness_case *current, const gt_harness_layout *layout,
                              const char *need)
{
    if (!layout->lane_count)
        GT_HARNESS_REFUSE(current,
                          "%s needs elements that are numbers, vectors, or plain structs of up to "
                          "%d numbers",
                          need, GT_HARNESS_MOST_LANES);
}

static gt_harness_cell *expected_lanes(const gt_harness_buffer *buffer, size_t index)
{
    return buffer->expected + index * (size_t)buffer->spec.layout->lane_count;
}

static gt_harness_cell load_lane(const gt_harness_buffer *buffer, const char *element, int lane)
{
    return gt_harness_load(gt_harness_lane_format(buffer, lane),
                           element + gt_harness_lane_offset(buffer, 0, lane));
}

void gt_harness_put(gt_harness_sink *sink, const gt_harness_number *numbers, size_t count)
{
    const gt_harness_buffer *buffer = sink->buffer;
    int lanes = buffer->spec.layout->lane_count;
    gt_harness_require_lanes(buffer->owner, buffer->spec.layout, "a value that is a number");
    if (lanes > 1 && count > 1 && count != (size_t)lanes)
        GT_HARNESS_REFUSE(buffer->owner, "an element of '%s' has %d numbers, but this gives %zu",
                          buffer->spec.name, lanes, count);
    for (int lane = 0; lane < lanes; lane++) {
        gt_harness_format format = gt_harness_lane_format(buffer, lane);
        size_t which = count == 1 ? 0 : lanes == 1 ? sink->index % count : (size_t)lane;
        gt_harness_cell cell = gt_harness_convert(format, numbers[which]);
        if (sink->cells)
            sink->cells[lane] = cell;
        else
            gt_harness_store(
                format, buffer->before + gt_harness_lane_offset(buffer, sink->index, lane), cell);
    }
}

/* A lane that still holds the buffer's poison is expected to stay so. */
static void expect_element(const gt_harness_buffer *buffer, size_t index, const char *element,
                           gt_harness_cell *cells)
{
    const char *before = buffer->before + index * buffer->spec.layout->size;
    for (int lane = 0; lane < buffer->spec.layout->lane_count; lane++) {
        gt_harness_format format = gt_harness_lane_format(buffer, lane);
        size_t offset = gt_harness_lane_offset(buffer, 0, lane);
        cells[lane] = load_lane(buffer, element, lane);
        if (!buffer->is_filled && gt_harness_is_float(format) &&
            memcmp(element + offset, before + offset, gt_harness_formats[format].size) == 0)
            cells[lane].bits = GT_HARNESS_UNTOUCHED;
    }
}

void gt_harness_put_element(gt_harness_sink *sink, const void *element)
{
    size_t size = sink->buffer->spec.layout->size;
    if (sink->cells)
        expect_element(sink->buffer, sink->index, element, sink->cells);
    else
        memcpy(sink->buffer->before + sink->index * size, element, size);
}

const void *gt_harness_element(gt_harness_buffer *buffer, long long index)
{
    gt_harness_case *current = buffer->owner;
    gt_harness_sink *sink = current->sink;
    const char *name = buffer->spec.name;
    if (index < 0 || (size_t)index >= buffer->count)
        GT_HARNESS_REFUSE(current,
                          "an expression in the suite reads %s[%lld], outside its %zu "
                          "element%s",
                          name, index, buffer->count, buffer->count == 1 ? "" : "s");
    if (buffer->is_filled)
        return buffer->before + (size_t)index * buffer->spec.layout->size;
    if (!sink || sink->buffer != buffer)
        GT_HARNESS_REFUSE(current,
                          "an expression in the suite reads %s[%lld], but '%s' has no 'fill'\n"
                          "expressions see each buffer as it was before the launch",
                          name, index, name);
    if (sink->cells) {
        sink->read_poison = true;
        return NULL;
    }
    /* A fill may build on the elements before its own. */
    if ((size_t)index >= sink->index)
        GT_HARNESS_REFUSE(current, "the fill of %s[%zu] reads %s[%lld], which is not filled yet",
                          name, sink->index, name, index);
    return buffer->before + (size_t)index * buffer->spec.layout->size;
}

/* From the guard zone, whose poison is never changed. */
const void *gt_harness_poisoned_element(const gt_harness_buffer *buffer)
{
    return buffer->before - buffer->spec.layout->size;
}

gt_harness_number gt_harness_untouched(const gt_harness_buffer *buffer, int lane)
{
    gt_harness_format format = gt_harness_lane_format(buffer, lane);
    return gt_harness_number_of(format,
                                gt_harness_is_float(format)
                                    ? (gt_harness_cell){.bits = GT_HARNESS_UNTOUCHED}
                                    : load_lane(buffer, gt_harness_poisoned_element(buffer), lane));
}

/* Returns whether the rule read the buffer's own poison. */
static bool evaluate(const gt_harness_buffer *buffer, gt_harness_rule *rule, const void *closure,
                     size_t index, gt_harness_cell *cells)
{
    gt_harness_sink sink = {buffer, index, cells, false};
    buffer->owner->sink = &sink;
    rule(closure, (long long)index, &sink);
    buffer->owner->sink = NULL;
    return sink.read_poison;
}

void gt_harness_fill(gt_harness_buffer *buffer, gt_harness_rule *rule, const void *closure)
{
    for (size_t i = 0; i < buffer->count; i++)
        evaluate(buffer, rule, closure, i, NULL);
    buffer->is_filled = true;
}

void gt_harness_fill_zeros(gt_harness_buffer *buffer)
{
    memset(buffer->before, 0, gt_harness_bytes(buffer));
    buffer->is_filled = true;
}

void gt_harness_fill_random(gt_harness_buffer *buffer, const gt_harness_number *range,
                            unsigned specials)
{
    gt_harness_require_lanes(buffer->owner, buffer->spec.layout, "a random fill");
    if (buffer->count && !gt_harness_random(buffer->owner->seed, buffer, range, specials))
        GT_HARNESS_REFUSE(
            buffer->owner,
            "the range from %.17g to %.17g is empty, or does not fit the type of '%s'",
            range[0].real, range[1].real, buffer->spec.name);
    buffer->is_filled = true;
}

void gt_harness_add_expected(gt_harness_buffer *buffer)
{
    const gt_harness_layout *layout = buffer->spec.layout;
    gt_harness_require_lanes(buffer->owner, layout, "comparing with expected values");
    buffer->expected =
        gt_harness_allocate(buffer->owner, buffer->spec.name,
                            buffer->count * (size_t)layout->lane_count * sizeof(gt_harness_cell));
}

static void perturb(const gt_harness_buffer *buffer, size_t index, double roundoff,
                    gt_harness_cell *lanes)
{
    gt_harness_roundoff = roundoff;
    evaluate(buffer, buffer->rule, buffer->closure, index, lanes);
    gt_harness_roundoff = 0;
}

/* An expression may pass its own buffer's poison on, to say that it stays. It cannot compute with
 * it. */
static bool passes_poison_on(const gt_harness_buffer *buffer, const gt_harness_cell *cells)
{
    bool passes = false;
    for (int lane = 0; lane < buffer->spec.layout->lane_count; lane++) {
        gt_harness_format format = gt_harness_lane_format(buffer, lane);
        passes |=
            cells[lane].bits == gt_harness_convert(format, gt_harness_untouched(buffer, lane)).bits;
    }
    return passes;
}

void gt_harness_expect(gt_harness_buffer *buffer, gt_harness_rule *rule, const void *closure)
{
    gt_harness_add_expected(buffer);
    buffer->rule = rule;
    buffer->closure = closure;
    buffer->perturb = perturb;
    bool has_new_poison = false;
    for (size_t i = 0; i < buffer->count; i++) {
        gt_harness_cell *cells = expected_lanes(buffer, i);
        if (!evaluate(buffer, rule, closure, i, cells))
            has_new_poison |= gt_harness_avoid_poison(buffer, i, cells);
        else if (!passes_poison_on(buffer, cells))
            GT_HARNESS_REFUSE(buffer->owner,
                              "the expected value of %s[%zu] is computed from '%s' itself, which "
                              "has no 'fill'",
                              buffer->spec.name, i, buffer->spec.name);
    }
    if (has_new_poison)
        gt_harness_place(buffer);
}

static void check_reference_bounds(const gt_harness_buffer *buffer)
{
    ptrdiff_t outside;
    if (gt_harness_find_overrun(buffer, buffer->reference, &outside))
        GT_HARNESS_REFUSE(buffer->owner, "the reference wrote %s[%td], outside its %zu element%s",
                          buffer->spec.name, outside, buffer->count, buffer->count == 1 ? "" : "s");
}

static bool is_judged_by_reference(const gt_harness_buffer *buffer)
{
    return !buffer->expected && !buffer->spec.is_scratch;
}

static void read_reference(const gt_harness_buffer *buffer, size_t index, gt_harness_cell *lanes)
{
    expect_element(buffer, index, buffer->reference + index * buffer->spec.layout->size, lanes);
}

/* In a second run, what the reference wrote stays as it is, and the rest follows the poison. */
static bool change_poison(gt_harness_buffer *buffer)
{
    bool changed = false;
    for (size_t i = 0; !buffer->is_filled && i < buffer->count; i++) {
        gt_harness_cell lanes[GT_HARNESS_MOST_LANES];
        read_reference(buffer, i, lanes);
        changed |= gt_harness_avoid_poison(buffer, i, lanes);
    }
    if (changed)
        gt_harness_place(buffer);
    return changed;
}

static void take_reference(gt_harness_buffer *buffer)
{
    if (!buffer->spec.is_output &&
        memcmp(buffer->before, buffer->reference, gt_harness_bytes(buffer)) == 0)
        return;
    gt_harness_add_expected(buffer);
    for (size_t i = 0; i < buffer->count; i++)
        read_reference(buffer, i, expected_lanes(buffer, i));
}

bool gt_harness_take_reference(gt_harness_case *current)
{
    bool again = false;
    for (gt_harness_buffer *buffer = current->buffers; buffer; buffer = buffer->next) {
        check_reference_bounds(buffer);
        if (!current->has_run_reference && is_judged_by_reference(buffer))
            again |= change_poison(buffer);
    }
    current->has_run_reference = true;
    for (gt_harness_buffer *buffer = current->buffers; buffer; buffer = buffer->next) {
        if (again)
            memcpy(buffer->reference, buffer->before, gt_harness_bytes(buffer));
        else if (is_judged_by_reference(buffer))
            take_reference(buffer);
    }
    return !again;
}
