#include "names.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Passes a length and the name that follows it. */
static const char *pass_part(const char **at, size_t *length)
{
    char *part;
    *at += **at == 'L'; /* which marks internal linkage */
    if (**at < '1' || **at > '9')
        return NULL;
    size_t stated = strtoul(*at, &part, 10);
    if (strnlen(part, stated) < stated)
        return NULL;
    *length = stated;
    *at = part + stated;
    return part;
}

const char *gt_ptx_plain_name(gt_ptx_pool *pool, const char *name)
{
    if (strncmp(name, "_Z", 2) != 0)
        return name;
    /* A lambda, or a member of a local class, goes by the function that it is in. */
    const char *at = name + 1 + strspn(name + 1, "Z"), *last = NULL;
    bool is_nested = *at == 'N';
    at += is_nested;
    size_t length = 0;
    at += is_nested && *at == 'K';
    for (const char *part; (is_nested || !last) && (part = pass_part(&at, &length));)
        last = part;
    return last ? gt_ptx_pool_text(pool, last, length) : name;
}

/* A local's name follows an E, and only a number that tells it from namesakes may come after. */
const char *gt_ptx_variable_name(gt_ptx_pool *pool, const char *name)
{
    for (const char *end = name; strncmp(name, "_ZZ", 3) == 0 && (end = strchr(end + 1, 'E'));) {
        size_t length;
        const char *at = end + 1, *part = pass_part(&at, &length);
        if (part && !at[strspn(at, "_0123456789")])
            return gt_ptx_pool_text(pool, part, length);
    }
    return gt_ptx_plain_name(pool, name);
}
