#include "platform/output.h"

#include "platform/fs.h"
#include "platform/system.h"

bool gt_output_replace(const char *path, gt_output_writer *write, const void *context,
                       gt_error *err)
{
    gt_buffer draft = {0};
    gt_buffer_printf(&draft, "%s.%d.tmp", path, gt_system_pid());
    FILE *out = fopen(draft.data, "wb");
    bool ok = out != NULL;
    if (out) {
        write(out, context);
        ok = !ferror(out);
        ok &= fclose(out) == 0;
    }
    ok = ok ? gt_fs_rename(draft.data, path, err) : gt_fs_fail(err, "write", path);
    if (!ok)
        remove(draft.data);
    gt_buffer_close(&draft);
    return ok;
}
