#include "base/version.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PARTS = 4 };

typedef struct {
    long parts[MAX_PARTS];
    int count;
} numbers;

static numbers read_numbers(const char **text)
{
    numbers read = {0};
    while (read.count < MAX_PARTS && isdigit((unsigned char)**text)) {
        char *end;
        read.parts[read.count++] = strtol(*text, &end, 10);
        *text = end + (*end == '.' && isdigit((unsigned char)end[1]));
    }
    return read;
}

static int compare(numbers version, numbers bound)
{
    for (int i = 0; i < bound.count; i++) {
        if (version.parts[i] != bound.parts[i])
            return version.parts[i] < bound.parts[i] ? -1 : 1;
    }
    return 0;
}

/* Returns false if `range` is malformed. */
static bool evaluate(const char *version, const char *range, bool *inside)
{
    static const struct {
        const char *sign;
        bool accepts[3]; /* a version below, at and above the bound */
    } operators[] = {
        {">=", {false, true, true}}, {"<=", {true, true, false}}, {"==", {false, true, false}},
        {"!=", {true, false, true}}, {">", {false, false, true}}, {"<", {true, false, false}},
        {"=", {false, true, false}}, {"", {false, true, false}},
    };
    numbers found = read_numbers(&version);
    *inside = found.count > 0;
    do {
        range += strspn(range, " ");
        size_t op = 0;
        while (!gt_text_starts_with(range, operators[op].sign))
            op++;
        range += strlen(operators[op].sign);
        range += strspn(range, " ");

        numbers bound = read_numbers(&range);
        if (gt_text_starts_with(range, ".*") || gt_text_starts_with(range, ".x"))
            range += 2;
        if (!bound.count || (*range && !strchr(", ", *range)))
            return false;
        *inside &= operators[op].accepts[compare(found, bound) + 1];
        range += strspn(range, ", ");
    } while (*range);
    return true;
}

bool gt_version_range_valid(const char *range)
{
    bool inside;
    return evaluate("0", range, &inside);
}

bool gt_version_in_range(const char *version, const char *range)
{
    bool inside;
    return evaluate(version, range, &inside) && inside;
}
