#include "objects.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"

#include <ar.h>
#include <elf.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define THIN_MAGIC "!<thin>\n"

/* A part of a mapped file. */
typedef struct {
    const char *file;
    size_t start, size;
} span;

/* Empty unless all of it is inside. */
static span part(span whole, uint64_t offset, uint64_t size)
{
    bool fits = offset <= whole.size && size <= whole.size - offset;
    return (span){whole.file, whole.start + (fits ? offset : 0), fits ? size : 0};
}

/* Gives zeros if it is not inside. Members of an archive are not aligned. */
static void load(span whole, uint64_t offset, void *to, size_t size)
{
    span found = part(whole, offset, size);
    memcpy(memset(to, 0, size), found.file + found.start, found.size);
}

static char *text_at(gt_arena *arena, span table, uint64_t offset, char end)
{
    span rest = part(table, offset, table.size - offset);
    const char *text = rest.file + rest.start, *stop = memchr(text, end, rest.size);
    return gt_arena_strndup(arena, text, stop ? (size_t)(stop - text) : 0);
}

typedef struct {
    span bytes;
    Elf64_Ehdr header;
} elf;

static Elf64_Shdr section(const elf *e, uint64_t index)
{
    Elf64_Shdr found;
    load(e->bytes, e->header.e_shoff + index * sizeof found, &found, sizeof found);
    return found;
}

static span contents(const elf *e, Elf64_Shdr header)
{
    return part(e->bytes, header.sh_offset, header.sh_size);
}

static void read_symbols(gt_arena *arena, const elf *e, Elf64_Shdr table, gt_object *object)
{
    span entries = contents(e, table), names = contents(e, section(e, table.sh_link));
    for (size_t i = table.sh_info; i < entries.size / sizeof(Elf64_Sym); i++) {
        Elf64_Sym entry;
        load(entries, i * sizeof entry, &entry, sizeof entry);
        gt_symbol symbol = {text_at(arena, names, entry.st_name, '\0'),
                            .is_defined = entry.st_shndx != SHN_UNDEF,
                            .is_weak = ELF64_ST_BIND(entry.st_info) != STB_GLOBAL,
                            .entry = entries.start + i * sizeof entry};
        GT_PUSH(arena, &object->symbols, symbol);
    }
}

static void read_object(gt_arena *arena, const char *path, span bytes, gt_objects *objects)
{
    elf e = {.bytes = bytes};
    load(bytes, 0, &e.header, sizeof e.header);
    if (memcmp(e.header.e_ident, ELFMAG, SELFMAG) != 0 ||
        e.header.e_ident[EI_CLASS] != ELFCLASS64 || e.header.e_type != ET_REL)
        return;
    /* Section 0 holds the numbers that are too large for the header. */
    Elf64_Shdr first = section(&e, 0), table = {0};
    uint64_t count = e.header.e_shnum ? e.header.e_shnum : first.sh_size;
    uint64_t of_names = e.header.e_shstrndx == SHN_XINDEX ? first.sh_link : e.header.e_shstrndx;
    span names = contents(&e, section(&e, of_names));
    gt_object object = {.path = path};
    for (uint64_t i = 1; i < count && i < bytes.size / sizeof first; i++) {
        Elf64_Shdr each = section(&e, i);
        span held = contents(&e, each);
        if (each.sh_type == SHT_SYMTAB)
            table = each;
        else if (each.sh_flags & SHF_EXCLUDE &&
                 gt_text_equal(text_at(arena, names, each.sh_name, '\0'), GT_MANIFEST_SECTION))
            object.manifests = gt_manifests_read(arena, held.file + held.start, held.size);
    }
    read_symbols(arena, &e, table, &object);
    GT_PUSH(arena, objects, object);
}

static void read_file(gt_arena *arena, const char *path, bool may_be_archive, gt_objects *objects);

static uint64_t number_in(gt_arena *arena, const char *field, size_t size)
{
    return strtoull(gt_arena_strndup(arena, field, size), NULL, 10);
}

/* A thin archive holds only its tables. Its members are files, which "/N" names by their place in
 * the table "//". */
static void read_archive(gt_arena *arena, const char *path, span bytes, bool is_thin,
                         gt_objects *objects)
{
    span names = part(bytes, 0, 0);
    struct ar_hdr header;
    for (size_t at = SARMAG; at + sizeof header <= bytes.size;) {
        load(bytes, at, &header, sizeof header);
        uint64_t size = number_in(arena, header.ar_size, sizeof header.ar_size);
        span member = part(bytes, at += sizeof header, size);
        if (is_thin && header.ar_name[1] >= '0' && header.ar_name[1] <= '9') {
            char *name =
                text_at(arena, names,
                        number_in(arena, header.ar_name + 1, sizeof header.ar_name - 1), '\n');
            name[*name ? strlen(name) - strlen("/") : 0] = '\0';
            read_file(arena, gt_path_join(arena, gt_path_dir(arena, path), name), false, objects);
            continue;
        }
        if (memcmp(header.ar_name, "// ", 3) == 0)
            names = member;
        read_object(arena, path, member, objects);
        at += size + size % 2;
    }
}

static void read_file(gt_arena *arena, const char *path, bool may_be_archive, gt_objects *objects)
{
    gt_mapping file;
    char magic[SARMAG];
    if (!gt_fs_stat(path).size || !gt_fs_map(path, &file))
        return;
    span bytes = {file.bytes, 0, file.size};
    load(bytes, 0, magic, SARMAG);
    bool is_thin = memcmp(magic, THIN_MAGIC, SARMAG) == 0;
    if (may_be_archive && (is_thin || memcmp(magic, ARMAG, SARMAG) == 0))
        read_archive(arena, path, bytes, is_thin, objects);
    else
        read_object(arena, path, bytes, objects);
    gt_fs_unmap(file);
}

void gt_objects_read(gt_arena *arena, const char *path, gt_objects *objects)
{
    read_file(arena, path, true, objects);
}

/* One byte changes, so a linker that reads the file meanwhile sees a whole object. */
static bool weaken(int file, const gt_symbol *symbol)
{
    off_t at = (off_t)(symbol->entry + offsetof(Elf64_Sym, st_info));
    unsigned char info;
    if (pread(file, &info, 1, at) != 1)
        return false;
    info = ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(info));
    return pwrite(file, &info, 1, at) == 1;
}

bool gt_object_yield(const gt_object *object, gt_error *err)
{
    struct stat before;
    int file = open(object->path, O_RDWR | O_CLOEXEC);
    bool ok = file >= 0 && flock(file, LOCK_EX) == 0 && fstat(file, &before) == 0;
    GT_EACH(const gt_symbol, symbol, object->symbols) {
        if (symbol->is_defined && !symbol->is_weak)
            ok = ok && weaken(file, symbol);
    }
    ok = ok && futimens(file, (struct timespec[]){before.st_atim, before.st_mtim}) == 0;
    if (!ok)
        gt_fs_fail(err, "write", object->path);
    if (file >= 0)
        close(file);
    return ok;
}

FILE *gt_object_lock(const gt_object *object)
{
    FILE *file = gt_fs_open(object->path, GT_FS_READ);
    if (file)
        flock(fileno(file), LOCK_EX);
    return file;
}
