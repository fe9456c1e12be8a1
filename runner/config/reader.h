/* A table-driven reader from YAML nodes to typed values. Private to config/. */
#pragma once

#include "config/model.h"
#include "config/yaml.h"

#include <stddef.h>

typedef struct {
    gt_arena *arena; /* for what is read; the nodes do not last */
    gt_error *err;
    const char *key; /* whose value is being read */
    struct {
        const char *kind, *name; /* such as "target" and "vec"; NULL at the top level */
    } owner;
    size_t cases; /* counted against GT_MAX_CASES */
} gt_reader;

/* Reads `node` into `field`, or fills the reader's error and returns false. */
typedef bool gt_value_reader(gt_reader *reader, const gt_node *node, void *field);

typedef struct {
    const char *name; /* NULL ends a table */
    gt_value_reader *read;
    size_t offset;
} gt_key;

typedef struct {
    const gt_key *keys; /* NULL ends a list of these */
    void *object;
    size_t row_size; /* if each key is the first member of a larger row; otherwise 0 */
} gt_key_table;

/* Reads each entry of a mapping with the first table that has its key. Empty values and keys that
 * start with "x-" are ignored. An empty node is an empty mapping. */
bool gt_read_tables(gt_reader *reader, const gt_node *node, const gt_key_table *tables);
bool gt_read_keys(gt_reader *reader, const gt_node *node, const gt_key *keys, void *object);

/* Calls `read` for each entry of a mapping whose keys the user chooses. */
typedef bool gt_entry_reader(gt_reader *reader, gt_word name, const gt_node *node, void *context);
bool gt_read_entries(gt_reader *reader, const gt_node *node, gt_entry_reader *read, void *context);
/* Calls `read` for each item of a list, or once for a single value. */
bool gt_read_items(gt_reader *reader, const gt_node *node, gt_value_reader *read, void *context);

/* Fails with "'KEY' takes <expected>, not ...". */
bool gt_read_refuse(gt_reader *reader, const gt_node *node, const char *expected);
/* Adds a hint to the reader's error: the nearest of `known`, or all of them. Returns false. */
bool gt_read_suggest(gt_reader *reader, const char *word, gt_strings known);
/* Finds the text in `names`, in any letter case. They end with NULL. */
bool gt_read_choice(gt_reader *reader, const gt_node *node, const char *const *names, int *index);

gt_value_reader gt_read_word;     /* gt_word */
gt_value_reader gt_read_words;    /* gt_words */
gt_value_reader gt_read_flag;     /* gt_maybe */
gt_value_reader gt_read_count;    /* gt_maybe: 0 to 1000 */
gt_value_reader gt_read_amount;   /* double: 0 or more */
gt_value_reader gt_read_duration; /* double: seconds */
gt_value_reader gt_read_devices;  /* unsigned: a mask */
gt_value_reader gt_read_command;  /* gt_command */
gt_value_reader gt_read_env;      /* gt_words: "NAME=value" */

/* Notes that the mapping about to be read is, say, the "target" named "vec". */
void gt_read_enter(gt_reader *reader, const char *kind, const char *name);
/* Fails for a name that another file has defined already. */
bool gt_read_defined_twice(gt_reader *reader, gt_word name, gt_word first);
