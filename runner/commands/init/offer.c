#include "init/offer.h"

#include "base/text.h"

#include <string.h>

void gt_offer_list(gt_arena *arena, gt_offer *offer, const char *key, gt_strings values)
{
    if (values.count)
        GT_PUSH(arena, &offer->keys, (gt_offer_key){key, .values = values});
}

void gt_offer_yaml(gt_arena *arena, gt_offer *offer, const char *key, const char *yaml)
{
    GT_PUSH(arena, &offer->keys, (gt_offer_key){key, .yaml = yaml});
}

void gt_offer_write(gt_draft *d, gt_offer *offer)
{
    gt_draft_target(d, offer->name, offer->what);
    if (offer->doubt)
        gt_draft_note(d, offer->doubt);
    GT_EACH(const char *, note, offer->notes) {
        if (!gt_strings_contain(d->noted, *note))
            gt_draft_note(d, *note);
        gt_strings_add(d->arena, &d->noted, *note);
    }
    if (offer->needs_arguments)
        gt_draft_ask_for_arguments(d, offer->sources);
    if (offer->framework)
        gt_draft_line(d, "framework: %s", offer->framework);
    GT_EACH(const gt_offer_key, each, offer->keys) {
        if (each->yaml)
            gt_draft_line(d, "%s:%s%s", each->key, *each->yaml ? " " : "", each->yaml);
        else
            gt_draft_key(d, each->key, each->values);
    }
    gt_draft_devices(d, offer->devices);
    GT_EACH(const gt_source *, source, offer->sources)
        GT_PUSH(d->arena, &d->tested, *source);
    offer->is_written = true;
}

const char *gt_offer_name(const gt_draft *d, const char *dir)
{
    return strcmp(dir, ".") == 0 ? d->scan->name : gt_text_replace(d->arena, dir, "/", "-");
}
