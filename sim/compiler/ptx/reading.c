#include "reading.h"

#include "base/text.h"
#include "compiler/command.h"
#include "dependencies.h"
#include "host.h"
#include "host_flags.h"
#include "platform/fs.h"

typedef struct {
    gt_passes *passes;
    gt_driver *driver;
    const char *output, *placeholder;
    const char *device_list; /* of dependencies, if the host's is the one that is kept */
} reader;

static gt_strings reading_command(const reader *r, gt_side side)
{
    gt_strings command = gt_passes_reading(r->passes, side);
    gt_command_add_dependency_flags(r->driver, &command, r->output);
    if (side == GT_DEVICE_SIDE && r->device_list)
        GT_STRINGS_ADD(r->driver->arena, &command, "-MF", r->device_list);
    return command;
}

static gt_ir *make_ir(const reader *r, gt_side side, gt_strings command)
{
    const char *path = gt_driver_scratch(r->driver, ".ll");
    gt_passes_add_ir_flags(r->passes, side, r->placeholder, &command);
    const char *text =
        gt_command_run(r->driver, command, path) ? gt_driver_read(r->driver, path) : NULL;
    return text ? gt_ir_read(r->driver->arena, text) : NULL;
}

static void forget_since(gt_buffer *said, size_t length)
{
    if (said->data)
        said->data[said->length = length] = '\0';
}

static gt_ir *read_side(const reader *r, gt_side side)
{
    gt_buffer *said = r->driver->held;
    size_t start = said->length;
    gt_ir *ir;
    while (!(ir = make_ir(r, side, reading_command(r, side))) &&
           gt_host_flags_drop_refused(r->driver->arena, &r->passes->host_flags,
                                      gt_buffer_text(said) + start))
        forget_since(said, start);
    return ir;
}

bool gt_read_sides(gt_passes *passes, const char *output, gt_ir **host, gt_ir **device,
                   gt_strings *refused_command)
{
    gt_driver *driver = passes->driver;
    reader r = {passes, driver, output, gt_driver_scratch(driver, ".txt"), NULL};
    if (host && driver->options.dependency_flag && !driver->options.dry_run)
        r.device_list = gt_driver_scratch(driver, ".d");
    if (!gt_fs_create(r.placeholder, GT_HOST_PLACEHOLDER, driver->err))
        return false;
    *device = read_side(&r, GT_DEVICE_SIDE);
    if (*device && host)
        *host = read_side(&r, GT_HOST_SIDE);
    if (!*device || (host && !*host)) {
        *refused_command = gt_passes_reading(passes, *device ? GT_HOST_SIDE : GT_DEVICE_SIDE);
        return false;
    }
    return !r.device_list ||
           gt_dependencies_merge(driver->arena, gt_command_dependency_file(driver, output),
                                 r.device_list, driver->options.phony_targets, driver->err);
}
