/* Reads an XML file into a tree, as far as it can be read: a program that crashed leaves half of
 * one. Private to adapters/. */
#pragma once

#include "base/list.h"

typedef struct gt_xml {
    const char *name;
    const char *text;      /* all that is directly inside it, trimmed */
    gt_strings attributes; /* names and values in turn */
    struct gt_xml *parent, *first_child, *next;
    bool is_closed;
} gt_xml;

typedef struct {
    const gt_xml *root;  /* NULL if there is no element */
    const char *problem; /* such as "line 3: mismatched tag"; NULL if all was read */
    bool exists;
} gt_xml_file;

gt_xml_file gt_xml_read(gt_arena *arena, const char *path);

/* "" if there is none. */
const char *gt_xml_attribute(const gt_xml *element, const char *name);

/* The first child of that name, or NULL. */
const gt_xml *gt_xml_child(const gt_xml *element, const char *name);

/* The element that follows `element` in the text, if that is inside `top`; else NULL. */
const gt_xml *gt_xml_following(const gt_xml *element, const gt_xml *top);

bool gt_xml_is(const gt_xml *element, const char *name);
