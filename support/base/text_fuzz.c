/* The parsers of single values. The input is two texts, divided by its first NUL. */
#include "base/path.h"
#include "base/text.h"
#include "base/units.h"
#include "base/utf8.h"
#include "base/version.h"
#include "testing/fuzz.h"

#include <string.h>

static const char *itself(const void *context, const char *name)
{
    return *name == 'A' ? context : NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gt_arena *arena = gt_arena_open();
    const char *first = gt_arena_strndup(arena, (const char *)data, size);
    const char *second = first + strlen(first) + (strlen(first) < size);
    double real;
    int64_t whole;
    int arch;
    char variant;
    gt_parse_duration(first, &real);
    gt_parse_size(first, &whole);
    gt_parse_integer(first, &whole);
    gt_parse_arch(first, &arch, &variant);
    gt_version_in_range(first, second);
    gt_text_matches(first, second);
    gt_text_expand(arena, first, itself, second);
    gt_text_nearest(first, gt_strings_split(arena, second, ","));
    gt_path_join(arena, first, second);
    gt_utf8_prefix(gt_utf8_cleaned(arena, first), size / 2);
    gt_arena_close(arena);
    return 0;
}
