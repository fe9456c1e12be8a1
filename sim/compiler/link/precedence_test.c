#include "precedence.h"
#include "testing/unit.h"

#define GROUP(name, suffix) ".section .x." name ",\"axG\",@progbits," name suffix ",comdat\n"
#define FUNCTION(name) ".type " name ", @function\n" name ":\n"

GT_TEST(inline_functions_and_chosen_variables_become_strong)
{
    gt_map variables = {0};
    gt_map_put(gt_test_arena, &variables, "v", "v");
    /* clang-format off */
    const char *before =
        GROUP("f", "") ".weak f\n" FUNCTION("f") ".weak alias\n.set alias,f\n.weak undefined\n"
        GROUP("v", "") ".weak v\nv:\n"
        GROUP("w", "") ".weak w\n.type w, @gnu_unique_object\nw:\n"
        ".text\n.weak hook\n" FUNCTION("hook") ".string \"a,comdat\"\n";
    const char *after =
        GROUP("f", ".source") "\t.globl\tf\n" FUNCTION("f") "\t.globl\talias\n.set alias,f\n.weak undefined\n"
        GROUP("v", ".source") "\t.globl\tv\nv:\n"
        GROUP("w", ".source") ".weak w\n.type w, @object\nw:\n"
        ".text\n.weak hook\n" FUNCTION("hook") ".string \"a,comdat\"\n";
    /* clang-format on */
    ck_assert_str_eq(gt_precedence_give(gt_test_arena, before, &variables), after);
}
