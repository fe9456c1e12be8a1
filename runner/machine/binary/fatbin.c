/* A fatbin is a series of containers, each a header and a series of entries. NVIDIA does not
 * publish the layout; these offsets agree with what nvcc 13 writes. */
#include "binary/formats.h"

#include <stdlib.h>

#define MAGIC "\x50\xed\x55\xba"
#define INVALID_ENTRY "is damaged: an entry of its fatbin is not valid"
enum { VERSION_AT = 4, HEADER_SIZE_AT = 6, BODY_SIZE_AT = 8, HEADER_SIZE = 16 };
enum {
    ENTRY_HEADER_SIZE_AT = 4,
    PAYLOAD_SIZE_AT = 8,
    PACKED_SIZE_AT = 16,
    MINOR_AT = 24,
    MAJOR_AT = 26,
    ARCH_AT = 28,
    FLAGS_AT = 40,
    UNPACKED_SIZE_AT = 56,
    SMALLEST_ENTRY_HEADER = 48,
};
enum { PTX_ENTRY = 1, CUBIN_ENTRY = 2, LTO_ENTRY = 8 };
enum { OLD_PACKING = 0x1000, LZ4 = 0x2000, ZSTD = 0x8000, ONE_ARCH = 0x100000, FAMILY = 0x200000 };
/* Code without a function takes about 2 KB, so anything larger than this is not unpacked. */
enum { LARGEST_UNPACKED = 256 * 1024, HIGHEST_ARCH = 9999 };

/* Returns whether there is a function, and names it in `container`. */
static bool find_function(gt_arena *arena, gt_code_kind kind, gt_span code, gt_container *container)
{
    gt_span name = gt_span_after(code, kind == GT_SASS ? ".text." : ".entry ");
    if (name.bytes)
        container->function = gt_span_text(arena, name, 0, "( \t\r\n");
    return name.bytes || (kind == GT_PTX && gt_span_after(code, ".func").bytes);
}

/* If unsure, assume that it has one: a false alarm is better than a missed kernel. */
static bool has_function(gt_arena *arena, gt_code_kind kind, gt_span header, gt_span payload,
                         gt_container *container)
{
    uint64_t flags = gt_span_number(header, FLAGS_AT, 8);
    uint64_t size = gt_span_number(header, UNPACKED_SIZE_AT, 8);
    if (kind == GT_LTO || flags & OLD_PACKING)
        return true;
    if (!(flags & (LZ4 | ZSTD)))
        return find_function(arena, kind, payload, container);
    gt_span packed;
    if (!size || size > LARGEST_UNPACKED ||
        !gt_span_part(payload, 0, gt_span_number(header, PACKED_SIZE_AT, 4), &packed))
        return true;
    uint8_t *code = gt_alloc(size);
    bool has = !gt_decompress(flags & LZ4 ? GT_LZ4 : GT_ZSTD, packed, code, size) ||
               find_function(arena, kind, (gt_span){code, size}, container);
    free(code);
    return has;
}

static gt_image read_image(gt_span header, uint64_t kind)
{
    uint64_t flags = gt_span_number(header, FLAGS_AT, 8);
    uint64_t isa = 10 * gt_span_number(header, MAJOR_AT, 2) + gt_span_number(header, MINOR_AT, 2);
    return (gt_image){
        .kind = kind == CUBIN_ENTRY ? GT_SASS
                : kind == PTX_ENTRY ? GT_PTX
                                    : GT_LTO,
        .arch = (int)gt_span_number(header, ARCH_AT, 4),
        .variant = flags & ONE_ARCH ? 'a'
                   : flags & FAMILY ? 'f'
                                    : '\0',
        .isa = kind == PTX_ENTRY ? (int)isa : 0,
    };
}

static bool read_entries(gt_reading *reading, gt_span body, bool is_relocatable)
{
    gt_container container = {.member = reading->member, .is_relocatable = is_relocatable};
    bool has_code = false;
    gt_span header, payload;
    for (uint64_t at = 0; at < body.size; at += header.size + payload.size) {
        if (!gt_span_part(body, at, gt_span_number(body, at + ENTRY_HEADER_SIZE_AT, 4), &header) ||
            header.size < SMALLEST_ENTRY_HEADER ||
            !gt_span_part(body, at + header.size, gt_span_number(header, PAYLOAD_SIZE_AT, 8),
                          &payload))
            return gt_reading_fail(reading, INVALID_ENTRY);
        uint64_t kind = gt_span_number(header, 0, 2);
        if (kind != PTX_ENTRY && kind != CUBIN_ENTRY && kind != LTO_ENTRY) {
            container.has_unknown = true;
            continue;
        }
        if (gt_span_number(header, ARCH_AT, 4) > HIGHEST_ARCH)
            return gt_reading_fail(reading, INVALID_ENTRY);
        gt_image image = read_image(header, kind);
        has_code =
            has_code || has_function(reading->arena, image.kind, header, payload, &container);
        GT_PUSH(reading->arena, &container.images, image);
    }
    if (has_code || container.has_unknown)
        GT_PUSH(reading->arena, &reading->binary->containers, container);
    return true;
}

/* Reads the container at the start of `*rest`, and moves past it. */
static bool read_container(gt_reading *reading, gt_span *rest, bool is_relocatable)
{
    uint64_t header = gt_span_number(*rest, HEADER_SIZE_AT, 2);
    uint64_t version = gt_span_number(*rest, VERSION_AT, 2);
    gt_span body;
    if (rest->size >= HEADER_SIZE && (version != 1 || header < HEADER_SIZE))
        return gt_reading_fail(reading, "holds a fatbin of a layout that gputest does not know");
    if (rest->size < HEADER_SIZE ||
        !gt_span_part(*rest, header, gt_span_number(*rest, BODY_SIZE_AT, 8), &body))
        return gt_reading_cut(reading, "a fatbin");
    *rest = (gt_span){body.bytes + body.size, rest->size - header - body.size};
    return read_entries(reading, body, is_relocatable);
}

bool gt_fatbin_read(gt_reading *reading, gt_span section, bool is_relocatable)
{
    while (section.size) {
        if (!*section.bytes) /* padding */
            section = (gt_span){section.bytes + 1, section.size - 1};
        else if (!gt_span_starts_with(section, MAGIC))
            return gt_reading_fail(reading, "is damaged: its section of GPU code is not a fatbin");
        else if (!read_container(reading, &section, is_relocatable))
            return false;
    }
    return true;
}

bool gt_fatbin_search(gt_reading *reading, gt_span file)
{
    const uint64_t version_and_size = 1 | HEADER_SIZE << 16;
    for (gt_span rest = file; (rest = gt_span_after(rest, MAGIC)).bytes;) {
        if (gt_span_number(rest, 0, 4) != version_and_size)
            continue;
        rest = (gt_span){rest.bytes - VERSION_AT, rest.size + VERSION_AT};
        if (!read_container(reading, &rest, false))
            return false;
    }
    return true;
}

void gt_fatbin_add_bare(gt_reading *reading, gt_image image, gt_span code)
{
    gt_container container = {.member = reading->member};
    GT_PUSH(reading->arena, &container.images, image);
    if (find_function(reading->arena, image.kind, code, &container))
        GT_PUSH(reading->arena, &reading->binary->containers, container);
}

static bool is_fatbin(gt_span file)
{
    return gt_span_starts_with(file, MAGIC);
}

static bool read_fatbin(gt_reading *reading, gt_span file)
{
    return gt_fatbin_read(reading, file, false);
}

const gt_format_reader gt_fatbin_format = {is_fatbin, read_fatbin};
