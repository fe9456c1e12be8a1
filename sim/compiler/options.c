#include "options.h"

#include "arguments.h"
#include "base/path.h"
#include "base/text.h"
#include "base/units.h"
#include "platform/fs.h"

#include <stddef.h>
#include <string.h>

enum { DEFAULT_ARCH = 90 };

typedef struct {
    gt_arena *arena;
    gt_nvcc_options *options;
    gt_strings architectures, real_code, unknown;
    gt_strings precisions; /* the options for those that were given */
    gt_error *err;
} parser;

typedef struct option option;
typedef bool option_handler(parser *p, const option *self, const char *value);

struct option {
    const char *short_name, *long_name;
    enum { FLAG, VALUE, JOINED /* a value that may also follow the short name directly */ } form;
    option_handler *handle; /* NULL for what cannot matter without a GPU's compiler */
    size_t detail;          /* a member's offset, or a mode */
};

#define MEMBER(name) offsetof(gt_nvcc_options, name)

static void *member(const parser *p, const option *self)
{
    return (char *)p->options + self->detail;
}

static bool set_mode(parser *p, const option *self, const char *value)
{
    (void)value;
    /* -c may stand beside an option that says more. */
    if (p->options->mode == GT_MODE_LINK || self->detail != GT_MODE_COMPILE)
        p->options->mode = (gt_nvcc_mode)self->detail;
    if (self->detail == GT_MODE_DEPENDENCIES)
        p->options->dependency_flag = self->short_name;
    if (self->detail == GT_MODE_DEVICE_CODE)
        p->options->device_suffix = gt_format(p->arena, ".%s", self->short_name + 1);
    p->options->relocatable |= gt_text_equal(self->short_name, "-dc");
    return true;
}

static bool set_flag(parser *p, const option *self, const char *value)
{
    *(bool *)member(p, self) =
        !value || gt_text_equal(value, "true") || gt_text_equal(value, "per-thread");
    return true;
}

static bool set_precision(parser *p, const option *self, const char *value)
{
    gt_strings_add(p->arena, &p->precisions, self->short_name);
    return set_flag(p, self, value);
}

static bool set_text(parser *p, const option *self, const char *value)
{
    *(const char **)member(p, self) = value ? value : self->short_name;
    return true;
}

/* For nvcc a comma makes a list, but a folder that has one in its name is meant whole. */
static gt_strings folders_in(const parser *p, const char *value)
{
    return gt_strings_split(p->arena, value, gt_fs_is_dir(value) ? "" : ",");
}

static bool add_folders(parser *p, const option *self, const char *value)
{
    gt_strings_add_all(p->arena, member(p, self), folders_in(p, value));
    return true;
}

static bool add_words(parser *p, const option *self, const char *value)
{
    /* Build tools quote the whole list as often as they quote each word. */
    gt_strings pieces = gt_arguments_split(p->arena, value, ",");
    GT_EACH(const char *, piece, pieces)
        gt_strings_add_all(p->arena, member(p, self), gt_strings_split(p->arena, *piece, " "));
    return true;
}

static bool forward(parser *p, const option *self, const char *value)
{
    gt_strings_add(p->arena, member(p, self), self->short_name);
    if (value)
        gt_strings_add(p->arena, member(p, self), gt_text_replace(p->arena, value, "\\,", ","));
    return true;
}

static bool forward_joined(parser *p, const option *self, const char *value)
{
    gt_strings_add(p->arena, member(p, self),
                   gt_format(p->arena, "%s=%s", self->short_name, value));
    return true;
}

/* nvcc reads -DA,B and -DA=1,B=2 as lists. Any other comma is taken to be part of the value. */
static bool add_macros(parser *p, const option *self, const char *value)
{
    gt_strings pieces = gt_strings_split(p->arena, value, ",");
    bool is_list = pieces.count > 1 && !strpbrk(value, "\\\"'(<{");
    for (uint32_t i = 1; is_list && i < pieces.count; i++)
        is_list = !strchr(pieces.items[i - 1], '=') || strchr(pieces.items[i], '=');
    for (uint32_t i = 0; is_list && i < pieces.count; i++)
        forward(p, self, pieces.items[i]);
    return is_list || forward(p, self, value);
}

static void add_link_flag(parser *p, const char *flag)
{
    GT_PUSH(p->arena, &p->options->inputs, (gt_input){GT_INPUT_LINK_FLAG, flag});
}

static bool add_libraries(parser *p, const option *self, const char *value)
{
    gt_strings names =
        self->short_name[1] == 'l' ? gt_strings_split(p->arena, value, ",") : folders_in(p, value);
    GT_EACH(const char *, name, names)
        add_link_flag(p, gt_format(p->arena, "%s%s", self->short_name, *name));
    return true;
}

static bool add_linker_options(parser *p, const option *self, const char *value)
{
    (void)self;
    gt_strings words = gt_arguments_split(p->arena, value, ", ");
    GT_EACH(const char *, word, words)
        add_link_flag(p, gt_format(p->arena, "-Wl,%s", *word));
    return true;
}

static bool add_architecture(parser *p, const option *self, const char *value)
{
    gt_strings *list = gt_text_equal(self->short_name, "-code") ? &p->real_code : &p->architectures;
    gt_strings_add_all(p->arena, list, gt_strings_split(p->arena, value, ",[]\"\\"));
    return true;
}

static bool add_generated_code(parser *p, const option *self, const char *value)
{
    const char *code = strstr(value, "code=");
    if (!code || !strstr(value, "arch="))
        return GT_FAIL(p->err, GT_NOWHERE, "'%s %s' is not of the form arch=compute_NN,code=sm_NN",
                       self->short_name, value);
    gt_strings names = gt_strings_split(p->arena, code + strlen("code="), ",[]\"\\");
    GT_EACH(const char *, name, names) {
        if (!gt_text_starts_with(*name, "arch="))
            gt_strings_add_new(p->arena, &p->options->code,
                               gt_text_replace(p->arena, *name, "lto_", "compute_"));
    }
    return true;
}

bool gt_engine_choice_parse(const char *origin, const char *name, gt_engine_choice *engine,
                            gt_error *err)
{
    static const char *const names[] = {
        [GT_ENGINE_AUTO] = "auto", [GT_ENGINE_PTX] = "ptx", [GT_ENGINE_SOURCE] = "source"};
    for (gt_engine_choice each = GT_ENGINE_AUTO; each <= GT_ENGINE_SOURCE; each++) {
        if (gt_text_equal(name, names[each])) {
            *engine = each;
            return true;
        }
    }
    return GT_FAIL(err, GT_NOWHERE, "%s is '%s', but must be auto, ptx or source", origin, name);
}

static bool set_engine(parser *p, const option *self, const char *value)
{
    return gt_engine_choice_parse(self->long_name, value, &p->options->engine, p->err);
}

static const option options_known[] = {
    {"-c", "--compile", FLAG, set_mode, GT_MODE_COMPILE},
    {"-dc", "--device-c", FLAG, set_mode, GT_MODE_COMPILE},
    {"-dw", "--device-w", FLAG, set_mode, GT_MODE_COMPILE},
    {"-dlink", "--device-link", FLAG, set_mode, GT_MODE_DEVICE_LINK},
    {"-link", "--link", FLAG, set_mode, GT_MODE_LINK},
    {"-lib", "--lib", FLAG, set_mode, GT_MODE_ARCHIVE},
    {"-run", "--run", FLAG, set_mode, GT_MODE_RUN},
    {"-E", "--preprocess", FLAG, set_mode, GT_MODE_PREPROCESS},
    {"-M", "--generate-dependencies", FLAG, set_mode, GT_MODE_DEPENDENCIES},
    {"-MM", "--generate-nonsystem-dependencies", FLAG, set_mode, GT_MODE_DEPENDENCIES},
    {"-cuda", "--cuda", FLAG, set_mode, GT_MODE_REWRITE},
    {"-ptx", "--ptx", FLAG, set_mode, GT_MODE_DEVICE_CODE},
    {"-cubin", "--cubin", FLAG, set_mode, GT_MODE_DEVICE_CODE},
    {"-fatbin", "--fatbin", FLAG, set_mode, GT_MODE_DEVICE_CODE},
    {"-optix-ir", "--optix-ir", FLAG, set_mode, GT_MODE_DEVICE_CODE},
    {"-h", "--help", FLAG, set_mode, GT_MODE_HELP},
    {"-V", "--version", FLAG, set_mode, GT_MODE_VERSION},
    {"-code-ls", "--list-gpu-code", FLAG, set_mode, GT_MODE_LIST_CODE},
    {"-arch-ls", "--list-gpu-arch", FLAG, set_mode, GT_MODE_LIST_ARCH},

    {"-o", "--output-file", JOINED, set_text, MEMBER(output)},
    {"-odir", "--output-directory", VALUE, set_text, MEMBER(output_dir)},
    {"-ccbin", "--compiler-bindir", VALUE, set_text, MEMBER(host_compiler)},
    {"-x", "--x", VALUE, set_text, MEMBER(language)},
    {"-std", "--std", VALUE, set_text, MEMBER(standard)},
    {"-O", "--optimize", JOINED, set_text, MEMBER(optimization)},
    {"-cudart", "--cudart", VALUE, set_text, MEMBER(runtime)},
    {"-MD", "--generate-dependencies-with-compile", FLAG, set_text, MEMBER(dependency_flag)},
    {"-MMD", "--generate-nonsystem-dependencies-with-compile", FLAG, set_text,
     MEMBER(dependency_flag)},
    {"-MF", "--dependency-output", VALUE, set_text, MEMBER(dependency_file)},
    {"-MT", "--dependency-target-name", VALUE, set_text, MEMBER(dependency_target)},

    {"-MP", "--generate-dependency-targets", FLAG, set_flag, MEMBER(phony_targets)},
    {"-g", "--debug", FLAG, set_flag, MEMBER(debug)},
    {"-G", "--device-debug", FLAG, set_flag, MEMBER(device_debug)},
    {"-rdc", "--relocatable-device-code", VALUE, set_flag, MEMBER(relocatable)},
    {"-shared", "--shared", FLAG, set_flag, MEMBER(shared)},
    {"-v", "--verbose", FLAG, set_flag, MEMBER(verbose)},
    {"-dryrun", "--dryrun", FLAG, set_flag, MEMBER(dry_run)},
    {"-default-stream", "--default-stream", VALUE, set_flag, MEMBER(per_thread_stream)},
    {"-extended-lambda", "--extended-lambda", FLAG, set_flag, MEMBER(extended_lambda)},
    {"-expt-extended-lambda", "--expt-extended-lambda", FLAG, set_flag, MEMBER(extended_lambda)},
    {"-expt-relaxed-constexpr", "--expt-relaxed-constexpr", FLAG, set_flag,
     MEMBER(relaxed_constexpr)},
    {"-forward-unknown-to-host-compiler", "--forward-unknown-to-host-compiler", FLAG, set_flag,
     MEMBER(forward_unknown)},
    {"-forward-unknown-to-host-linker", "--forward-unknown-to-host-linker", FLAG, set_flag,
     MEMBER(forward_unknown)},
    {"-forward-unknown-opts", "--forward-unknown-opts", FLAG, set_flag, MEMBER(forward_unknown)},

    {"-I", "--include-path", JOINED, add_folders, MEMBER(include_dirs)},
    {"-isystem", "--system-include", JOINED, add_folders, MEMBER(system_include_dirs)},
    {"-D", "--define-macro", JOINED, add_macros, MEMBER(preprocessor_flags)},
    {"-U", "--undefine-macro", JOINED, add_macros, MEMBER(preprocessor_flags)},
    {"-include", "--pre-include", VALUE, forward, MEMBER(preprocessor_flags)},
    {"-w", "--disable-warnings", FLAG, forward, MEMBER(host_flags)},
    {"-pg", "--profile", FLAG, forward, MEMBER(host_flags)},
    {"-Xcompiler", "--compiler-options", VALUE, add_words, MEMBER(host_flags)},
    {"-ftemplate-depth", "--ftemplate-depth", VALUE, forward_joined, MEMBER(host_flags)},
    {"-run-args", "--run-args", VALUE, add_words, MEMBER(run_arguments)},
    {"-l", "--library", JOINED, add_libraries, 0},
    {"-L", "--library-path", JOINED, add_libraries, 0},
    {"-Xlinker", "--linker-options", VALUE, add_linker_options, 0},
    {"-arch", "--gpu-architecture", VALUE, add_architecture, 0},
    {"-code", "--gpu-code", VALUE, add_architecture, 0},
    {"-gencode", "--generate-code", VALUE, add_generated_code, 0},
    {"--sim-checks", "--sim-checks", FLAG, set_flag, MEMBER(checks)},
    {"--sim-engine", "--sim-engine", VALUE, set_engine, 0},
    {"--sim-front-end", "--sim-front-end", FLAG, set_mode, GT_MODE_FRONT_END},
    {"-use_fast_math", "--use_fast_math", FLAG, set_flag, MEMBER(fast_math)},
    {"-use-fast-math", "--use-fast-math", FLAG, set_flag, MEMBER(fast_math)},
    {"-ftz", "--ftz", VALUE, set_precision, MEMBER(flushes_to_zero)},
    {"-prec-div", "--prec-div", VALUE, set_precision, MEMBER(divides_exactly)},
    {"-prec-sqrt", "--prec-sqrt", VALUE, set_precision, MEMBER(roots_exactly)},
    {"-fmad", "--fmad", VALUE, set_precision, MEMBER(fuses)},

#define IGNORED(short_name, long_name, form)                                                       \
    {                                                                                              \
        short_name, long_name, form, NULL, 0                                                       \
    }
    IGNORED("-m", "--machine", JOINED),
    IGNORED("-t", "--threads", JOINED),
    IGNORED("-lineinfo", "--generate-line-info", FLAG),
    IGNORED("-maxrregcount", "--maxrregcount", VALUE),
    IGNORED("-Xptxas", "--ptxas-options", VALUE),
    IGNORED("-Xnvlink", "--nvlink-options", VALUE),
    IGNORED("-Xfatbin", "--fatbin-options", VALUE),
    IGNORED("-Xcudafe", "--cudafe-options", VALUE),
    IGNORED("-Xcicc", "--cicc-options", VALUE),
    IGNORED("-Xarchive", "--archive-options", VALUE),
    IGNORED("-Werror", "--Werror", VALUE),
    IGNORED("-Wreorder", "--Wreorder", FLAG),
    IGNORED("-Wno-deprecated-gpu-targets", "--Wno-deprecated-gpu-targets", FLAG),
    IGNORED("-Wno-deprecated-declarations", "--Wno-deprecated-declarations", FLAG),
    IGNORED("-Wdefault-stream-launch", "--Wdefault-stream-launch", FLAG),
    IGNORED("-Wext-lambda-captures-this", "--Wext-lambda-captures-this", FLAG),
    IGNORED("-Wmissing-launch-bounds", "--Wmissing-launch-bounds", FLAG),
    IGNORED("-diag-suppress", "--diag-suppress", VALUE),
    IGNORED("-diag-warn", "--diag-warn", VALUE),
    IGNORED("-diag-error", "--diag-error", VALUE),
    IGNORED("-err-no", "--display-error-number", FLAG),
    IGNORED("-keep", "--keep", FLAG),
    IGNORED("-save-temps", "--save-temps", FLAG),
    IGNORED("-keep-dir", "--keep-dir", VALUE),
    IGNORED("-src-in-ptx", "--source-in-ptx", FLAG),
    IGNORED("-res-usage", "--resource-usage", FLAG),
    IGNORED("-restrict", "--restrict", FLAG),
    IGNORED("-dlto", "--dlink-time-opt", FLAG),
    IGNORED("-dopt", "--dopt", VALUE),
    IGNORED("-Ofc", "--Ofast-compile", VALUE),
    IGNORED("-split-compile", "--split-compile", VALUE),
    IGNORED("-cudadevrt", "--cudadevrt", VALUE),
    IGNORED("-nodlink", "--no-device-link", FLAG),
    IGNORED("-no-compress", "--no-compress", FLAG),
    IGNORED("-compress-mode", "--compress-mode", VALUE),
    IGNORED("-target-dir", "--target-directory", VALUE),
    IGNORED("-extra-device-vectorization", "--extra-device-vectorization", FLAG),
    IGNORED("-allow-unsupported-compiler", "--allow-unsupported-compiler", FLAG),
    IGNORED("-static-global-template-stub", "--static-global-template-stub", VALUE),
    IGNORED("-device-entity-has-hidden-visibility", "--device-entity-has-hidden-visibility", VALUE),
    IGNORED("-ftemplate-backtrace-limit", "--ftemplate-backtrace-limit", VALUE),
    IGNORED("--m64", "--m64", FLAG),
    IGNORED("-lto", "--lto", FLAG),
    IGNORED("-gen-opt-lto", "--gen-opt-lto", FLAG),
    IGNORED("-objtemp", "--objdir-as-tempdir", FLAG),
    IGNORED("-arbin", "--archiver-binary", VALUE),
    IGNORED("-ldir", "--libdevice-directory", VALUE),
    IGNORED("-use-local-env", "--use-local-env", FLAG),
    IGNORED("-opt-info", "--optimization-info", VALUE),
    IGNORED("-noeh", "--no-exceptions", FLAG),
    IGNORED("-nohdinitlist", "--no-host-device-initializer-list", FLAG),
    IGNORED("-nohdmoveforward", "--no-host-device-move-forward", FLAG),
    IGNORED("-noprof", "--dont-use-profile", FLAG),
    IGNORED("-split-compile-extended", "--split-compile-extended", VALUE),
    IGNORED("-fdevice-time-trace", "--fdevice-time-trace", VALUE),
    IGNORED("-time", "--time", VALUE),
    IGNORED("-keep-device-functions", "--keep-device-functions", FLAG),
    IGNORED("-ewp", "--extensible-whole-program", FLAG),
    IGNORED("-no-err-no", "--no-display-error-number", FLAG),
    IGNORED("-hls", "--host-linker-script", VALUE),
    IGNORED("-aug-hls", "--augment-host-linker-script", FLAG),
    IGNORED("-brief-diag", "--brief-diagnostics", VALUE),
    IGNORED("-jtd", "--jump-table-density", VALUE),
    IGNORED("-device-stack-protector", "--device-stack-protector", VALUE),
    IGNORED("-frandom-seed", "--frandom-seed", VALUE),
    IGNORED("-jobserver", "--jobserver", FLAG),
};

static bool is_named(const char *word, const char *name, const char **value)
{
    size_t length = strlen(name);
    if (strncmp(word, name, length) != 0 || (word[length] && word[length] != '='))
        return false;
    *value = word[length] ? word + length + 1 : NULL;
    return true;
}

/* Whole names come first, so that -lineinfo is not taken for a library. */
static const option *find_option(const char *word, const char **value)
{
    const option *end = options_known + GT_COUNT(options_known);
    for (const option *known = options_known; known < end; known++) {
        if (is_named(word, known->short_name, value) || is_named(word, known->long_name, value))
            return known;
    }
    for (const option *known = options_known; known < end; known++) {
        if (known->form != JOINED || !gt_text_starts_with(word, known->short_name))
            continue;
        *value = word + strlen(known->short_name);
        if (known->handle || (**value >= '0' && **value <= '9'))
            return known;
    }
    return NULL;
}

static bool read_arguments(parser *p, gt_strings words)
{
    for (uint32_t i = 0; i < words.count; i++) {
        const char *word = words.items[i], *value = NULL;
        const option *known = word[0] == '-' ? find_option(word, &value) : NULL;
        if (word[0] != '-')
            GT_PUSH(p->arena, &p->options->inputs, (gt_input){GT_INPUT_LINKED, word});
        else if (!known)
            gt_strings_add(p->arena, &p->unknown, word);
        if (!known)
            continue;
        if (known->form != FLAG && !value && ++i == words.count)
            return GT_FAIL(p->err, GT_NOWHERE, "'%s' needs a value", word);
        if (known->form != FLAG && !value)
            value = words.items[i];
        if (known->handle && !known->handle(p, known, value))
            return false;
    }
    return true;
}

static bool forward_unknown(parser *p)
{
    if (!p->unknown.count || p->options->forward_unknown) {
        GT_EACH(const char *, word, p->unknown) {
            if (gt_text_starts_with(*word, "-Wl,"))
                add_link_flag(p, *word);
            else
                gt_strings_add(p->arena, &p->options->host_flags, *word);
        }
        return true;
    }
    gt_error_set(p->err, GT_NOWHERE, "unknown option '%s'", p->unknown.items[0]);
    return GT_HINT(p->err, "if it is the host compiler's, write '-Xcompiler %s'",
                   p->unknown.items[0]);
}

static bool classify_inputs(parser *p)
{
    static const char *const languages[] = {
        [GT_INPUT_CUDA] = "cu", [GT_INPUT_CXX] = "c++", [GT_INPUT_C] = "c"};
    GT_EACH(gt_input, input, p->options->inputs) {
        const char *extension = gt_path_extension(input->text), *language = p->options->language;
        if (input->kind == GT_INPUT_LINK_FLAG ||
            strstr(" .o .obj .a .so .dylib .lib .dll ", gt_format(p->arena, " %s ", extension)) ||
            strstr(gt_path_name(input->text), ".so."))
            continue;
        if (!language && *extension)
            language = strstr(" .cc .cpp .cxx .C ", gt_format(p->arena, " %s ", extension))
                           ? "c++"
                           : extension + 1;
        for (gt_input_kind kind = GT_INPUT_CUDA; kind <= GT_INPUT_C; kind++) {
            if (gt_text_equal(language, languages[kind]))
                input->kind = kind;
        }
        if (input->kind == GT_INPUT_LINKED) {
            gt_error_set(p->err, GT_NOWHERE, "cannot tell what kind of file '%s' is", input->text);
            return GT_HINT(p->err, "name its language with '-x cu', '-x c++' or '-x c'");
        }
    }
    return true;
}

/* Of several architectures, the one that the default GPU would run: the newest that is not too
 * new. "native" and "all" leave the code unlisted, so that it runs on any. */
static bool choose_architecture(parser *p)
{
    gt_nvcc_options *options = p->options;
    gt_strings_add_all(p->arena, &options->code, p->real_code);
    GT_EACH(const char *, name, p->architectures) {
        if (p->real_code.count || gt_text_equal(*name, "native") ||
            gt_text_starts_with(*name, "all"))
            continue;
        gt_strings_add_new(p->arena, &options->code, *name);
        gt_strings_add_new(p->arena, &options->code,
                           gt_text_replace(p->arena, *name, "sm_", "compute_"));
    }
    GT_EACH(const char *, name, options->code) {
        int arch, best = options->arch;
        char variant;
        if (!strchr(*name, '_') || !gt_parse_arch(*name, &arch, &variant))
            return GT_FAIL(p->err, GT_NOWHERE, "'%s' is not a GPU architecture, such as sm_90",
                           *name);
        if (!best || (arch <= DEFAULT_ARCH ? arch > best || best > DEFAULT_ARCH : arch < best))
            options->arch = arch, options->arch_variant = 0;
        if (arch == options->arch && variant)
            options->arch_variant = variant;
    }
    if (!options->arch)
        options->arch = DEFAULT_ARCH;
    return true;
}

/* -use_fast_math sets only what no option of its own does. */
static bool choose_precision(parser *p)
{
    gt_nvcc_options *options = p->options;
    if (!gt_strings_contain(p->precisions, "-ftz"))
        options->flushes_to_zero = options->fast_math;
    if (!gt_strings_contain(p->precisions, "-prec-div"))
        options->divides_exactly = !options->fast_math;
    if (!gt_strings_contain(p->precisions, "-prec-sqrt"))
        options->roots_exactly = !options->fast_math;
    if (!gt_strings_contain(p->precisions, "-fmad"))
        options->fuses = true;
    return true;
}

bool gt_nvcc_options_parse(gt_arena *arena, gt_strings arguments, gt_nvcc_options *options,
                           gt_error *err)
{
    parser p = {arena, options, .err = err};
    *options = (gt_nvcc_options){0};
    return gt_arguments_expand(arena, arguments, &options->arguments, err) &&
           read_arguments(&p, options->arguments) && forward_unknown(&p) && classify_inputs(&p) &&
           choose_architecture(&p) && choose_precision(&p);
}
