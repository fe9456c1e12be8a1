/* Results that are quicker to compute, or easier to say, in C than in an expression. */
#include <stdlib.h>

void scan_on_host(const int *x, int *y, int n)
{
    int sum = 0;
    for (int i = 0; i < n; i++)
        y[i] = sum += x[i];
}

static int compare_keys(const void *left, const void *right)
{
    int a = *(const int *)left, b = *(const int *)right;
    return (a > b) - (a < b);
}

void sort_on_host(int n, int *keys)
{
    qsort(keys, (size_t)n, sizeof *keys, compare_keys);
}
