#include "compile.h"

#include "driver/call.h"
#include "driver/files.h"
#include "originals.h"
#include "protocol/jit.h"
#include "runtime/observer.h"
#include "tool.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define FORMAT(...) gt_ptx_pool_format(j->pool, __VA_ARGS__)
#define ADD(command, text) gt_rtc_strings_add(j->pool, command, text)

/* Headers lie this deep in the folder, so that a name such as "../a.h" stays within it. */
#define HEADERS "/h/h/h/h/h/h/h/h"
enum { HEADER_DEPTH = 8 };
#define NAMED "gt_rtc_name_"

typedef struct {
    gt_ptx_pool *pool;
    const gt_rtc_source *source;
    const gt_rtc_options *options;
    const char *folder;
    const char *notes;    /* the folder for them, or NULL without coverage */
    const char *original; /* the file that has the source's text, or NULL */
    const char *path;     /* that, or our copy */
} job;

static const char *replace(job *j, const char *text, const char *old, const char *fresh)
{
    size_t count = 0;
    for (const char *at = text; (at = strstr(at, old)); at += strlen(old))
        count++;
    char *result = gt_ptx_pool_take(j->pool, strlen(text) + count * strlen(fresh) + 1);
    char *end = result;
    for (const char *at; (at = strstr(text, old)); text = at + strlen(old))
        end = stpcpy(mempcpy(end, text, (size_t)(at - text)), fresh);
    stpcpy(end, text);
    return result;
}

/* A name as it can stand in a string of C++ or PTX. */
static const char *quotable(job *j, const char *name)
{
    char *copy = FORMAT("%s", name);
    for (char *at = copy; (at = strpbrk(at, "\"\\\r\n")); at++)
        *at = '_';
    return copy;
}

static bool stays_in_folder(const char *name)
{
    int climbs = 0;
    for (const char *at = name; (at = strstr(at, "../")); at++)
        climbs++;
    return *name && *name != '/' && climbs <= HEADER_DEPTH;
}

/* One with an absolute name is read from there. One that is a file of the project is included from
 * there, so that its lines count. */
static bool write_headers(job *j)
{
    const gt_rtc_source *source = j->source;
    for (size_t i = source->headers.count; i-- > 0;) {
        const char *name = source->header_names.items[i], *text = source->headers.items[i];
        const char *original = gt_rtc_find_original(j->pool, name, text);
        if (stays_in_folder(name) &&
            !gt_cu_write_file(j->pool, FORMAT("%s" HEADERS "/%s", j->folder, name),
                              original ? FORMAT("#include \"%s\"\n", original) : text))
            return false;
    }
    return true;
}

/* NVRTC has no standard headers, so its programs often define these types themselves, and not as
 * the C library does that our own headers bring along. */
static void free_type_names(const job *j, FILE *out)
{
    static const char *const names[] = {"int8_t",    "int64_t",   "uint64_t", "intptr_t",
                                        "uintptr_t", "ptrdiff_t", "size_t"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *forms[] = {FORMAT("long long %s;", names[i]),
                               FORMAT("long long int %s;", names[i]),
                               FORMAT("typedef char %s;", names[i])};
        bool is_defined = false;
        for (size_t k = 0; k < sizeof forms / sizeof *forms; k++)
            is_defined |= strstr(j->source->text, forms[k]) != NULL;
        if (is_defined)
            fprintf(out, "#define %s gt_rtc_%s\n", names[i], names[i]);
    }
}

/* Before clang 22, device code may name a kernel only through a constant of the host's. */
static bool write_main(job *j, const char *path)
{
    FILE *out = fopen(path, "we");
    if (!out)
        return false;
    fputs("#undef __NVCC__\n#define __CUDACC_RTC__ 1\n#define __CUDACC_RTC_INT128__ 1\n", out);
    free_type_names(j, out);
    if (j->options->defaults_to_device)
        fputs("#pragma clang force_cuda_host_device begin\n", out);
    fprintf(out, "#include \"%s\"\n", j->path);
    if (j->options->defaults_to_device)
        fputs("#pragma clang force_cuda_host_device end\n", out);
    for (size_t i = 0; i < j->source->expressions.count; i++)
        fprintf(out,
                "#line %zu \"name expressions\"\nconstexpr auto gt_rtc_address_%zu = %s;\n"
                "static __device__ __attribute__((used)) const void *" NAMED "%zu asm(\"" NAMED
                "%zu\") = (const void *)gt_rtc_address_%zu;\n",
                i + 1, i, j->source->expressions.items[i], i, i, i);
    return fclose(out) == 0;
}

static void add_for_clang(job *j, gt_rtc_strings *command, const char *flag)
{
    ADD(command, "-Xcompiler");
    ADD(command, flag);
}

/* The program's own headers come first, but for <NAME> after the system's, which ours rely on. */
static gt_rtc_strings command_for(job *j, const char *main, const char *output)
{
    gt_rtc_strings command = {0};
    const char *name = j->source->name, *slash = strrchr(name, '/');
    const char *headers = FORMAT("%s" HEADERS, j->folder);
    const char *fixed[] = {"--sim-engine=ptx", "-ptx", main, "-o", output};
    for (size_t i = 0; i < sizeof fixed / sizeof *fixed; i++)
        ADD(&command, fixed[i]);
    add_for_clang(j, &command, FORMAT("-iquote%s", headers));
    add_for_clang(j, &command, FORMAT("-idirafter%s", headers));
    add_for_clang(j, &command, FORMAT("-fmacro-prefix-map=%s/source/=", j->folder));
    if (gt_sim_checks)
        ADD(&command, "--sim-checks");
    if (j->notes)
        add_for_clang(j, &command, "--coverage");
    bool has_arch = false;
    for (size_t i = 0; i < j->options->flags.count; i++) {
        ADD(&command, j->options->flags.items[i]);
        has_arch |= strcmp(j->options->flags.items[i], "-arch") == 0;
    }
    if (!has_arch)
        ADD(&command, FORMAT("-arch=compute_%d", gt_rtc_archs[0]));
    if (!j->options->skips_source_folder)
        ADD(&command, slash ? FORMAT("-I%.*s/", (int)(slash - name), name) : "-I.");
    return command;
}

/* Puts the program's names in place of our files'. */
static const char *as_named(job *j, const char *text)
{
    if (!j->original)
        text = replace(j, text, j->path, quotable(j, j->source->name));
    return replace(j, text, FORMAT("%s" HEADERS "/", j->folder), "");
}

static const char *clean_log(job *j, const char *log, const char *main)
{
    char *clean = FORMAT("%s", as_named(j, log));
    const char *noise = FORMAT("In file included from %s:", main);
    for (char *at; (at = strstr(clean, noise));) {
        const char *next = strchrnul(at, '\n');
        memmove(at, next + !!*next, strlen(next + !!*next) + 1);
    }
    return clean;
}

/* The variable's initialiser is the name, or `generic(NAME)`. */
static const char *lowered_name(job *j, const char *ptx, size_t index)
{
    const char *prefix = FORMAT(NAMED "%zu = ", index), *at = strstr(ptx, prefix);
    if (!at)
        return NULL;
    at += strlen(prefix);
    if (strncmp(at, "generic(", strlen("generic(")) == 0)
        at += strlen("generic(");
    size_t length = strcspn(at, ");+");
    return *at == '0' ? NULL : gt_ptx_pool_text(j->pool, at, length);
}

static gt_rtc_compiled failure(job *j, const char *action)
{
    return (gt_rtc_compiled){
        .log = FORMAT("nvrtc: error: cannot %s in %s: %s\n", action, j->folder, strerror(errno))};
}

static gt_rtc_compiled compile_in_folder(job *j)
{
    const char *name = j->source->name, *base = strrchr(name, '/') ? strrchr(name, '/') + 1 : name;
    const char *main = FORMAT("%s/main.cu", j->folder);
    const char *output =
        FORMAT("%s%s.ptx", j->notes ? j->notes : j->folder, strrchr(j->folder, '/'));
    j->original = gt_rtc_find_original(j->pool, name, j->source->text);
    j->path = j->original ? j->original
                          : FORMAT("%s/source/%.200s", j->folder,
                                   base[strspn(base, ".")] ? quotable(j, base) : "program");
    gt_cu_make_folders(j->pool, output);
    gt_cu_make_folders(j->pool, FORMAT("%s" HEADERS "/", j->folder));
    if (!(j->original || gt_cu_write_file(j->pool, j->path, j->source->text)) ||
        !write_headers(j) || !write_main(j, main))
        return failure(j, "write the sources");
    const char *log =
        gt_rtc_run_tool(j->pool, command_for(j, main, output), FORMAT("%s/log", j->folder));
    const char *ptx = gt_cu_read_file(j->pool, output, NULL);
    remove(output);
    gt_rtc_compiled compiled = {ptx ? as_named(j, ptx) : NULL, .log = clean_log(j, log, main)};
    for (size_t i = 0; ptx && i < j->source->expressions.count; i++)
        ADD(&compiled.lowered_names, lowered_name(j, ptx, i));
    return compiled;
}

gt_rtc_compiled gt_rtc_compile(gt_ptx_pool *pool, const gt_rtc_source *source,
                               const gt_rtc_options *options)
{
    /* gputest-nvcc would split the flags for clang at a space or a comma. */
    const char *temporary = getenv("TMPDIR");
    bool is_fit = temporary && *temporary == '/' && !strpbrk(temporary, " ,\"\\");
    char *folder =
        gt_ptx_pool_format(pool, "%s/gputest-nvrtc-XXXXXX", is_fit ? temporary : P_tmpdir);
    job j = {pool, source, options, folder, .notes = getenv(GT_JIT_NOTES_VARIABLE)};
    if (!mkdtemp(folder))
        return failure(&j, "make a folder");
    gt_rtc_compiled compiled = compile_in_folder(&j);
    /* clang's way to make device code the default refuses some declarations of kernels. */
    gt_rtc_options plain = *options;
    plain.defaults_to_device = false;
    j.options = &plain;
    if (options->defaults_to_device && strstr(compiled.log, "'global' and 'device' attributes"))
        compiled = compile_in_folder(&j);
    gt_cu_remove_tree(folder);
    const char *lack = compiled.ptx ? NULL : strstr(compiled.log, "sim-unsupported: ");
    if (lack) {
        lack += strlen("sim-unsupported: ");
        gt_cu_lacks(gt_ptx_pool_text(pool, lack, strcspn(lack, "\"\n")));
    }
    return compiled;
}
