/* The tables of the keys that a target's blocks can set. Private to config/. */
#pragma once

#include "config/reader.h"

/* How a block's value is merged into the inherited one. */
typedef enum {
    GT_REPLACES = 1,
    GT_APPENDS,       /* to a gt_words */
    GT_APPENDS_RULES, /* to `cases` */
    GT_MERGES_CMAKE,  /* key by key, as gt_cmake_settings says */
} gt_merge_rule;

/* A key's reader and its merge rule stand in one row. A field of all zeros was not given. */
typedef struct {
    gt_key key; /* no name at the end of a table */
    size_t size;
    gt_merge_rule merge;
} gt_setting;

#define GT_SETTING(type, name, member, read, merge)                                                \
    {                                                                                              \
        {name, read, offsetof(type, member)}, sizeof(((type *)0)->member), merge                   \
    }

/* Of gt_settings; ends with NULL. */
extern const gt_setting *const gt_setting_tables[];
/* Of gt_cmake. */
extern const gt_setting gt_cmake_settings[];

static inline gt_key_table gt_settings_table(const gt_setting *settings, void *object)
{
    return (gt_key_table){&settings->key, object, .row_size = sizeof *settings};
}
