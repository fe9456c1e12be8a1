/* The video instructions. */
#include "base/arena.h"
#include "harness.h"
#include "testing/unit.h"

GT_TEST(video_instructions_select_saturate_and_merge)
{
    static const struct {
        const char *text;
        uint32_t result;
    } cases[] = {
        {"vadd.u32.u32.u32.sat %r0, %r1, %r2", 0xffffffff},
        {"vsub.s32.s32.u32.sat %r0.b1, %r1.b3, %r2.b0, %r3", 0x11228044},
        {"vabsdiff.u32.s32.s32.add %r0, %r1.h1, %r2.h1, %r3", 0x11223344 + 0x7f01 + 0x7f02},
        {"vshl.u32.u32.u32.clamp.add %r0, %r1.b0, %r2.b0, %r3", 0x11223344 + 0x200},
        {"vshr.s32.s32.u32.wrap %r0, %r1, %r2.b1", 0xffffffff},
        {"vmad.s32.s32.u32 %r0, -%r1.b2, %r2.b1, %r3", 0x11223344 + 255},
        {"vmad.u32.u32.u32.po.shr7 %r0, %r1.b2, %r2.b1, 126", (255 * 255 + 127) >> 7},
        {"vset.s32.u32.lt %r0, %r1, %r2", 1},
        {"vadd4.u32.u32.u32.sat %r0, %r1, %r2, %r3", 0xffffff15},
        {"vabsdiff4.u32.u32.u32.add %r0, %r1, %r2, 1000", 1000 + 1 + 253 + 254 + 11},
        {"vavrg4.s32.s32.s32 %r0.b30, %r1, %r2, %r3", 0xff22330b},
        {"vmax2.s32.s32.s32 %r0, %r1.h01, %r2, %r3", 0x7f02ff05},
        {"vset2.u32.u32.gt %r0, %r1, %r2, %r3", 0x00010000},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        uint32_t result;
        gt_ptx_test_run(gt_format(gt_test_arena,
                                  "mov.b32 %%r1, 0x80ff0110; mov.b32 %%r2, 0x7f02ff05;"
                                  "mov.b32 %%r3, 0x11223344; %s; st.u32 [%%out], %%r0;",
                                  cases[i].text),
                        (gt_ptx_trial){.out = &result});
        ck_assert_msg(result == cases[i].result, "%s gives 0x%x", cases[i].text, result);
    }
}
