#include "forward.h"

#include "core/notes.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_STATUS = 70 };

/* By this, gputest's probe of the machine knows that it has found no real driver. */
extern const char gputest_simulated_driver[];
const char gputest_simulated_driver[] = "gputest";

typedef const gt_cu_entry_point *lister(void);

typedef struct {
    bool has_runtime;
    lister *list;
} search;

static _Noreturn void refuse(const char *message, const char *detail)
{
    fprintf(stderr, "gputest sim: error: %s%s\n", message, detail);
    exit(EXIT_STATUS);
}

static size_t padded(size_t size)
{
    return (size + 3) / 4 * 4;
}

static void read_notes(const char *at, const char *end, search *found)
{
    while (at + sizeof(ElfW(Nhdr)) <= end) {
        const ElfW(Nhdr) *note = (const void *)at;
        const char *owner = at + sizeof *note, *contents = owner + padded(note->n_namesz);
        at = contents + padded(note->n_descsz);
        if (note->n_namesz != sizeof GT_SIM_NOTE_OWNER || strcmp(owner, GT_SIM_NOTE_OWNER) != 0)
            continue;
        found->has_runtime = true;
        if (note->n_type == GT_SIM_DRIVER_NOTE)
            found->list = (lister *)(uintptr_t)(contents + *(const int32_t *)contents);
    }
}

static int search_object(struct dl_phdr_info *object, size_t size, void *data)
{
    search *found = data;
    (void)size;
    for (const ElfW(Phdr) *p = object->dlpi_phdr; p < object->dlpi_phdr + object->dlpi_phnum; p++) {
        const char *start = (const char *)(object->dlpi_addr + p->p_vaddr);
        if (p->p_type == PT_NOTE && p->p_align == 4)
            read_notes(start, start + p->p_memsz, found);
    }
    return found->has_runtime;
}

static const gt_cu_entry_point *find_entry_points(void)
{
    search found = {0};
    if (!dl_iterate_phdr(search_object, &found)) {
        if (!dlopen("$ORIGIN/libgputest_cudart.so", RTLD_NOW))
            refuse("cannot load the runtime: ", dlerror());
        dl_iterate_phdr(search_object, &found);
    }
    if (!found.list)
        refuse("this program has the static runtime without the driver API; ",
               "link it with gputest-nvcc, or with -lcuda before -lcudart_static");
    return found.list();
}

gt_cu_procedure gt_cu_forward(const char *symbol)
{
    const char *device = getenv("GPUTEST_DEVICE");
    if (device && strcmp(device, "cuda") == 0)
        refuse("a test on the cuda device has loaded the simulator's driver; ",
               "take gputest's lib64 out of its library path");
    for (const gt_cu_entry_point *row = find_entry_points(); row->symbol; row++) {
        if (strcmp(row->symbol, symbol) == 0)
            return row->procedure;
    }
    refuse("this program's runtime is from another release, and lacks ", symbol);
}
