#include "lapack.h"

#include "common/call.h"
#include "loader.h"

#include <pthread.h>
#include <stdio.h>

enum { MOST_ARGUMENTS = 20 };

static void *library;

static void load(void)
{
    library = gt_sim_lapack_open();
}

static gt_sim_lapack_symbol *find(const char *routine)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    char symbol[16];
    pthread_once(&once, load);
    snprintf(symbol, sizeof symbol, "%s_", routine);
    return library ? gt_sim_lapack_find(library, symbol) : NULL;
}

bool gt_sim_lapack_has(const char *routine)
{
    return find(routine) != NULL;
}

void gt_sim_lapack_require(const char *function)
{
    if (!gt_sim_lapack_has("dgetrf"))
        gt_sim_library_lacks(function, "factorizations need LAPACK, which is not installed");
}

typedef const void *word;
typedef void fortran_routine(word, word, word, word, word, word, word, word, word, word, word, word,
                             word, word, word, word, word, word, word, word);

/* Fortran passes the length of each string after all other arguments. Each is 1 here, and on every
 * system a routine ignores arguments that it does not expect. */
void gt_sim_fortran_call(const char *routine, const void *const *arguments, int *info)
{
    fortran_routine *call = (fortran_routine *)find(routine);
    if (!call)
        gt_sim_fatal("the installed LAPACK has no %s", routine);
    int count = 0;
    word w[MOST_ARGUMENTS];
    for (; arguments[count]; count++)
        w[count] = arguments[count];
    if (info)
        w[count++] = info;
    while (count < MOST_ARGUMENTS)
        w[count++] = (word)1;
    call(w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10], w[11], w[12], w[13],
         w[14], w[15], w[16], w[17], w[18], w[19]);
}

int gt_sim_lapack_call(const char *routine, const void *const *arguments)
{
    int info = 0;
    gt_sim_fortran_call(routine, arguments, &info);
    return info;
}
