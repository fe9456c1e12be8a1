#include "places.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* The line that declares such as ".file 2", from after that number. */
static const char *entry(gt_arena *arena, const char *module, const char *table,
                         unsigned long number)
{
    const char *start = gt_format(arena, "\n.%s %lu \"", table, number),
               *at = strstr(module, start);
    at = at ? at + strlen(start) : "\"";
    return gt_arena_strndup(arena, at, strcspn(at, "\n"));
}

/* `numbers` are those of a .loc, or of a .frame after its name. */
static gt_location place_of(gt_arena *arena, const char *module, const char *numbers)
{
    char *end;
    const char *file = entry(arena, module, "file", strtoul(numbers, &end, 10));
    int line = (int)strtol(end, &end, 10), column = (int)strtol(end, &end, 10);
    unsigned long frame = strtoul(end + strspn(end, ", frame"), NULL, 10);
    const char *quote = strrchr(file, '"');
    if (frame && strstr(quote, "library"))
        return place_of(arena, module, strrchr(entry(arena, module, "frame", frame), '"') + 1);
    return (gt_location){gt_arena_strndup(arena, file, (size_t)(quote - file)), line, column};
}

gt_location gt_places_at(gt_arena *arena, const char *module, const char *at)
{
    static const char directive[] = "\t.loc ";
    while (at > module && !gt_text_starts_with(at, directive))
        at--;
    return gt_text_starts_with(at, directive) ? place_of(arena, module, at + strlen(directive))
                                              : GT_NOWHERE;
}

gt_location gt_places_of_line(gt_arena *arena, const char *module, unsigned long line)
{
    const char *at = module;
    for (; line > 1 && strchr(at, '\n'); line--)
        at = strchr(at, '\n') + 1;
    return gt_places_at(arena, module, at);
}
