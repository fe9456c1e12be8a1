#include "dsym_macos.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define EACH_COMMAND(command, header)                                                              \
    for (const struct load_command *command = (const void *)((header) + 1);                        \
         (const char *)command < (const char *)((header) + 1) + (header)->sizeofcmds &&            \
         command->cmdsize;                                                                         \
         command = (const void *)((const char *)command + command->cmdsize))

static const struct uuid_command *uuid_of(const struct mach_header_64 *header)
{
    EACH_COMMAND(command, header) {
        if (command->cmd == LC_UUID)
            return (const void *)command;
    }
    return NULL;
}

static bool belongs_to(gt_sim_section file, const struct mach_header_64 *image)
{
    const struct mach_header_64 *header = (const void *)file.start;
    if (file.size < sizeof *header || header->magic != MH_MAGIC_64 ||
        header->sizeofcmds > file.size - sizeof *header)
        return false;
    const struct uuid_command *own = uuid_of(header), *wanted = uuid_of(image);
    return own && wanted && memcmp(own->uuid, wanted->uuid, sizeof own->uuid) == 0;
}

static void read_sections(gt_sim_section file, const struct segment_command_64 *segment,
                          gt_sim_line_table *table)
{
    const struct section_64 *first = (const void *)(segment + 1);
    for (const struct section_64 *at = first; at < first + segment->nsects; at++) {
        if (at->offset > file.size || at->size > file.size - at->offset)
            continue;
        gt_sim_section contents = {file.start + at->offset, at->size};
        if (strncmp(at->sectname, "__debug_line", sizeof at->sectname) == 0)
            table->lines = contents;
        else if (strncmp(at->sectname, "__debug_line_str", sizeof at->sectname) == 0)
            table->line_strings = contents;
        else if (strncmp(at->sectname, "__debug_str", sizeof at->sectname) == 0)
            table->strings = contents;
    }
}

static gt_sim_section map_file(const char *path)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return (gt_sim_section){0};
    struct stat status;
    size_t size = fstat(fd, &status) == 0 ? (size_t)status.st_size : 0;
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
    close(fd);
    return bytes == MAP_FAILED ? (gt_sim_section){0} : (gt_sim_section){bytes, size};
}

bool gt_sim_dsym_read(const char *path, const struct mach_header_64 *image,
                      gt_sim_line_table *table, uint64_t *linked_base)
{
    gt_sim_section file = map_file(path);
    if (!file.start)
        return false;
    if (!belongs_to(file, image)) {
        munmap((void *)file.start, file.size);
        return false;
    }
    EACH_COMMAND(command, (const struct mach_header_64 *)file.start) {
        const struct segment_command_64 *segment = (const void *)command;
        if (command->cmd == LC_SEGMENT_64 && strcmp(segment->segname, SEG_TEXT) == 0)
            *linked_base = segment->vmaddr;
        else if (command->cmd == LC_SEGMENT_64 && strcmp(segment->segname, "__DWARF") == 0)
            read_sections(file, segment, table);
    }
    return true;
}
