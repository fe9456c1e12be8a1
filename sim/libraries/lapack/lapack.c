#include "lapack.h"

#include "common/call.h"
#include "core/lock.h"
#include "loader.h"

#include <stdio.h>

enum { MOST_ARGUMENTS = 20 };

static void *library;

void gt_sim_lapack_require(const char *function)
{
    gt_sim_lock();
    if (!library)
        library = gt_sim_lapack_open();
    bool is_loaded = library;
    gt_sim_unlock();
    if (!is_loaded)
        gt_sim_library_lacks(function, "factorizations need LAPACK, which is not installed");
}

typedef const void *word;
typedef void fortran_routine(word, word, word, word, word, word, word, word, word, word, word, word,
                             word, word, word, word, word, word, word, word);

/* Fortran passes the length of each string after all other arguments. Each is 1 here, and on every
 * system a routine ignores arguments that it does not expect. */
int gt_sim_lapack_call(const char *routine, const void *const *arguments)
{
    char symbol[16];
    snprintf(symbol, sizeof symbol, "%s_", routine);
    fortran_routine *call = (fortran_routine *)gt_sim_lapack_find(library, symbol);
    if (!call)
        gt_sim_fatal("the installed LAPACK has no %s", routine);
    int info = 0, count = 0;
    word w[MOST_ARGUMENTS];
    for (; arguments[count]; count++)
        w[count] = arguments[count];
    w[count++] = &info;
    while (count < MOST_ARGUMENTS)
        w[count++] = (word)1;
    call(w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10], w[11], w[12], w[13],
         w[14], w[15], w[16], w[17], w[18], w[19]);
    return info;
}
