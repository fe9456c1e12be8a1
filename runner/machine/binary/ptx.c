/* PTX as text: comments, then `.version 8.7` and `.target sm_90`. */
#include "base/units.h"
#include "binary/formats.h"

enum { HEADER_BYTES = 2048 };

static gt_span header_of(gt_span file)
{
    return (gt_span){file.bytes, file.size < HEADER_BYTES ? file.size : HEADER_BYTES};
}

static bool is_ptx(gt_span file)
{
    gt_span header = header_of(file);
    return (gt_span_starts_with(file, ".version ") ||
            (gt_span_starts_with(file, "//") && gt_span_after(header, "\n.version ").bytes)) &&
           gt_span_after(header, "\n.target ").bytes;
}

static bool read_ptx(gt_reading *reading, gt_span file)
{
    gt_span header = header_of(file);
    gt_image image = {.kind = GT_PTX};
    const char *target =
        gt_span_text(reading->arena, gt_span_after(header, "\n.target "), 0, ", \r\n");
    const char *version =
        gt_span_text(reading->arena, gt_span_after(header, ".version "), 0, " \r\n");
    double isa;
    if (!gt_parse_arch(target, &image.arch, &image.variant) || !gt_parse_number(version, &isa) ||
        isa < 1 || isa > 100)
        return gt_reading_fail(reading, "is PTX without a valid .version and .target");
    image.isa = (int)(isa * 10 + 0.5);
    gt_fatbin_add_bare(reading, image, file);
    return true;
}

const gt_format_reader gt_ptx_format = {is_ptx, read_ptx};
