#include "line_table.h"

#include "base/text.h"
#include "testing/unit.h"

#include <string.h>

/* line_base -5, line_range 14, opcode_base 13, and the operands of the standard opcodes. */
#define OPCODES "\xfb\x0e\x0d\0\1\1\1\1\0\0\0\1\0\0\1"

/* Rows: 0x1000 is line 10 of file 1; 0x1004 line 11; 0x1014 line 3 of file 2; the end is 0x1020. */
#define PROGRAM                                                                                    \
    "\0\x09\2\0\x10\0\0\0\0\0\0"                                                                   \
    "\3\x09\5\7\1"                                                                                 \
    "\x4b"                                                                                         \
    "\4\2\3\x78\2\x10\1"                                                                           \
    "\x09\x0c\0\0\1\1"

static const char header_4[] = "\1\1\1" OPCODES "inc\0\0"
                               "a.cu\0\0\0\0"
                               "b.h\0\1\0\0\0";

/* The folders' names are in .debug_line_str, and each file has a checksum. */
static const char line_strings[] = "C:/src\0inc";
#define CHECKSUM "0123456789abcdef"
static const char header_5[] = "\1\1\1" OPCODES "\1\1\x1f"
                               "\2\0\0\0\0\7\0\0\0"
                               "\3\1\x08\2\x0b\5\x1e"
                               "\3"
                               "main.cu\0\0" CHECKSUM "a.cu\0\0" CHECKSUM "b.h\0\1" CHECKSUM;

static gt_sim_section make_unit(int version, const char *header, size_t header_size)
{
    size_t before_header = version == 5 ? 12 : 10;
    size_t size = before_header + header_size + sizeof PROGRAM - 1;
    unsigned char *bytes = gt_arena_alloc(gt_test_arena, size);
    bytes[0] = (unsigned char)(size - 4);
    bytes[4] = (unsigned char)version;
    bytes[before_header - 4] = (unsigned char)header_size;
    memcpy(bytes + before_header, header, header_size);
    memcpy(bytes + before_header + header_size, PROGRAM, sizeof PROGRAM - 1);
    return (gt_sim_section){bytes, size};
}

static const char *place(gt_sim_section lines, uint64_t address)
{
    gt_sim_line_table table = {
        .lines = lines, .line_strings = {(const unsigned char *)line_strings, sizeof line_strings}};
    char path[64];
    gt_sim_line_table_open(&table);
    int line = gt_sim_line_table_find(&table, address, path, sizeof path);
    gt_sim_line_table_close(&table);
    return line ? gt_format(gt_test_arena, "%s:%d", path, line) : "unknown";
}

GT_TEST(an_address_has_the_row_before_it)
{
    gt_sim_section lines = make_unit(4, header_4, sizeof header_4 - 1);
    ck_assert_str_eq(place(lines, 0xfff), "unknown");
    ck_assert_str_eq(place(lines, 0x1003), "a.cu:10");
    ck_assert_str_eq(place(lines, 0x1004), "a.cu:11");
    ck_assert_str_eq(place(lines, 0x101f), "inc/b.h:3");
    ck_assert_str_eq(place(lines, 0x1020), "unknown");
}

GT_TEST(version_5_gives_whole_paths)
{
    gt_sim_section lines = make_unit(5, header_5, sizeof header_5 - 1);
    ck_assert_str_eq(place(lines, 0x1000), "C:/src/a.cu:10");
    ck_assert_str_eq(place(lines, 0x1014), "C:/src/inc/b.h:3");
}

GT_TEST(a_table_that_is_cut_short_gives_no_wrong_line)
{
    gt_sim_section lines = make_unit(5, header_5, sizeof header_5 - 1);
    while (lines.size--) {
        const char *found = place(lines, 0x1004);
        ck_assert(gt_text_equal(found, "unknown") || gt_text_equal(found, "C:/src/a.cu:11"));
    }
}

GT_TEST(an_unknown_version_is_passed_over)
{
    ck_assert_str_eq(place(make_unit(6, header_4, sizeof header_4 - 1), 0x1000), "unknown");
}
