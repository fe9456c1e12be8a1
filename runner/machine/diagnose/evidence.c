#include "diagnose/evidence.h"

#include "base/text.h"
#include "base/utf8.h"

#include <stdlib.h>

typedef struct {
    const gt_rule *rule;
    gt_strength strength; /* of its strongest matches */
    const gt_matches *seen;
    bool counts, is_echo;
    int64_t rank; /* the lowest is reported first */
    gt_strings echoes;
} suspect;
typedef GT_LIST(suspect) suspects;

void gt_matches_add_remedy(gt_matches *seen, const gt_indicator *indicator)
{
    gt_remedy own = indicator->remedy;
    if (!own.text || own.file < indicator->rule->remedy.file)
        return;
    for (int i = 0; i < GT_MAX_REMEDIES && seen->remedies[i] != own.text; i++) {
        if (!seen->remedies[i]) {
            seen->remedies[i] = own.text;
            return;
        }
    }
}

static const char *remedy_of(gt_arena *arena, const suspect *s)
{
    gt_strings own = {0};
    for (int i = 0; i < GT_MAX_REMEDIES && s->seen->remedies[i]; i++)
        gt_strings_add(arena, &own, s->seen->remedies[i]);
    return own.count ? gt_strings_join(arena, own, ". ")
                     : gt_arena_strdup(arena, s->rule->remedy.text);
}

static suspects find_suspects(gt_arena *arena, const gt_rules *rules, const gt_evidence *evidence)
{
    suspects all = {0};
    for (uint32_t i = 0; i < rules->list.count; i++) {
        gt_strength strength = 0;
        while (strength < GT_STRENGTHS && !evidence[i].by_strength[strength].count)
            strength++;
        if (strength < GT_STRENGTHS)
            GT_PUSH(arena, &all,
                    (suspect){rules->list.items[i], strength,
                              .seen = &evidence[i].by_strength[strength]});
    }
    return all;
}

/* Reports the candidate causes of one strength: errors in log order, and of weaker matches only the
 * first by rule order. Returns whether there were any. */
static bool admit(suspects all, gt_strength strength)
{
    suspect *best = NULL;
    GT_EACH(suspect, s, all) {
        if (s->strength != strength)
            continue;
        s->rank = s->seen->first_line;
        s->counts = strength == GT_STRENGTH_ERROR;
        if (!best || s->rule->file > best->rule->file)
            best = s;
    }
    if (best)
        best->counts = true;
    return best != NULL;
}

static bool accounts_for(const suspect *root, const suspect *echo)
{
    if (root == echo || root->is_echo || !echo->counts || echo->is_echo)
        return false;
    /* A guess or a clue is too weak to override an error. */
    bool is_weak = root->strength == GT_STRENGTH_GUESS || root->strength == GT_STRENGTH_CLUE;
    return root->strength != GT_STRENGTH_VAGUE &&
           (!is_weak || echo->strength != GT_STRENGTH_ERROR) &&
           gt_strings_contain(root->rule->explains, echo->rule->id);
}

/* A root cause replaces its consequence. */
static bool replace_a_consequence(gt_arena *arena, suspects all)
{
    GT_EACH(suspect, echo, all) {
        GT_EACH(suspect, root, all) {
            if (!accounts_for(root, echo))
                continue;
            root->rank = root->counts && root->rank < echo->rank ? root->rank : echo->rank;
            root->counts = echo->is_echo = true;
            if (echo->strength == GT_STRENGTH_ERROR)
                gt_strings_add(arena, &root->echoes, gt_arena_strdup(arena, echo->rule->id));
            gt_strings_add_all(arena, &root->echoes, echo->echoes);
            return true;
        }
    }
    return false;
}

static int compare_suspects(const void *a, const void *b)
{
    const suspect *x = a, *y = b;
    if (x->rank != y->rank)
        return x->rank < y->rank ? -1 : 1;
    if (x->rule->file != y->rule->file) /* the user's rules take priority */
        return x->rule->file > y->rule->file ? -1 : 1;
    return x->rule->index < y->rule->index ? -1 : 1;
}

static gt_explanation describe(gt_arena *arena, const suspect *s, bool is_unproven)
{
    return (gt_explanation){
        .id = gt_arena_strdup(arena, s->rule->id),
        .meaning = gt_arena_strdup(arena, s->rule->meaning),
        .remedy = remedy_of(arena, s),
        .evidence = gt_text_trim(arena, gt_utf8_cleaned(arena, s->seen->quote)),
        .line = s->seen->first_line,
        .count = s->seen->count,
        .is_setup = s->rule->is_setup,
        .is_guess = s->strength == GT_STRENGTH_GUESS || s->strength == GT_STRENGTH_VAGUE,
        .is_vague = s->strength == GT_STRENGTH_VAGUE,
        .is_unproven = is_unproven,
        .echoes = s->echoes,
    };
}

gt_explanations gt_evidence_weigh(gt_arena *arena, const gt_rules *rules,
                                  const gt_evidence *evidence, gt_log_ending outcome)
{
    gt_explanations found = {0};
    suspects all = find_suspects(arena, rules, evidence);
    if (!all.count)
        return found;
    bool is_proven = admit(all, GT_STRENGTH_ERROR) || admit(all, GT_STRENGTH_GUESS);
    for (uint32_t i = 0; i < rules->list.count; i++)
        outcome.gpu_failure |= evidence[i].by_strength[GT_STRENGTH_VAGUE].count > 0;
    if (!is_proven && outcome.gpu_failure && !outcome.success)
        is_proven = admit(all, GT_STRENGTH_WARNING) || admit(all, GT_STRENGTH_CLUE) ||
                    admit(all, GT_STRENGTH_VAGUE);
    if (!is_proven && !outcome.other_failure && !outcome.success)
        admit(all, GT_STRENGTH_WARNING);
    while (replace_a_consequence(arena, all))
        continue;

    qsort(all.items, all.count, sizeof *all.items, compare_suspects);
    GT_EACH(const suspect, s, all) {
        if (s->counts && !s->is_echo)
            GT_PUSH(arena, &found, describe(arena, s, !is_proven));
    }
    return found;
}
