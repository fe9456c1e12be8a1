#include "init/dry_run.h"

#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "config/config.h"
#include "init/names.h"

#include <string.h>

typedef struct {
    gt_arena *arena;
    gt_dry_run run;
    gt_strings dirs; /* of the Makes that are running, the innermost last */
    gt_map sources;  /* the gt_strings that each object or archive is made from */
} reader;

/* Reads a word as the shell would, and sets `*is_special` if the shell would do more with it. */
static const char *read_word(gt_arena *arena, const char **at, bool *is_special)
{
    gt_buffer word = {0};
    char quote = 0;
    for (const char *c = *at; *c && (quote || !strchr(" \t\r\n;&|(){}", *c)); *at = ++c) {
        if (*c == '\\' && c[1] && quote != '\'') {
            if (*++c != '\n')
                gt_buffer_putc(&word, *c);
        } else if (quote ? *c == quote : *c == '\'' || *c == '"') {
            quote = quote ? '\0' : *c;
        } else if (*c == '\n') {
            break;
        } else {
            *is_special |= quote != '\'' && strchr(quote ? "$`" : "$`<>*?[~#", *c);
            gt_buffer_putc(&word, *c);
        }
    }
    return gt_buffer_finish(&word, arena);
}

typedef GT_LIST(gt_strings) commands;

/* The commands of a line, which a backslash may continue. */
static commands read_line(gt_arena *arena, const char **at, bool *is_special)
{
    commands all = {0};
    gt_strings words = {0};
    while (**at && **at != '\n') {
        if (gt_text_starts_with(*at, "\\\n")) {
            *at += 2;
        } else if (strchr(";&|(){}", **at)) {
            bool is_and = gt_text_starts_with(*at, "&&");
            *is_special |= !is_and && **at != ';';
            *at += 1 + is_and;
            if (words.count)
                GT_PUSH(arena, &all, words);
            words = (gt_strings){0};
        } else if (strchr(" \t\r", **at)) {
            ++*at;
        } else {
            gt_strings_add(arena, &words, read_word(arena, at, is_special));
        }
    }
    *at += **at == '\n';
    if (words.count)
        GT_PUSH(arena, &all, words);
    return all;
}

static bool is_among(const char *word, const char *words)
{
    size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at, word)); at += length) {
        if ((at == words || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return true;
    }
    return false;
}

/* Without the keywords, assignments and launchers that may come before the program. */
static gt_strings from_program(gt_strings words)
{
    while (words.count && (is_among(gt_path_name(words.items[0]),
                                    "if then else elif do ! time env ccache sccache") ||
                           (strchr(words.items[0], '=') && *words.items[0] != '-'))) {
        words.items++;
        words.count--;
    }
    return words;
}

static bool is_source(const char *word)
{
    return *word != '-' && gt_config_language(word) != GT_NOT_SOURCE;
}

static bool is_object(const char *word)
{
    return *word != '-' && is_among(gt_path_extension(word), ".o .obj .a .so .cuo .cu_o");
}

static const char *output_of(gt_strings words)
{
    for (uint32_t i = 1; i < words.count; i++) {
        const char *word = words.items[i];
        if (is_among(word, "-o --output-file") && i + 1 < words.count)
            return words.items[i + 1];
    }
    return NULL;
}

static bool is_compiler(gt_strings words)
{
    const char *name = gt_path_name(words.items[0]);
    if (gt_name_has_word(name, "format tidy check lint"))
        return false;
    bool has_input = false;
    for (uint32_t i = 1; i < words.count; i++)
        has_input |= (is_source(words.items[i]) || is_object(words.items[i])) &&
                     strcmp(words.items[i - 1], "-o") != 0;
    /* A generator may take a source and -o too, but is not installed by a compiler's name. */
    return has_input && (gt_name_has_word(name, "cc gcc clang nvcc icc icx icpx icpc nvc hipcc "
                                                "mpicc mpicxx mpiCC dpcpp acpp syclcc xlc pgcc") ||
                         strstr(name, "++") ||
                         (output_of(words) && !is_source(output_of(words)) &&
                          !gt_path_is_header(output_of(words)) && *words.items[0] != '.'));
}

static gt_strings sources_of(const reader *r, const char *dir, gt_strings words)
{
    gt_strings sources = {0};
    gt_map seen = {0};
    for (uint32_t i = 1; i < words.count; i++) {
        const char *path = gt_path_join(r->arena, dir, words.items[i]);
        const gt_strings *inner = gt_map_get(&r->sources, path);
        gt_strings more = inner ? *inner : (gt_strings){&path, is_source(words.items[i]), 1};
        GT_EACH(const char *, source, more) {
            if (!gt_map_get(&seen, *source))
                gt_strings_add(r->arena, &sources, *source);
            gt_map_put(r->arena, &seen, *source, *source);
        }
    }
    return sources;
}

static void remember(reader *r, const char *dir, const char *file, gt_strings sources)
{
    gt_strings *kept = gt_arena_alloc(r->arena, sizeof *kept);
    *kept = sources;
    gt_map_put(r->arena, &r->sources, gt_path_join(r->arena, dir, file), kept);
}

static bool is_foreign(const char *word)
{
    return is_among(word, "-lOpenCL -fsycl -acc -fopenacc -lamdhip64 -qoffload") ||
           gt_text_starts_with(word, "-fopenmp-targets") ||
           gt_text_starts_with(word, "-foffload") || gt_text_starts_with(word, "--offload-arch") ||
           gt_text_starts_with(word, "-mp=gpu");
}

static void read_compilation(reader *r, const char *dir, gt_strings words)
{
    gt_arena *arena = r->arena;
    bool links = true, uses_cuda = gt_name_has_word(gt_path_name(words.items[0]), "nvcc");
    for (uint32_t i = 1; i < words.count; i++) {
        const char *word = words.items[i];
        links &= !is_among(word, "-c -dc -dw --compile --device-c -S -E -M -MM -fsyntax-only -ptx "
                                 "--ptx -cubin --cubin -fatbin --fatbin -dlink --device-link -lib "
                                 "--lib -shared --shared -dynamiclib -r");
        uses_cuda |= gt_text_ends_with(word, ".cu") || gt_name_is_cuda_library(arena, word);
        r->run.cuda_words += gt_text_starts_with(word, "-D") && !gt_text_ends_with(word, "=0") &&
                             gt_name_cuda_switch(word + 2) > 0;
        if (is_foreign(word) && !r->run.foreign)
            r->run.foreign = word;
    }
    r->run.cuda_steps += uses_cuda;
    gt_strings_add_new(arena, &r->run.compilers, words.items[0]);

    const char *output = output_of(words);
    if (output)
        gt_strings_add_new(arena, &r->run.output_dirs,
                           gt_path_dir(arena, gt_path_join(arena, dir, output)));
    gt_strings sources = sources_of(r, dir, words);
    if (links && !(output && is_object(output))) {
        const char *path = gt_path_join(arena, dir, output ? output : "a.out");
        if (!gt_dry_run_program(&r->run, path))
            GT_PUSH(arena, &r->run.programs,
                    (gt_made_program){path, gt_strings_join(arena, words, " "), sources});
    } else if (output) {
        if (gt_strings_contain(words, "-shared") || gt_strings_contain(words, "--shared"))
            gt_strings_add_new(arena, &r->run.library_dirs,
                               gt_path_dir(arena, gt_path_join(arena, dir, output)));
        remember(r, dir, output, sources);
    } else {
        GT_EACH(const char *, source, sources)
            remember(r, dir, gt_format(arena, "%s.o", gt_path_stem(arena, *source)),
                     (gt_strings){source, 1, 1});
    }
}

static void read_archiving(reader *r, const char *dir, gt_strings words)
{
    GT_EACH(const char *, word, words) {
        if (gt_text_ends_with(*word, ".a")) {
            remember(r, dir, *word, sources_of(r, dir, words));
            return;
        }
    }
}

static void read_mkdir(reader *r, const char *dir, gt_strings words)
{
    for (uint32_t i = 1; i < words.count; i++) {
        if (*words.items[i] != '-')
            gt_strings_add_new(r->arena, &r->run.made_dirs,
                               gt_path_join(r->arena, dir, words.items[i]));
    }
}

/* A program may be linked in one place, and moved to another. */
static void read_move(reader *r, const char *dir, gt_strings words)
{
    const char *to = words.items[words.count - 1];
    const char *from = gt_path_join(r->arena, dir, words.items[words.count - 2]);
    GT_EACH(gt_made_program, program, r->run.programs) {
        if (strcmp(program->path, from) != 0)
            continue;
        program->path = gt_path_join(r->arena, dir, to);
        if (gt_text_ends_with(to, "/") || is_among(gt_path_name(to), "bin . .."))
            program->path = gt_path_join(r->arena, program->path, gt_path_name(from));
    }
}

static void read_command(reader *r, const char **dir, gt_strings all_words, bool is_plain)
{
    gt_strings words = from_program(all_words);
    if (!words.count)
        return;
    const char *name = gt_path_name(words.items[0]);
    bool is_own = gt_path_has_dir(words.items[0]) &&
                  gt_dry_run_program(&r->run, gt_path_join(r->arena, *dir, words.items[0]));
    if (!is_own && is_compiler(words))
        read_compilation(r, *dir, words);
    else if (strcmp(name, "cd") == 0 && words.count > 1)
        *dir = gt_path_join(r->arena, *dir, words.items[1]);
    else if (strcmp(name, "ar") == 0 || gt_text_ends_with(name, "-ar"))
        read_archiving(r, *dir, words);
    else if (strcmp(name, "mkdir") == 0)
        read_mkdir(r, *dir, words);
    else if (strcmp(name, "mv") == 0 && words.count > 2)
        read_move(r, *dir, words);
    else if (is_own || *words.items[0] == '.' ||
             !(*name == '#' || is_among(name, "make gmake echo printf rm cp ln touch chmod "
                                              "ranlib strip install true : [ test set for done fi "
                                              "exit")))
        GT_PUSH(r->arena, &r->run.others,
                (gt_other_command){gt_strings_join(r->arena, words, " "), words, *dir,
                                   is_plain && words.count == all_words.count});
}

/* Such as "make[1]: Entering directory '/a'", or "Makefile:3: warning: ...". */
static bool read_message(reader *r, const char **at)
{
    static const char entering[] = ": Entering directory ";
    size_t length = strcspn(*at, "\n"), first = strcspn(*at, " \n");
    if (!first || (*at)[first - 1] != ':' || first == 1)
        return false;
    char *line = gt_text_trim(r->arena, gt_arena_strndup(r->arena, *at, length));
    *at += length;
    char *quote = strstr(line, entering);
    if (quote && strlen(quote += strlen(entering)) > 2)
        gt_strings_add(r->arena, &r->dirs,
                       gt_arena_strndup(r->arena, quote + 1, strlen(quote) - 2));
    else if (strstr(line, ": Leaving directory ") && r->dirs.count > 1)
        r->dirs.count--;
    return true;
}

gt_dry_run gt_dry_run_read(gt_arena *arena, const char *dir, const char *output)
{
    reader r = {.arena = arena};
    gt_strings_add(arena, &r.dirs, dir);
    for (const char *at = output; *at;) {
        if (read_message(&r, &at))
            continue;
        bool is_special = false;
        commands line = read_line(arena, &at, &is_special);
        const char *here = r.dirs.items[r.dirs.count - 1];
        bool starts_with_cd = line.count && strcmp(line.items[0].items[0], "cd") == 0;
        GT_EACH(gt_strings, words, line)
            read_command(&r, &here, *words, !is_special && line.count == 1U + starts_with_cd);
    }
    return r.run;
}

const gt_made_program *gt_dry_run_program(const gt_dry_run *run, const char *path)
{
    GT_EACH(const gt_made_program, program, run->programs) {
        if (strcmp(program->path, path) == 0)
            return program;
    }
    return NULL;
}
