#include "base/map.h"
#include "base/text.h"
#include "binary/formats.h"
#include "platform/fs.h"

#include <errno.h>
#include <string.h>

static const char *describe_foreign(gt_span file)
{
    static const struct {
        const char *magic, *problem;
    } known[] = {
        {"PK\3\4", "is a zip file or a wheel; unpack it, and inspect the folder"},
        {"\x1f\x8b", "is compressed with gzip; unpack it first"},
        {"\xcf\xfa\xed\xfe", "is a Mach-O file, which gputest does not read"},
        {"\xca\xfe\xba\xbe", "is a Mach-O or Java file, which gputest does not read"},
        {"#!", "is a script, not a compiled program or library"},
        {"version https://git-lfs", "is a Git LFS pointer, not the file itself; run git lfs pull"},
    };
    for (size_t i = 0; i < GT_COUNT(known); i++) {
        if (gt_span_starts_with(file, known[i].magic))
            return known[i].problem;
    }
    return file.size ? "is not an ELF or PE file, an object, an archive, a fatbin or PTX"
                     : "is empty";
}

const gt_binary *gt_binary_parse(gt_arena *arena, const char *path, const void *bytes, size_t size)
{
    gt_binary *binary = gt_arena_alloc(arena, sizeof *binary);
    gt_span file = {bytes, size};
    const gt_format_reader *format =
        gt_archive_format.recognises(file) ? &gt_archive_format : gt_object_format_of(file);
    binary->path = path;
    if (!format) {
        binary->state = GT_BINARY_FOREIGN;
        binary->problem = describe_foreign(file);
    } else if (!format->read(&(gt_reading){arena, binary, NULL}, file)) {
        binary->containers.count = 0;
    }
    return binary;
}

const gt_binary *gt_binary_read(gt_arena *arena, const char *path)
{
    gt_mapping mapping;
    if (gt_fs_map(path, &mapping)) {
        const gt_binary *binary = gt_binary_parse(arena, path, mapping.bytes, mapping.size);
        gt_fs_unmap(mapping);
        return binary;
    }
    const char *reason = strerror(errno);
    gt_binary *binary = gt_arena_alloc(arena, sizeof *binary);
    *binary = (gt_binary){path, GT_BINARY_BROKEN,
                          .problem = gt_fs_stat(path).kind == GT_FS_OTHER
                                         ? "is not a regular file"
                                         : gt_format(arena, "cannot be read: %s", reason)};
    return binary;
}

static void add_folder(gt_arena *arena, const char *dir, gt_map *seen, gt_binaries *found)
{
    gt_strings names = gt_fs_list(arena, dir);
    GT_EACH(const char *, name, names) {
        const char *path =
            gt_format(arena, "%s%s%s", dir, gt_text_ends_with(dir, "/") ? "" : "/", *name);
        gt_fs_kind kind = gt_fs_stat(path).kind;
        if (kind == GT_FS_DIR && !gt_fs_is_link(path))
            add_folder(arena, path, seen, found);
        const char *real = kind == GT_FS_FILE ? gt_fs_real_path(arena, path) : NULL;
        if (!real || gt_map_get(seen, real))
            continue;
        gt_map_put(arena, seen, real, real);
        const gt_binary *binary = gt_binary_read(arena, path);
        if (binary->state != GT_BINARY_FOREIGN)
            GT_PUSH(arena, found, binary);
    }
}

void gt_binary_read_folder(gt_arena *arena, const char *dir, gt_binaries *found)
{
    add_folder(arena, dir, &(gt_map){0}, found);
}
