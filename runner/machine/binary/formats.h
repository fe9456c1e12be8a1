/* The readers of each format. Private to binary/. All of these formats are read as little-endian,
 * and no offset in a file is trusted. */
#pragma once

#include "binary/binary.h"

typedef struct {
    const uint8_t *bytes;
    uint64_t size;
} gt_span;

/* Returns false if the part does not lie inside `whole`. */
static inline bool gt_span_part(gt_span whole, uint64_t offset, uint64_t size, gt_span *part)
{
    if (offset > whole.size || size > whole.size - offset)
        return false;
    *part = (gt_span){whole.bytes + offset, size};
    return true;
}

/* 0 if it does not lie inside `span`. */
static inline uint64_t gt_span_number(gt_span span, uint64_t offset, unsigned width)
{
    uint64_t value = 0;
    gt_span part;
    if (!gt_span_part(span, offset, width, &part))
        return 0;
    while (width--)
        value = value << 8 | part.bytes[width];
    return value;
}

typedef struct {
    gt_arena *arena;
    gt_binary *binary;
    const char *member; /* of the archive that is being read, or NULL */
} gt_reading;

/* span.c */
bool gt_span_starts_with(gt_span span, const char *text);
/* What follows the first `text`; without bytes if there is none. */
gt_span gt_span_after(gt_span span, const char *text);
/* The text at `offset`, up to a NUL, one of `stops` or the end. */
const char *gt_span_text(gt_arena *arena, gt_span span, uint64_t offset, const char *stops);
/* Mark the file as broken, and return false. */
bool gt_reading_fail(gt_reading *reading, const char *format, ...) GT_PRINTF(2, 3);
bool gt_reading_cut(gt_reading *reading, const char *what);

typedef struct {
    bool (*recognises)(gt_span file);
    bool (*read)(gt_reading *reading, gt_span file);
} gt_format_reader;

extern const gt_format_reader gt_elf_format, gt_pe_format, gt_coff_format, gt_archive_format,
    gt_fatbin_format, gt_ptx_format;

/* formats.c: the reader for a file that is not an archive, or NULL. */
const gt_format_reader *gt_object_format_of(gt_span file);

/* fatbin.c: reads a section of containers. */
bool gt_fatbin_read(gt_reading *reading, gt_span section, bool is_relocatable);
/* Finds containers anywhere in a file that does not say where they are. */
bool gt_fatbin_search(gt_reading *reading, gt_span file);
/* Adds a container for a cubin or PTX file, if it holds a function. */
void gt_fatbin_add_bare(gt_reading *reading, gt_image image, gt_span code);

/* unpack.c: returns false if the bytes are not valid, or gputest was built without lz4 and zstd. */
typedef enum { GT_LZ4, GT_ZSTD } gt_compression;
bool gt_decompress(gt_compression packing, gt_span packed, uint8_t *out, size_t size);
