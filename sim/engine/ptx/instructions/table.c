#include "table.h"

const gt_ptx_form *const gt_ptx_families[] = {
#define X(family) gt_ptx_##family##_forms,
    GT_PTX_FAMILIES(X)
#undef X
};

/* An opcode while it is matched with a row. */
typedef struct {
    const gt_ptx_opcode *opcode;
    uint32_t types, left; /* sets of its modifiers */
    unsigned variant;
} match;

static bool fits(const char *modifier, const char *choice, size_t length)
{
    if (choice[length - 1] == '*')
        return strncmp(modifier, choice, length - 1) == 0;
    return strncmp(modifier, choice, length) == 0 && !modifier[length];
}

static bool take_choice(match *m, const char *choice, size_t length)
{
    uint32_t types = m->left & m->types, later_types = types & (types - 1);
    GT_PTX_EACH_LANE(i, m->left & ~later_types) {
        if (fits(m->opcode->modifiers[i], choice, length)) {
            m->left &= ~(1U << i);
            return true;
        }
    }
    return false;
}

static bool take_word(match *m, const char *word, const char *end)
{
    bool gives_variant = *word == '#';
    unsigned place = 0;
    for (const char *choice = word + gives_variant; choice < end; place++) {
        size_t length = strcspn(choice, "|? ");
        if (take_choice(m, choice, length)) {
            m->variant = gives_variant ? place : m->variant;
            return true;
        }
        choice += length + 1;
    }
    return end[-1] == '?';
}

static bool matches(match *m, const gt_ptx_form *form)
{
    m->left = (1U << m->opcode->modifier_count) - 1;
    m->variant = 0;
    for (const char *word = form->modifiers; *word;) {
        const char *end = word + strcspn(word, " ");
        if (!take_word(m, word, end))
            return false;
        word = end + strspn(end, " ");
    }
    return !m->left;
}

static const gt_ptx_form *find_form(match *m)
{
    for (size_t i = 0; i < GT_PTX_FAMILY_COUNT; i++) {
        for (const gt_ptx_form *form = gt_ptx_families[i]; form->name; form++) {
            if (strcmp(form->name, m->opcode->name) == 0 && matches(m, form))
                return form;
        }
    }
    return NULL;
}

static void note_modifier(gt_ptx_meaning *meaning, const char *modifier)
{
#define X(constant, name) meaning->modifiers |= strcmp(modifier, name) == 0 ? GT_PTX_##constant : 0;
    GT_PTX_MODIFIERS(X)
#undef X
    if (!meaning->space)
        meaning->space = gt_ptx_space_named(modifier, strlen(modifier));
    if (modifier[0] == 'v' && modifier[1] >= '2' && modifier[1] <= '8' && !modifier[2])
        meaning->vector = (unsigned)(modifier[1] - '0');
}

const gt_ptx_meaning *gt_ptx_meaning_of(gt_ptx_opcode *opcode, gt_ptx_pool *pool)
{
    if (opcode->meaning)
        return opcode->meaning;
    gt_ptx_meaning *meaning = GT_PTX_NEW(pool, gt_ptx_meaning, 1);
    match m = {.opcode = opcode};
    meaning->vector = 1;
    for (unsigned i = 0; i < opcode->modifier_count; i++) {
        gt_ptx_type type = gt_ptx_type_named(opcode->modifiers[i], strlen(opcode->modifiers[i]));
        m.types |= (uint32_t)(type != GT_PTX_NO_TYPE) << i;
        if (!type)
            note_modifier(meaning, opcode->modifiers[i]);
        else if (!meaning->source_type)
            *(meaning->type ? &meaning->source_type : &meaning->type) = type;
    }
    meaning->form = find_form(&m);
    meaning->variant = m.variant;
    return opcode->meaning = meaning;
}
