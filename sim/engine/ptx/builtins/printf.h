/* The formatting of a kernel's printf. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Where the arguments come from. They lie in one buffer, each aligned to its size. */
typedef struct {
    void (*read)(void *context, size_t offset, void *to, size_t size);
    char *(*read_string)(void *context, uint64_t address); /* the result is from malloc */
    void *context;
} gt_ptx_printf_source;

typedef struct {
    char *text; /* from malloc; NULL if the format is empty */
    size_t length;
    int arguments; /* how many it took, which is what printf returns on a GPU */
} gt_ptx_printed;

/* A conversion that a GPU lacks, such as %n, takes no argument and is printed as it stands. */
gt_ptx_printed gt_ptx_printf(const char *format, const gt_ptx_printf_source *source);
