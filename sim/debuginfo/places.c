#include "places.h"

#include "core/lock.h"
#include "core/report.h"
#include "protocol/sim_checks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BUCKETS = 1024 };

typedef struct known_file {
    char *given, *real;
    struct known_file *next;
} known_file;

/* With inlining, one address has several frames. */
typedef struct known_pc {
    uintptr_t pc;
    gt_sim_place users;    /* the innermost in the user's code */
    const char *innermost; /* the file of the innermost of all, if that is not the user's */
    char *symbol;          /* NULL until it is asked for */
    struct known_pc *next;
} known_pc;

static known_file *files;
static known_pc *pcs[BUCKETS];

void gt_sim_trace_host(gt_sim_trace *trace)
{
    gt_sim_script_caller script = gt_sim_script_current();
    trace->script = script.line;
    trace->depth = script.is_direct ? 0 : gt_sim_debug_calls(trace->pcs, GT_SIM_TRACE_DEPTH);
}

static char *copy_text(const char *text)
{
    return gt_sim_duplicate(text, strlen(text) + 1);
}

/* The present name of a source whose project has been copied since the build, perhaps to a folder
 * inside the old one. */
static const char *follow_move(const char *file, char moved[GT_OS_LONGEST_PATH])
{
    const char *from = getenv(GT_MOVED_VARIABLE), *end = from ? strchr(from, '\n') : NULL;
    if (!end)
        return file;
    const char *to = end + 1;
    size_t from_length = (size_t)(end - from), to_length = strlen(to);
    if (strncmp(file, from, from_length) != 0 || file[from_length] != '/' ||
        (to_length > from_length && strncmp(file, to, to_length) == 0 && file[to_length] == '/'))
        return file;
    return snprintf(moved, GT_OS_LONGEST_PATH, "%s%s", to, file + from_length) < GT_OS_LONGEST_PATH
               ? moved
               : file;
}

static const known_file *find_file(const char *given)
{
    for (const known_file *file = files; file; file = file->next) {
        if (strcmp(file->given, given) == 0)
            return file;
    }
    char path[GT_OS_LONGEST_PATH];
    const char *real = gt_os_real_path(given, path) ? path : given;
    char *shared = strcmp(real, given) != 0 ? find_file(real)->real : copy_text(real);
    known_file *added = gt_sim_alloc(sizeof *added);
    *added = (known_file){copy_text(given), shared, files};
    return files = added;
}

gt_sim_place gt_sim_place_at(const char *file, int line)
{
    char moved[GT_OS_LONGEST_PATH];
    gt_sim_lock();
    gt_sim_place place = {file ? find_file(follow_move(file, moved))->real : NULL, line};
    gt_sim_unlock();
    return place;
}

gt_sim_place gt_sim_script_place(const gt_sim_script_line *line)
{
    return line ? gt_sim_place_at(line->file, line->line) : (gt_sim_place){0};
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* The libraries that we link into a program were built in the same tree as this file. */
static bool is_our_source(const char *file)
{
    size_t root = sizeof __FILE__ - sizeof "sim/debuginfo/places.c";
    if (strncmp(file, __FILE__, root) != 0)
        return false;
    file += root;
    return starts_with(file, "sim/") ||
           (starts_with(file, "kernels/") && !starts_with(file, "kernels/library/"));
}

bool gt_sim_is_users_file(const char *file)
{
    static const char *const others[] = {
        "/lib/gputest/",
        "/.gputest/build/generated/",
        "/include/c++/",
        "/usr/include/",
        "/usr/lib/",
        "/mingw-w64/include/",
        "-w64-mingw32/include/",
        "/mingw64/include/",
        "/ucrt64/include/",
        "/include/thrust/",
        "/include/cccl/",
        "/include/cuda/",
        "/torch/include/",
        "/<",
    };
    for (size_t i = 0; i < sizeof others / sizeof others[0]; i++) {
        if (strstr(file, others[i]))
            return false;
    }
    return true;
}

/* An interpreter and its libraries may have lines too, in sources that were left where they were
 * built. */
static bool is_interpreters(const char *file)
{
    char path[GT_OS_LONGEST_PATH];
    return gt_sim_script_is_followed() && !gt_os_real_path(file, path);
}

static bool add_frame(void *data, const char *file, int line)
{
    known_pc *known = data;
    if (line <= 0 || is_our_source(file))
        return false;
    file = gt_sim_place_at(file, line).file;
    /* A distribution's libraries, where their symbols are installed, have relative paths. */
    if (gt_os_is_absolute(file) && gt_sim_is_users_file(file) && !is_interpreters(file))
        known->users = (gt_sim_place){file, line};
    else if (!known->innermost)
        known->innermost = file;
    return known->users.file != NULL;
}

static known_pc *look_up(uintptr_t pc)
{
    gt_sim_lock();
    known_pc **bucket = &pcs[pc % BUCKETS], *known = *bucket;
    while (known && known->pc != pc)
        known = known->next;
    if (!known) {
        known = gt_sim_alloc(sizeof *known);
        *known = (known_pc){pc, .next = *bucket};
        gt_sim_debug_lines(pc - 1, add_frame, known);
        *bucket = known;
    }
    gt_sim_unlock();
    return known;
}

gt_sim_place gt_sim_trace_place(const gt_sim_trace *trace, uintptr_t *pc)
{
    for (unsigned i = 0; i < trace->depth; i++) {
        const known_pc *known = look_up(trace->pcs[i]);
        if (pc)
            *pc = known->pc;
        if (known->users.file)
            return known->users;
    }
    return gt_sim_script_place(trace->script);
}

bool gt_sim_trace_passes(const gt_sim_trace *trace, unsigned depth, const char *part)
{
    for (unsigned i = 0; i < trace->depth && i < depth; i++) {
        const char *file = look_up(trace->pcs[i])->innermost;
        if (file && strstr(file, part))
            return true;
    }
    return false;
}

bool gt_sim_symbol_starts_with(uintptr_t pc, const char *prefix)
{
    gt_sim_lock();
    known_pc *known = look_up(pc);
    if (!known->symbol) {
        const char *name = gt_sim_symbol_at(pc - 1).name;
        known->symbol = copy_text(name ? name : "");
    }
    gt_sim_unlock();
    return starts_with(known->symbol, prefix);
}

const char *gt_sim_place_name(gt_sim_place place)
{
    char here[GT_OS_LONGEST_PATH];
    size_t length = gt_os_real_path(".", here) ? strlen(here) : 0;
    bool is_inside = length && strncmp(place.file, here, length) == 0 && place.file[length] == '/';
    return is_inside ? place.file + length + 1 : place.file;
}

void gt_sim_place_source(gt_sim_place place, char *text, size_t size)
{
    FILE *file = place.file ? gt_os_fopen(place.file, "rb") : NULL;
    size_t length = 0;
    for (int line = 1, c; file && line <= place.line && (c = getc(file)) != EOF;) {
        if (c == '\n')
            line++;
        else if (line == place.line && c != '\r' && length + 1 < size &&
                 (length || (c != ' ' && c != '\t')))
            text[length++] = (char)c;
    }
    text[length] = '\0';
    if (file)
        fclose(file);
}
