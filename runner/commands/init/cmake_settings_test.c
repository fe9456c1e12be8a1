#include "init/cmake_settings.h"
#include "testing/unit.h"

#define COMMAND(name, ...)                                                                         \
    "{\"file\":\"/p/CMakeLists.txt\",\"cmd\":\"" name "\",\"args\":[" #__VA_ARGS__ "]}\n"

static gt_cmake_attempt *attempt_of(const char *trace, const char *cache, const char *error)
{
    gt_cmake_attempt *attempt = gt_arena_alloc(gt_test_arena, sizeof *attempt);
    attempt->tried = (gt_tool_result){"", .problem = {.id = error, .message = error}};
    gt_strings lines = gt_strings_split(gt_test_arena, trace, "\n");
    GT_EACH(const char *, line, lines)
        gt_cmake_variables_trace(gt_test_arena, &attempt->variables, "/p", *line);
    gt_cmake_variables_cache(gt_test_arena, &attempt->variables, cache);
    return attempt;
}

static const char *joined(gt_strings settings)
{
    return gt_strings_join(gt_test_arena, settings, " ");
}

GT_TEST(a_declared_switch_comes_before_one_that_is_only_tested)
{
    const gt_cmake_attempt *attempt = attempt_of(
        COMMAND("if", "WITH_CUDA", "AND", "NOT", "${CPU_ONLY}") COMMAND("set", "HAVE_CUDA", "0")
            COMMAND("IF", "HAVE_CUDA"),
        "//Help\r\ndemo_USE_CUDA:BOOL=OFF\r\nCUDA_DEBUG:BOOL=OFF\nCPU_ONLY:BOOL=ON\n", NULL);
    ck_assert_str_eq(joined(gt_cmake_cuda_on(gt_test_arena, attempt)),
                     "-Ddemo_USE_CUDA=ON -DWITH_CUDA=ON -DCPU_ONLY=OFF");
}

GT_TEST(a_back_end_is_spelled_as_the_project_spells_it)
{
    const gt_cmake_attempt *first =
        attempt_of("", "KIND:STRING=Threads\nKIND-STRINGS:INTERNAL=Serial;Threads;Cuda\n", NULL);
    ck_assert_str_eq(gt_cmake_cuda_on(gt_test_arena, first).items[0], "-DKIND=Cuda");
    const gt_cmake_attempt *cuda =
        attempt_of(COMMAND("if", "Serial", "STREQUAL", "${KIND}"), "KIND:STRING=Cuda\n", NULL);
    const char *given = "-DKIND=Cuda";
    gt_cmake_attempt chosen = *cuda;
    chosen.args = (gt_strings){&given, 1, 1};
    ck_assert_str_eq(joined(gt_cmake_cpu_back_ends(gt_test_arena, &chosen, first)),
                     "-DKIND=Threads -DKIND=Serial -DKIND=cpu -DKIND=serial");
}

GT_TEST(only_ordinary_tests_are_turned_on)
{
    const gt_cmake_attempt *attempt = attempt_of(
        COMMAND("if", "build_tests"),
        "SKIP_TESTING:BOOL=ON\nLONG_TESTS:BOOL=OFF\nTEST_WITH_ASAN:BOOL=OFF\nUNIT_TESTS:BOOL=ON\n",
        NULL);
    ck_assert_str_eq(joined(gt_cmake_turn(gt_test_arena, attempt, GT_PART_TESTS, true)),
                     "-Dbuild_tests=ON -DSKIP_TESTING=OFF");
}

static const char *first_remedy(const char *trace, const char *cache, const char *error)
{
    gt_strings remedies = gt_cmake_remedies(gt_test_arena, attempt_of(trace, cache, error));
    return remedies.count ? remedies.items[0] : "";
}

GT_TEST(an_error_suggests_its_remedy)
{
    ck_assert_str_eq(first_remedy(COMMAND("if", "NOT", "DEFINED", "PORT"), "", "PORT is not set"),
                     "-DPORT=cuda");
    ck_assert_str_eq(first_remedy("", "", "give GPU_ARCH, e.g. sm_70"), "-DGPU_ARCH=sm_75");
    ck_assert_str_eq(first_remedy("", "", "Or, add -DCMAKE_POLICY_VERSION_MINIMUM=3.5 to try"),
                     "-DCMAKE_POLICY_VERSION_MINIMUM=3.5");
    ck_assert_str_eq(first_remedy(COMMAND("if", "WITH_ZIP") COMMAND("if", "WITH_GUI"),
                                  "WITH_ZIP:BOOL=ON\nWITH_GUI:BOOL=ON\n", "Could NOT find Qt"),
                     "-DWITH_GUI=OFF");
    ck_assert_str_eq(first_remedy(COMMAND("if", "USE_CUDA"), "USE_CUDA:BOOL=ON\n",
                                  "no cuDNN: set CUDNN_ROOT, or pass -DUSE_CUDA=OFF"),
                     "");
}
