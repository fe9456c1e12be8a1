/* Gives a buffer its contents or its expected values from a .npy file. */
#include "harness/contents.h"
#include "harness/npy.h"
#include "harness/sweep.h"
#include "harness/values.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    gt_harness_message path;
    gt_npy array;
} opened;

static const char *variable(gt_harness_case *current, const char *name, size_t length)
{
    char own[128];
    const char *value = gt_harness_sweep_value(current, name, length);
    snprintf(own, sizeof own, "%.*s", (int)length, name);
    return value ? value : gt_os_getenv(own);
}

/* A variable without a value, and any other '$', stays as written. */
static void expand(gt_harness_case *current, const char *text, gt_harness_message *out)
{
    static const char name_bytes[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
    for (const char *dollar; (dollar = strchr(text, '$'));) {
        bool braced = dollar[1] == '{';
        const char *name = dollar + 1 + braced;
        size_t length = strspn(name, name_bytes);
        const char *value =
            length && (!braced || name[length] == '}') ? variable(current, name, length) : NULL;
        gt_harness_message_add(out, "%.*s%s", (int)(dollar - text), text, value ? value : "$");
        text = value ? name + length + braced : dollar + 1;
    }
    gt_harness_message_add(out, "%s", text);
}

/* The array lasts until the next file is opened, or the case ends. */
static void open_file(gt_harness_case *current, gt_harness_file file,
                      const gt_harness_layout *layout, opened *out)
{
    gt_harness_message written = {""};
    gt_harness_require_lanes(current, layout, "a .npy file");
    expand(current, file.path, &written);
    bool stands_alone = *written.text == '/' || strcmp(file.dir, ".") == 0;
    *out = (opened){.path = {""}};
    gt_harness_message_add(&out->path, "%s%s%s", stands_alone ? "" : file.dir,
                           stands_alone ? "" : "/", written.text);

    free(current->file_bytes);
    gt_harness_contents contents = gt_harness_read_file(out->path.text, 0);
    current->file_bytes = contents.bytes;
    if (!contents.bytes)
        GT_HARNESS_REFUSE(current, "cannot read '%s': %s", out->path.text, strerror(errno));
    const char *problem = gt_npy_parse(contents.bytes, contents.length, &out->array);
    if (problem)
        GT_HARNESS_REFUSE(current, "'%s' %s", out->path.text, problem);
}

long long gt_harness_file_count(gt_harness_case *current, gt_harness_file file,
                                const gt_harness_layout *layout)
{
    opened found;
    open_file(current, file, layout, &found);
    return (long long)(found.array.count / (size_t)layout->lane_count);
}

/* Floats are rounded, but an integer must be kept as it is. */
static gt_harness_cell take_number(const gt_harness_buffer *buffer, const opened *from, size_t at,
                                   gt_harness_format format)
{
    gt_harness_number number = gt_npy_number(&from->array, at);
    gt_harness_cell cell = gt_harness_convert(format, number);
    if (!gt_harness_is_float(format) && gt_harness_number_of(format, cell).real != number.real)
        GT_HARNESS_REFUSE(buffer->owner, "number %zu of '%s' is %.17g, which %s cannot hold", at,
                          from->path.text, number.real, gt_harness_formats[format].name);
    return cell;
}

static void read_numbers(gt_harness_buffer *buffer, gt_harness_file file, gt_harness_cell *cells)
{
    size_t lanes = (size_t)buffer->spec.layout->lane_count;
    opened found;
    open_file(buffer->owner, file, buffer->spec.layout, &found);
    if (found.array.count != buffer->count * lanes)
        GT_HARNESS_REFUSE(buffer->owner, "'%s' holds %zu numbers, but '%s' takes %zu",
                          found.path.text, found.array.count, buffer->spec.name,
                          buffer->count * lanes);
    for (size_t at = 0; at < found.array.count; at++) {
        int lane = (int)(at % lanes);
        gt_harness_format format = gt_harness_lane_format(buffer, lane);
        gt_harness_cell cell = take_number(buffer, &found, at, format);
        if (cells)
            cells[at] = cell;
        else
            gt_harness_store(
                format, buffer->before + gt_harness_lane_offset(buffer, at / lanes, lane), cell);
    }
}

void gt_harness_fill_file(gt_harness_buffer *buffer, gt_harness_file file)
{
    read_numbers(buffer, file, NULL);
    buffer->is_filled = true;
}

void gt_harness_expect_file(gt_harness_buffer *buffer, gt_harness_file file)
{
    gt_harness_add_expected(buffer);
    read_numbers(buffer, file, buffer->expected);
    size_t lanes = (size_t)buffer->spec.layout->lane_count;
    bool has_new_poison = false;
    for (size_t i = 0; i < buffer->count; i++)
        has_new_poison |= gt_harness_avoid_poison(buffer, i, buffer->expected + i * lanes);
    if (has_new_poison)
        gt_harness_place(buffer);
}
