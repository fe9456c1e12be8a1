#include "options.h"

#include "testing/unit.h"

static gt_nvcc_options options;

/* The error, or NULL. */
static const char *parse(const char *line)
{
    gt_error err = {0};
    gt_nvcc_options_parse(gt_test_arena, gt_strings_split(gt_test_arena, line, " "), &options,
                          &err);
    const char *said = err.message ? gt_format(gt_test_arena, "%s", err.message) : NULL;
    gt_error_clear(&err);
    return said;
}

static const char *joined(gt_strings words)
{
    return gt_strings_join(gt_test_arena, words, " ");
}

/* Each input after a letter for its kind. */
static const char *inputs(void)
{
    gt_strings words = {0};
    GT_EACH(gt_input, input, options.inputs)
        gt_strings_add(gt_test_arena, &words,
                       gt_format(gt_test_arena, "%c:%s", "uxcof"[input->kind], input -> text));
    return joined(words);
}

GT_TEST(commas_make_lists_of_macros_and_folders)
{
    gt_test_write("x,y/a.h", "");
    ck_assert_pstr_eq(parse("-DA,B=1,C=2 -DT=int,float -DF(a,b)=a -Ia,b -Ix,y -Lc,d -lto --m64"),
                      NULL);
    ck_assert_str_eq(joined(options.preprocessor_flags),
                     "-D A -D B=1 -D C=2 -D T=int,float -D F(a,b)=a");
    ck_assert_str_eq(joined(options.include_dirs), "a b x,y");
    ck_assert_str_eq(inputs(), "f:-Lc f:-Ld");
}

GT_TEST(values_may_be_joined_apart_or_after_an_equals_sign)
{
    ck_assert_pstr_eq(parse("-oapp -Ia -I b --include-path=c -std c++14 -O3 -DX=1 -D Y a.cu"),
                      NULL);
    ck_assert_str_eq(options.output, "app");
    ck_assert_str_eq(joined(options.include_dirs), "a b c");
    ck_assert_str_eq(options.standard, "c++14");
    ck_assert_str_eq(options.optimization, "3");
    ck_assert_str_eq(joined(options.preprocessor_flags), "-D X=1 -D Y");
}

GT_TEST(inputs_keep_their_order_and_get_their_kind)
{
    ck_assert_pstr_eq(parse("a.cu -lm,z b.cpp -lineinfo c.c -Xlinker -z,now d.o libe.so.1"), NULL);
    ck_assert_str_eq(inputs(),
                     "u:a.cu f:-lm f:-lz x:b.cpp c:c.c f:-Wl,-z f:-Wl,now o:d.o o:libe.so.1");
    ck_assert_pstr_eq(parse("a.cpp b.o -x cu"), NULL);
    ck_assert_str_eq(inputs(), "u:a.cpp o:b.o");
}

GT_TEST(compile_yields_to_a_mode_that_says_more)
{
    ck_assert_pstr_eq(parse("-E -c a.cu"), NULL);
    ck_assert_int_eq(options.mode, GT_MODE_PREPROCESS);
    ck_assert_pstr_eq(parse("-dc a.cu"), NULL);
    ck_assert(options.mode == GT_MODE_COMPILE && options.relocatable);
}

GT_TEST(the_architecture_is_the_newest_that_sm_90_could_run)
{
    static const struct {
        const char *line, *code;
        int arch;
    } cases[] = {
        {"a.cu", "", 90},
        {"-arch=native", "", 90},
        {"-arch sm_75", "sm_75 compute_75", 75},
        {"-arch=compute_80 -code=sm_86", "sm_86", 86},
        {"-gencode arch=compute_100,code=sm_100 "
         "--generate-code=arch=compute_80,code=[sm_80,compute_80]",
         "sm_100 sm_80 compute_80", 80},
        {"-gencode arch=compute_120,code=sm_120 -gencode arch=compute_100,code=sm_100",
         "sm_120 sm_100", 100},
    };
    for (size_t i = 0; i < GT_COUNT(cases); i++) {
        ck_assert_pstr_eq(parse(cases[i].line), NULL);
        ck_assert_str_eq(joined(options.code), cases[i].code);
        ck_assert_int_eq(options.arch, cases[i].arch);
    }
}

GT_TEST(unknown_options_reach_the_host_compiler_only_on_request)
{
    ck_assert_str_eq(parse("-fPIC a.cu"), "unknown option '-fPIC'");
    ck_assert_pstr_eq(parse("-fPIC -Xcompiler=-Wall,-g -forward-unknown-to-host-compiler"), NULL);
    ck_assert_str_eq(joined(options.host_flags), "-Wall -g -fPIC");
}

GT_TEST(mistakes_are_named)
{
    ck_assert_str_eq(parse("a.cu -o"), "'-o' needs a value");
    GT_ASSERT_CONTAINS(parse("a.f90"), "what kind of file 'a.f90' is");
    GT_ASSERT_CONTAINS(parse("-arch=hopper"), "'hopper' is not a GPU architecture");
    GT_ASSERT_CONTAINS(parse("-gencode sm_90"), "is not of the form");
}

GT_TEST(options_files_nest_and_keep_quoted_words_whole)
{
    gt_test_write("outer", "-I\"a b\"\n@inner");
    gt_test_write("inner", "-Ic\\ d");
    ck_assert_pstr_eq(parse("--options-file outer -Ie"), NULL);
    ck_assert_str_eq(gt_strings_join(gt_test_arena, options.include_dirs, "|"), "a b|c d|e");
    gt_test_write("inner", "-optf outer");
    GT_ASSERT_CONTAINS(parse("@outer"), "includes itself");
    GT_ASSERT_CONTAINS(parse("-optf absent"), "absent");
}
