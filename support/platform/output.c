#include "platform/output.h"

#include "platform/fs.h"
#include "platform/system.h"

#include <errno.h>
#include <string.h>

static bool are_equal(const char *one, const char *other)
{
    gt_mapping a, b;
    if (gt_fs_stat(one).size != gt_fs_stat(other).size || !gt_fs_map(one, &a))
        return false;
    bool equal = gt_fs_map(other, &b);
    if (equal) {
        equal = a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
        gt_fs_unmap(b);
    }
    gt_fs_unmap(a);
    return equal;
}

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
    /* A rename over a file makes ext4 write to the disk first, which takes milliseconds. */
    bool is_kept = ok && are_equal(draft.data, path) && gt_fs_touch(path);
    ok = ok ? is_kept || gt_fs_rename(draft.data, path, err) : gt_fs_fail(err, "write", path);
    if (!ok || is_kept)
        remove(draft.data);
    gt_buffer_close(&draft);
    return ok;
}

bool gt_output_check_stdio(gt_error *err)
{
    if (fflush(stdout) != 0)
        return GT_FAIL(err, GT_NOWHERE, "cannot write to standard output: %s", strerror(errno));
    if (ferror(stdout))
        return GT_FAIL(err, GT_NOWHERE, "cannot write to standard output: it is closed or full");
    return !ferror(stderr) || GT_FAIL(err, GT_NOWHERE, "cannot write to standard error");
}
