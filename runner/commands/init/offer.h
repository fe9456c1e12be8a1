/* The targets that a project's own builds could have. Which of them are written is decided once all
 * are known. Private to init/. */
#pragma once

#include "init/draft.h"

typedef enum {
    GT_OFFER_TEST,
    GT_OFFER_PROGRAM,  /* it runs something that does not look like a test */
    GT_OFFER_DOUBTFUL, /* it is written only if there is nothing else */
} gt_offer_rank;

typedef struct {
    const char *key; /* indented, if it is within another */
    gt_strings values;
    const char *yaml; /* in place of `values`: the value as it is written; "" for a mapping */
} gt_offer_key;

typedef struct {
    const char *name, *what;
    gt_offer_rank rank;
    unsigned devices; /* as gt_draft_devices takes them */
    const char *framework;
    GT_LIST(gt_offer_key) keys;
    gt_strings notes;       /* one that an earlier target has is not repeated */
    const char *doubt;      /* why it is doubtful */
    gt_source_list sources; /* that it is known to run */
    bool uses_cuda, needs_arguments;
    bool is_unchecked; /* its build was not asked, or did not configure */
    unsigned broken;   /* those of its devices for which its build does not configure */
    bool is_partial;   /* its build configures only without some part, such as its tests */
    bool is_written;
} gt_offer;

typedef GT_LIST(gt_offer) gt_offers;

/* Does nothing if there are no values. */
void gt_offer_list(gt_arena *arena, gt_offer *offer, const char *key, gt_strings values);
void gt_offer_yaml(gt_arena *arena, gt_offer *offer, const char *key, const char *yaml);
void gt_offer_write(gt_draft *draft, gt_offer *offer);

/* The name for what is built in `dir`. */
const char *gt_offer_name(const gt_draft *draft, const char *dir);

/* Each of these adds what the build in the folder `dir`, or of `makefile`, has, if anything. */
void gt_offer_cmake(gt_draft *draft, const char *dir, gt_offers *offers);
void gt_offer_make(gt_draft *draft, const char *makefile, gt_offers *offers);
/* The same without running anything. `why` starts the note that says so. */
void gt_offer_cmake_unasked(gt_draft *draft, const char *dir, const char *why, gt_offers *offers);
void gt_offer_make_unasked(gt_draft *draft, const char *makefile, const char *why,
                           gt_offers *offers);
void gt_offer_autotools(gt_draft *draft, gt_offers *offers);
