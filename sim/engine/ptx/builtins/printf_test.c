#include "printf.h"

#include "core/report.h"
#include "testing/unit.h"

#include <stdlib.h>
#include <string.h>

void *gt_sim_realloc(void *block, size_t size)
{
    return realloc(block, size);
}

static void read_bytes(void *context, size_t offset, void *to, size_t size)
{
    memcpy(to, (const char *)context + offset, size);
}

static char *read_string(void *context, uint64_t address)
{
    (void)context;
    return strdup((const char *)(uintptr_t)address);
}

static void expect(const char *format, void *buffer, const char *text, int arguments)
{
    gt_ptx_printed printed =
        gt_ptx_printf(format, &(gt_ptx_printf_source){read_bytes, read_string, buffer});
    ck_assert_str_eq(printed.text, text);
    ck_assert_int_eq(printed.arguments, arguments);
    free(printed.text);
}

GT_TEST(each_argument_is_aligned_to_its_size)
{
    struct {
        int a;
        double b;
        int c;
        const char *d;
        long long e;
        int f;
    } all = {-1, 2.5, 'x', "text", -(1LL << 40), 0x1ff};
    expect("%d %5.2lf %c %-5s| %lld %hhx", &all, "-1  2.50 x text | -1099511627776 ff", 6);
}

GT_TEST(a_star_takes_an_argument)
{
    struct {
        int width, precision;
        double value;
    } all = {6, 1, 0.75};
    expect("[%*.*f]", &all, "[   0.8]", 3);
}

GT_TEST(a_null_string_is_named)
{
    expect("%s", &(uint64_t){0}, "(null)", 1);
}

GT_TEST(what_is_no_conversion_takes_no_argument)
{
    expect("100%% %n %y %5", NULL, "100% %n %y %5", 0);
    expect("%", NULL, "%", 0);
}
