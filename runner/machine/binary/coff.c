/* Windows files: PE programs and DLLs, and the COFF objects that they are made from. */
#include "binary/formats.h"

#include <stdlib.h>
#include <string.h>

enum { PE_OFFSET_AT = 0x3c, DOS_HEADER_SIZE = 0x40, PE_SIGNATURE = 'P' | 'E' << 8 };
enum { AMD64 = 0x8664, I386 = 0x14c, ARM64 = 0xaa64, BIG_SIGNATURE = 0xffff };
enum { COUNT_AT = 2, SYMBOLS_AT = 8, OPTIONAL_SIZE_AT = 16, HEADER_SIZE = 20, SYMBOL_SIZE = 18 };
/* The same for objects compiled with /bigobj. */
enum { BIG_COUNT_AT = 44, BIG_SYMBOLS_AT = 48, BIG_HEADER_SIZE = 56, BIG_SYMBOL_SIZE = 20 };
enum { NAME_SIZE = 8, MEMORY_SIZE_AT = 8, SIZE_AT = 16, OFFSET_AT = 20, SECTION_SIZE = 40 };

typedef struct {
    uint64_t table_at, count, strings_at;
} layout;

/* A program cuts names to eight letters; an object has "/N", an offset in its table of strings. */
static void read_name(gt_span file, gt_span entry, uint64_t strings_at, char name[NAME_SIZE + 1])
{
    gt_span long_name;
    memcpy(name, entry.bytes, NAME_SIZE);
    name[NAME_SIZE] = '\0';
    if (*name == '/' &&
        gt_span_part(file, strings_at + strtoul(name + 1, NULL, 10), NAME_SIZE, &long_name))
        memcpy(name, long_name.bytes, NAME_SIZE);
}

static bool read_sections(gt_reading *reading, gt_span file, layout at)
{
    for (uint64_t i = 0; i < at.count; i++) {
        gt_span entry, contents;
        if (!gt_span_part(file, at.table_at + i * SECTION_SIZE, SECTION_SIZE, &entry))
            return gt_reading_cut(reading, "its table of sections");
        uint64_t offset = gt_span_number(entry, OFFSET_AT, 4);
        uint64_t used = gt_span_number(entry, MEMORY_SIZE_AT, 4);
        if (!offset)
            continue;
        if (!gt_span_part(file, offset, gt_span_number(entry, SIZE_AT, 4), &contents))
            return gt_reading_cut(reading, "one of its sections");
        if (used && used < contents.size)
            contents.size = used;
        char name[NAME_SIZE + 1];
        read_name(file, entry, at.strings_at, name);
        bool is_relocatable = strcmp(name, "__nv_rel") == 0;
        if ((is_relocatable || strcmp(name, ".nv_fatb") == 0) &&
            !gt_fatbin_read(reading, contents, is_relocatable))
            return false;
    }
    return true;
}

static uint64_t strings_at(gt_span file, uint64_t symbols_at, uint64_t symbol_size)
{
    return gt_span_number(file, symbols_at, 4) +
           gt_span_number(file, symbols_at + 4, 4) * symbol_size;
}

static bool read_from_header(gt_reading *reading, gt_span file, uint64_t at)
{
    if (at + HEADER_SIZE > file.size)
        return gt_reading_cut(reading, "its header");
    return read_sections(reading, file,
                         (layout){at + HEADER_SIZE + gt_span_number(file, at + OPTIONAL_SIZE_AT, 2),
                                  gt_span_number(file, at + COUNT_AT, 2),
                                  strings_at(file, at + SYMBOLS_AT, SYMBOL_SIZE)});
}

/* Text may start with "MZ" too, but holds no NUL. */
static bool is_pe(gt_span file)
{
    return gt_span_starts_with(file, "MZ") &&
           memchr(file.bytes, 0, file.size < DOS_HEADER_SIZE ? file.size : DOS_HEADER_SIZE);
}

static bool read_pe(gt_reading *reading, gt_span file)
{
    uint64_t at = gt_span_number(file, PE_OFFSET_AT, 4);
    if (file.size < DOS_HEADER_SIZE || at + 4 > file.size)
        return gt_reading_cut(reading, "its header");
    if (gt_span_number(file, at, 4) != PE_SIGNATURE)
        return gt_reading_fail(reading, "is damaged, or a DOS program: it has no PE header");
    return read_from_header(reading, file, at + 4);
}

static bool is_machine(uint64_t number)
{
    return number == AMD64 || number == I386 || number == ARM64;
}

static bool is_big(gt_span file)
{
    const uint64_t class_id = 0xd1baa1c7; /* its first four bytes */
    return gt_span_number(file, 2, 2) == BIG_SIGNATURE && gt_span_number(file, 12, 4) == class_id;
}

static bool is_coff(gt_span file)
{
    return is_big(file) || (is_machine(gt_span_number(file, 0, 2)) && file.size >= HEADER_SIZE &&
                            !gt_span_number(file, OPTIONAL_SIZE_AT, 2));
}

static bool read_coff(gt_reading *reading, gt_span file)
{
    if (!is_big(file))
        return read_from_header(reading, file, 0);
    if (file.size < BIG_HEADER_SIZE)
        return gt_reading_cut(reading, "its header");
    return read_sections(reading, file,
                         (layout){BIG_HEADER_SIZE, gt_span_number(file, BIG_COUNT_AT, 4),
                                  strings_at(file, BIG_SYMBOLS_AT, BIG_SYMBOL_SIZE)});
}

const gt_format_reader gt_pe_format = {is_pe, read_pe}, gt_coff_format = {is_coff, read_coff};
