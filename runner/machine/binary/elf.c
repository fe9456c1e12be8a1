/* ELF files of either width. A cubin is an ELF file too. */
#include "binary/formats.h"

#include <string.h>

enum { CLASS_AT = 4, ORDER_AT = 5, ABI_VERSION_AT = 8, MACHINE_AT = 18 };
enum { CLASS_32 = 1, CLASS_64 = 2, LITTLE = 1, CUDA_MACHINE = 190 };
enum { DYNAMIC_SECTION = 6, EMPTY_SECTION = 8, NEEDED_TAG = 1, INDEX_IS_ELSEWHERE = 0xffff };

typedef struct {
    gt_reading *reading;
    gt_span file, table;
    unsigned word; /* 4 or 8 bytes */
    uint64_t entry_size, count;
} elf;

typedef struct {
    uint64_t name, type, offset, size, link;
} section;

/* The header has three words at 24, the flags, and then numbers of two bytes. */
static uint64_t header_number(const elf *e, unsigned index)
{
    return gt_span_number(e->file, 28 + 3 * e->word + 2 * index, 2);
}

static section section_at(gt_span table, uint64_t at, unsigned word)
{
    return (section){gt_span_number(table, at, 4), gt_span_number(table, at + 4, 4),
                     gt_span_number(table, at + 8 + 2 * word, word),
                     gt_span_number(table, at + 8 + 3 * word, word),
                     gt_span_number(table, at + 8 + 4 * word, 4)};
}

/* Empty if there is no such section, or it lies outside the file. */
static gt_span contents_of(const elf *e, uint64_t index)
{
    gt_span contents = {0};
    if (index < e->count) {
        section s = section_at(e->table, index * e->entry_size, e->word);
        gt_span_part(e->file, s.offset, s.size, &contents);
    }
    return contents;
}

static void read_needed(const elf *e, gt_span dynamic, gt_span strings)
{
    gt_reading *reading = e->reading;
    for (uint64_t at = 0; gt_span_number(dynamic, at, e->word); at += 2 * e->word) {
        if (gt_span_number(dynamic, at, e->word) == NEEDED_TAG)
            gt_strings_add(reading->arena, &reading->binary->needed,
                           gt_span_text(reading->arena, strings,
                                        gt_span_number(dynamic, at + e->word, e->word), ""));
    }
}

static bool is_named(gt_span names, uint64_t offset, const char *name)
{
    gt_span text;
    return gt_span_part(names, offset, strlen(name) + 1, &text) &&
           memcmp(text.bytes, name, text.size) == 0;
}

static bool read_sections(const elf *e, gt_span names)
{
    for (uint64_t i = 1; i < e->count; i++) {
        section s = section_at(e->table, i * e->entry_size, e->word);
        gt_span contents;
        if (s.type == EMPTY_SECTION || !s.size)
            continue;
        if (!gt_span_part(e->file, s.offset, s.size, &contents))
            return gt_reading_cut(e->reading, "one of its sections");
        bool is_relocatable = is_named(names, s.name, "__nv_relfatbin");
        if ((is_relocatable || is_named(names, s.name, ".nv_fatbin")) &&
            !gt_fatbin_read(e->reading, contents, is_relocatable))
            return false;
        if (s.type == DYNAMIC_SECTION && !e->reading->binary->needed.count)
            read_needed(e, contents, contents_of(e, s.link));
    }
    return true;
}

/* The architecture moved within the flags in version 8 of the ABI, which also names it in a note.
 */
static void read_cubin(const elf *e)
{
    enum { OLD_ONE_ARCH = 0x800 };
    gt_arena *arena = e->reading->arena;
    uint64_t flags = gt_span_number(e->file, 24 + 3 * e->word, 4);
    bool is_old = gt_span_number(e->file, ABI_VERSION_AT, 1) < 8;
    gt_image image = {GT_SASS, .arch = (int)((is_old ? flags : flags >> 8) & 0xff)};
    gt_span noted = gt_span_after(e->file, gt_format(arena, "-arch sm_%d", image.arch));
    image.variant = (is_old && flags & OLD_ONE_ARCH) || gt_span_starts_with(noted, "a") ? 'a'
                    : gt_span_starts_with(noted, "f")                                   ? 'f'
                                                                                        : '\0';
    gt_fatbin_add_bare(e->reading, image, e->file);
}

static bool read_elf(gt_reading *reading, gt_span file)
{
    uint64_t class = gt_span_number(file, CLASS_AT, 1);
    elf e = {reading, file, .word = class == CLASS_32 ? 4 : 8};
    if (file.size < 40 + 3 * e.word)
        return gt_reading_cut(reading, "its ELF header");
    if (class != CLASS_32 && class != CLASS_64)
        return gt_reading_fail(reading, "is damaged: its ELF header is not valid");
    uint64_t table_at = gt_span_number(file, 24 + 2 * e.word, e.word);
    if (!table_at || gt_span_number(file, ORDER_AT, 1) != LITTLE)
        return gt_fatbin_search(reading, file);

    /* Numbers too large for the header are in section 0. */
    section first = section_at(file, table_at, e.word);
    uint64_t names = header_number(&e, 5) == INDEX_IS_ELSEWHERE ? first.link : header_number(&e, 5);
    e.entry_size = header_number(&e, 3);
    e.count = header_number(&e, 4) ? header_number(&e, 4) : first.size;
    if (e.count > file.size || !gt_span_part(file, table_at, e.count * e.entry_size, &e.table))
        return gt_reading_cut(reading, "its table of sections");
    if (e.entry_size < 16 + 6 * e.word || !contents_of(&e, names).size)
        return gt_reading_fail(reading, "is damaged: its table of sections is not valid");
    if (!read_sections(&e, contents_of(&e, names)))
        return false;
    if (gt_span_number(file, MACHINE_AT, 2) == CUDA_MACHINE)
        read_cubin(&e);
    return true;
}

static bool is_elf(gt_span file)
{
    return gt_span_starts_with(file, "\177ELF");
}

const gt_format_reader gt_elf_format = {is_elf, read_elf};
