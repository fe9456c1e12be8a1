#include "base/units.h"

#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool gt_parse_integer(const char *text, int64_t *value)
{
    const char *digits = text + (*text == '-' || *text == '+');
    if (!isdigit((unsigned char)*digits))
        return false;
    char *end;
    errno = 0;
    *value = strtoll(text, &end, digits[0] == '0' && tolower(digits[1]) == 'x' ? 16 : 10);
    return !*end && !errno;
}

bool gt_parse_number(const char *text, double *value)
{
    char *end;
    *value = strtod(text, &end);
    return end != text && !*end && !isspace((unsigned char)*text) && isfinite(*value);
}

typedef struct {
    const char *name;
    double factor;
} unit;

/* Reads a number and its unit from `*text`, and moves past them. `units` ends with a NULL name. */
static bool read_quantity(const char **text, const unit *units, double *value)
{
    if (!isdigit((unsigned char)**text) && **text != '.')
        return false;
    char *end, name[16] = {0};
    double number = strtod(*text, &end);
    if (end == *text)
        return false;
    end += strspn(end, " ");
    for (size_t i = 0; isalpha((unsigned char)*end) && i < sizeof name - 1; i++)
        name[i] = *end++;
    *text = end + strspn(end, " ");

    while (units->name && !gt_text_equal_nocase(units->name, name))
        units++;
    *value = number * units->factor;
    return units->name && (*name || !**text);
}

bool gt_parse_duration(const char *text, double *seconds)
{
    static const unit units[] = {
        {"", 1},     {"ms", 1e-3},   {"s", 1},        {"sec", 1},
        {"secs", 1}, {"second", 1},  {"seconds", 1},  {"m", 60},
        {"min", 60}, {"mins", 60},   {"minute", 60},  {"minutes", 60},
        {"h", 3600}, {"hour", 3600}, {"hours", 3600}, {NULL, 0},
    };
    *seconds = 0;
    for (double part; *text; *seconds += part) {
        if (!read_quantity(&text, units, &part))
            return false;
    }
    return *seconds > 0 && *seconds <= 366 * 86400.0;
}

bool gt_parse_size(const char *text, int64_t *bytes)
{
    static const unit units[] = {
        {"", 1},         {"b", 1},       {"k", 0x1p10},   {"kb", 0x1p10},  {"kib", 0x1p10},
        {"m", 0x1p20},   {"mb", 0x1p20}, {"mib", 0x1p20}, {"g", 0x1p30},   {"gb", 0x1p30},
        {"gib", 0x1p30}, {"t", 0x1p40},  {"tb", 0x1p40},  {"tib", 0x1p40}, {NULL, 0},
    };
    double value;
    if (!read_quantity(&text, units, &value) || *text || value > 0x1p60)
        return false;
    *bytes = (int64_t)value;
    return true;
}

bool gt_parse_arch(const char *text, int *arch, char *variant)
{
    char lower[24] = {0};
    if (strlen(text) >= sizeof lower)
        return false;
    for (size_t i = 0; text[i]; i++)
        lower[i] = (char)tolower((unsigned char)text[i]);

    char *c = lower;
    if (gt_text_starts_with(c, "sm") || gt_text_starts_with(c, "compute"))
        c += *c == 's' ? strlen("sm") : strlen("compute");
    c += c != lower && *c == '_';
    if (!isdigit((unsigned char)*c))
        return false;
    long number = strtol(c, &c, 10);
    if (number < 100 && *c == '.' && isdigit((unsigned char)c[1])) {
        number = number * 10 + (c[1] - '0');
        c += 2;
    }
    *variant = *c == 'a' || *c == 'f' ? *c++ : '\0';
    *arch = (int)number;
    return !*c && number >= 20 && number < 1000;
}

char *gt_format_duration(gt_arena *arena, double seconds)
{
    long whole = (long)(seconds + 0.5);
    if (whole >= 60 && whole % 60)
        return gt_format(arena, "%ld min %ld s", whole / 60, whole % 60);
    if (whole >= 60)
        return gt_format(arena, "%ld min", whole / 60);
    return gt_format(arena, seconds < 1 ? "%.2g s" : "%.3g s", seconds < 0.01 ? 0.01 : seconds);
}
