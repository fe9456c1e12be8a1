#include "init/dry_run.h"
#include "testing/unit.h"

static gt_dry_run read_output(const char *output)
{
    return gt_dry_run_read(gt_test_arena, "/p", output);
}

static const char *sources_of(gt_dry_run run, const char *path)
{
    const gt_made_program *program = gt_dry_run_program(&run, path);
    ck_assert_msg(program, "%s is not made", path);
    return gt_strings_join(gt_test_arena, program->sources, " ");
}

GT_TEST(a_program_has_the_sources_of_its_objects_and_archives)
{
    gt_dry_run run = read_output("make: Entering directory '/p'\n"
                                 "make -C lib\n"
                                 "make[1]: Entering directory '/p/lib'\n"
                                 "ccache /opt/cuda/bin/nvcc -dc k.cu\n"
                                 "ar rcs libk.a k.o\n"
                                 "make[1]: Leaving directory '/p/lib'\n"
                                 "mkdir -p bin && gcc-12 -c 'my main.c' \\\n\t-o main.o\r\n"
                                 "g++ main.o lib/libk.a -lcudart -o app; mv app bin/\n"
                                 "cc -shared x.c -o libx.so\n");
    ck_assert_uint_eq(run.programs.count, 1);
    ck_assert_str_eq(sources_of(run, "/p/bin/app"), "/p/my main.c /p/lib/k.cu");
    ck_assert_uint_eq(run.cuda_steps, 2);
    ck_assert_uint_eq(run.others.count, 0);
    ck_assert_str_eq(run.compilers.items[0], "/opt/cuda/bin/nvcc");
}

GT_TEST(only_a_command_that_needs_no_shell_is_plain)
{
    gt_dry_run run = read_output("cc t.c -o test\ncd data && ../test \"a b\"\n./test | grep ok\n"
                                 "A=1 ./test\nfor t in a b; do ./$t; done\necho it's done\n./last");
    ck_assert_uint_eq(run.others.count, 6);
    ck_assert(run.others.items[0].is_plain);
    ck_assert_str_eq(run.others.items[0].dir, "/p/data");
    ck_assert_str_eq(run.others.items[0].words.items[1], "a b");
    for (uint32_t i = 1; i < 5; i++)
        ck_assert(!run.others.items[i].is_plain);
    ck_assert_str_eq(run.others.items[5].dir, "/p");
}

GT_TEST(a_generator_is_no_compiler)
{
    gt_dry_run run = read_output("python3 gen.py table.c -o table.h\nclang-format -i a.c\n"
                                 "clang-tidy a.c\n");
    ck_assert_uint_eq(run.programs.count, 0);
}

GT_TEST(another_accelerator_is_noticed)
{
    ck_assert_str_eq(read_output("gcc a.c -lOpenCL -o a").foreign, "-lOpenCL");
    ck_assert_ptr_null(read_output("gcc a.c -fopenmp -o a").foreign);
}
