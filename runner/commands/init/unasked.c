/* Targets for builds that init does not run. It does not read them either, beyond looking for
 * telling words, so each says what is left to fill in. */
#include "base/path.h"
#include "base/text.h"
#include "init/names.h"
#include "init/offer.h"

#include <stdlib.h>
#include <string.h>

/* The variables that a build file may have: the words in capitals that do not name a command. */
static gt_strings likely_variables(gt_arena *arena, const char *text)
{
    gt_strings words = gt_name_identifiers(arena, text), names = {0};
    GT_EACH(const char *, word, words) {
        bool is_wanted = gt_name_cuda_switch(*word) || gt_name_turns_on_tests(*word);
        if (is_wanted && !strpbrk(*word + strspn(*word, "_"), "abcdefghijklmnopqrstuvwxyz") &&
            **word != '_' && !strstr(text, gt_format(arena, "%s(", *word)) &&
            !strstr(text, gt_format(arena, "-%s", *word)))
            gt_strings_add(arena, &names, *word);
    }
    return names;
}

static const char *likeliest_switch(gt_strings names)
{
    const char *best = NULL;
    GT_EACH(const char *, name, names) {
        if (abs(gt_name_cuda_switch(*name)) > (best ? abs(gt_name_cuda_switch(best)) : 1))
            best = *name;
    }
    return best;
}

static gt_offer start(gt_draft *d, const char *dir, const char *what)
{
    bool has_cuda = gt_scan_has_cuda(d->scan, dir);
    return (gt_offer){gt_offer_name(d, dir), what,
                      GT_OFFER_TEST,         GT_DEVICE_BIT(has_cuda ? GT_SIM : GT_CPU),
                      .uses_cuda = has_cuda, .is_unchecked = true};
}

void gt_offer_cmake_unasked(gt_draft *d, const char *dir, const char *why, gt_offers *offers)
{
    gt_arena *arena = d->arena;
    gt_offer offer = start(d, dir, "the tests that CTest knows");
    gt_strings names =
        likely_variables(arena, gt_scan_text(arena, gt_path_join(arena, dir, "CMakeLists.txt")));
    gt_strings args = {0};
    GT_EACH(const char *, name, names) {
        if (gt_name_turns_on_tests(*name) && strchr(*name, '_') &&
            !gt_name_has_word(*name, "no skip disable without"))
            gt_strings_add(arena, &args, gt_format(arena, "-D%s=ON", *name));
    }
    gt_offer_yaml(arena, &offer, "cmake", "");
    gt_offer_yaml(arena, &offer, "  source", gt_draft_scalar(arena, dir));
    gt_offer_list(arena, &offer, "  args", args);
    const char *name = likeliest_switch(names);
    for (int on = 0; name && on < 2; on++) {
        bool value = on == (gt_name_cuda_switch(name) > 0);
        gt_offer_yaml(arena, &offer, on ? "  cuda" : "  cpu",
                      gt_format(arena, "-D%s=%s", name, value ? "ON" : "OFF"));
        offer.devices = GT_DEVICE_BIT(GT_CPU) | GT_DEVICE_BIT(GT_SIM);
    }
    gt_strings_add(arena, &offer.notes,
                   gt_format(arena,
                             "%s, so any options here are guessed from their names. 'args' should "
                             "turn the tests on, 'cuda' turn CUDA on and 'cpu' turn it off. If "
                             "CTest knows no tests, name the programs to run in 'programs'.",
                             why));
    GT_PUSH(arena, offers, offer);
}

void gt_offer_make_unasked(gt_draft *d, const char *makefile, const char *why, gt_offers *offers)
{
    gt_arena *arena = d->arena;
    const char *dir = gt_path_dir(arena, makefile);
    const char *text = gt_format(arena, "\n%s", gt_scan_text(arena, makefile));
    gt_offer offer = start(d, dir, "made by Make, in a copy of this folder");
    gt_strings words = {0};
    gt_strings_add(arena, &words, "make");
    if (strcmp(dir, ".") != 0)
        GT_STRINGS_ADD(arena, &words, "-C", dir);
    gt_offer_yaml(arena, &offer, "build", gt_draft_shell(arena, words));
    gt_strings_add(arena, &words, strstr(text, "\ncheck:") ? "check" : "test");
    gt_offer_yaml(arena, &offer, "command", gt_draft_shell(arena, words));
    const char *name = likeliest_switch(likely_variables(arena, text));
    gt_strings_add(
        arena, &offer.notes,
        gt_format(arena,
                  "%s. 'build' should make the programs, and 'command' run them or the "
                  "rule that tests them. If a variable%s%s turns CUDA on, give both keys "
                  "under 'cpu' and under 'cuda', and remove 'devices'.",
                  why, name ? " such as " : "", name ? name : ""));
    GT_PUSH(arena, offers, offer);
}

void gt_offer_autotools(gt_draft *d, gt_offers *offers)
{
    gt_arena *arena = d->arena;
    gt_offer offer = start(d, ".", "Automake's tests, in a copy of this folder");
    if (offer.uses_cuda)
        gt_strings_add(arena, &offer.notes,
                       "To test its CUDA sources, give a 'build' under 'cuda' that configures it "
                       "with them, and remove 'devices'.");
    offer.devices = GT_DEVICE_BIT(GT_CPU);
    offer.uses_cuda = offer.is_unchecked = false;
    bool is_generated = gt_strings_contain(d->scan->files, "configure");
    gt_offer_yaml(arena, &offer, "build",
                  gt_format(arena, "\"{ test -f Makefile || { %s./configure; }; } && make\"",
                            is_generated ? "" : "autoreconf -i && "));
    gt_offer_yaml(arena, &offer, "command", "make check");
    GT_PUSH(arena, offers, offer);
}
