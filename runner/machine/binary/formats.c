#include "binary/formats.h"

const gt_format_reader *gt_object_format_of(gt_span file)
{
    static const gt_format_reader *const formats[] = {
        &gt_elf_format, &gt_pe_format, &gt_coff_format, &gt_fatbin_format, &gt_ptx_format,
    };
    for (size_t i = 0; i < GT_COUNT(formats); i++) {
        if (formats[i]->recognises(file))
            return formats[i];
    }
    return NULL;
}
