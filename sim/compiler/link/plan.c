#include "plan.h"

#include "base/text.h"

/* Every object of the source front end calls one of these, by whether it is checked. */
#define SOURCE_REGISTRATION "gt_sim_*add_module"

typedef GT_LIST(gt_replaced) units;
typedef GT_LIST(const gt_need *) needs;

typedef struct {
    gt_arena *arena;
    gt_link_plan plan;
    gt_map defined; /* the symbols of all objects, and of the plan */
    gt_map native;  /* the names that native kernels may use or define */
    bool has_source;
    units kept; /* those of the ptx front end that are not replaced */
} planner;

static bool is_from_source(const gt_object *object)
{
    GT_EACH(const gt_symbol, symbol, object->symbols) {
        if (!symbol->is_defined && gt_text_matches(SOURCE_REGISTRATION, symbol->name))
            return true;
    }
    return false;
}

static void define(planner *p, const char *symbol)
{
    if (gt_map_get(&p->defined, symbol))
        return;
    gt_map_put(p->arena, &p->defined, symbol, symbol);
    gt_strings_add(p->arena, &p->plan.defined, symbol);
}

static void note_symbols(planner *p, const gt_object *object)
{
    bool is_native = is_from_source(object);
    p->has_source |= is_native;
    GT_EACH(const gt_symbol, symbol, object->symbols) {
        if (symbol->is_defined)
            gt_map_put(p->arena, &p->defined, symbol->name, symbol);
        if (is_native)
            gt_map_put(p->arena, &p->native, symbol->name, symbol);
    }
}

static const char *replacement_symbol(const planner *p, const gt_manifest *manifest)
{
    return gt_format(p->arena, GT_REPLACED_PREFIX "%s", manifest->id);
}

/* An earlier device link, whose object is among these, may have replaced some already. */
static void note_units(planner *p, const gt_object *object)
{
    GT_EACH(const gt_manifest, manifest, object->manifests) {
        if (!gt_map_get(&p->defined, replacement_symbol(p, manifest)))
            GT_PUSH(p->arena, &p->kept, (gt_replaced){object, manifest});
    }
    GT_EACH(const gt_symbol, symbol, object->symbols) {
        if (gt_text_starts_with(symbol->name, GT_DEVICE_LINK_PREFIX))
            define(p, symbol->name);
    }
}

static gt_strings names_of(gt_arena *arena, const gt_manifest *manifest)
{
    gt_strings names = {0};
    gt_strings_add_all(arena, &names, manifest->defines);
    gt_strings_add_all(arena, &names, manifest->shares);
    GT_EACH(const gt_need, need, manifest->needs)
        gt_strings_add(arena, &names, need->name);
    return names;
}

static bool shares_with_native(const planner *p, const gt_manifest *manifest)
{
    gt_strings names = names_of(p->arena, manifest);
    bool shares = manifest->has_pointers && manifest->dir;
    GT_EACH(const char *, name, names)
        shares |= gt_map_get(&p->native, *name) != NULL;
    return shares && manifest->is_relocatable;
}

/* The object stays in the link, and so do its references to markers. */
static void replace(planner *p, gt_replaced unit)
{
    gt_strings names = names_of(p->arena, unit.manifest);
    GT_PUSH(p->arena, &p->plan.replaced, unit);
    define(p, replacement_symbol(p, unit.manifest));
    GT_EACH(const gt_need, need, unit.manifest->needs)
        define(p, gt_manifest_marker(p->arena, need->name));
    GT_EACH(const char *, name, names) {
        gt_map_put(p->arena, &p->native, *name, *name);
        gt_map_put(p->arena, &p->plan.shared, *name, *name);
    }
}

/* Returns whether it replaced any, whose twins may then share with others. */
static bool replace_sharers(planner *p)
{
    uint32_t before = p->kept.count;
    p->kept.count = 0;
    for (uint32_t i = 0; i < before; i++) {
        if (shares_with_native(p, p->kept.items[i].manifest))
            replace(p, p->kept.items[i]);
        else
            p->kept.items[p->kept.count++] = p->kept.items[i];
    }
    return p->kept.count < before;
}

/* The names that kernels lead to, and "". */
static gt_map names_in_use(const planner *p)
{
    gt_map by_caller = {0}, used = {0};
    GT_EACH(const gt_replaced, unit, p->kept) {
        GT_EACH(const gt_need, need, unit->manifest->needs) {
            needs *list = gt_map_get(&by_caller, need->caller);
            if (!list)
                gt_map_put(p->arena, &by_caller, need->caller,
                           list = gt_arena_alloc(p->arena, sizeof *list));
            GT_PUSH(p->arena, list, need);
        }
    }
    gt_strings found = {0};
    gt_strings_add(p->arena, &found, "");
    for (uint32_t i = 0; i < found.count; i++) {
        const char *name = found.items[i];
        const needs *list = gt_map_get(&used, name) ? NULL : gt_map_get(&by_caller, name);
        gt_map_put(p->arena, &used, name, name);
        for (uint32_t j = 0; list && j < list->count; j++)
            gt_strings_add(p->arena, &found, list->items[j]->name);
    }
    return used;
}

/* As with nvcc, a function that no kernel leads to may call one that nothing defines. */
static void settle_needs(planner *p)
{
    gt_map used = names_in_use(p);
    GT_EACH(const gt_replaced, unit, p->kept) {
        GT_EACH(const gt_need, need, unit->manifest->needs) {
            if (unit->manifest->is_relocatable && !gt_map_get(&used, need->name))
                define(p, gt_manifest_marker(p->arena, need->name));
            else if (!unit->manifest->is_relocatable && *need->caller &&
                     gt_map_get(&used, need->caller))
                GT_PUSH(p->arena, &p->plan.required, *need);
        }
    }
}

gt_link_plan gt_link_plan_make(gt_arena *arena, gt_objects objects)
{
    planner p = {.arena = arena};
    GT_EACH(const gt_object, object, objects)
        note_symbols(&p, object);
    GT_EACH(const gt_object, object, objects)
        note_units(&p, object);
    while (p.has_source && replace_sharers(&p))
        continue;
    settle_needs(&p);
    return p.plan;
}
