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
    bool is_nested = name[2] == 'N';
    const char *at = name + 2 + is_nested, *last = NULL;
    size_t length = 0;
    at += is_nested && *at == 'K';
    for (const char *part; (is_nested || !last) && (part = pass_part(&at, &length));)
        last = part;
    return last ? gt_ptx_pool_text(pool, last, length) : name;
}
