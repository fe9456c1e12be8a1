/* Reads YAML into a tree whose nodes know their place. Aliases and `<<` merges are resolved, and
 * repeated keys are refused. */
#pragma once

#include "base/error.h"
#include "base/list.h"

enum {
    GT_YAML_MAX_BYTES = 16 << 20,
    GT_YAML_MAX_DEPTH = 32,
    GT_YAML_MAX_NODES = 2000000, /* with every alias written out; 16 bytes of text count as one */
};

typedef enum { GT_NODE_EMPTY, GT_NODE_TEXT, GT_NODE_LIST, GT_NODE_MAP } gt_node_kind;

typedef struct gt_node {
    gt_location at;
    const char *text;                      /* of a text or empty node, as written */
    GT_LIST(const struct gt_node *) items; /* a list's items; a map's keys and values in turn */
    gt_node_kind kind;
    uint32_t weight, height; /* its size and depth with aliases written out */
} gt_node;

/* Loops over a map with `entry[0]` the key and `entry[1]` its value. */
#define GT_EACH_ENTRY(entry, map)                                                                  \
    for (const gt_node *const *entry = (map)->items.items;                                         \
         entry && entry < (map)->items.items + (map)->items.count; entry += 2)

/* `file` is only used for places, and must outlive the tree. Returns NULL and fills `err` if the
 * text is not one valid document within the limits. A text without a document is an empty node. */
const gt_node *gt_yaml_parse(gt_arena *arena, const char *file, const char *bytes, size_t length,
                             gt_error *err);
