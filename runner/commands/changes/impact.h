/* Test impact analysis: the state that is shared while changes are traced to units. Private to
 * changes/. */
#pragma once

#include "changes/affected.h"

typedef struct {
    gt_arena *arena;
    gt_affected_project project;
    const gt_changes *changes;
    const char *why; /* the first reason found for the current unit */
    gt_map claimed;  /* the changes that some unit is known to depend on */
    gt_map texts;    /* what sources.c has read */
    gt_map searches; /* and where it has looked */
} gt_impact;

/* Documentation, and the settings of git and of editors. It matters only where a target names it.
 */
bool gt_impact_is_prose(const gt_change *change);

/* Notes that the unit depends on `change`, which may be NULL. `how` ends the sentence
 * "PATH changed, and ...". */
void gt_impact_depends(gt_impact *impact, const gt_change *change, const char *how);
/* The same for a change that it only might depend on. */
void gt_impact_may_depend(gt_impact *impact, const gt_change *change, const char *how);
/* `path`, which is absolute or seen from `dir`, as gt_change has it. */
const char *gt_impact_path(const gt_impact *impact, const char *dir, const char *path);
/* Notes any change to the file at `path`, or to the one that it is a link to. */
void gt_impact_file(gt_impact *impact, const char *path, const char *how);
/* Whether a path or glob from the YAML stands for the changed file, or may for one below it. */
bool gt_impact_covers(const gt_impact *impact, gt_word pattern, const gt_change *change);

/* sources.c: reads a unit's sources for the headers that they may include, whatever the #if
 * around them, and for the files that their strings name. */
void gt_impact_sources(gt_impact *impact, const gt_unit *unit, bool knows_headers);

/* commands.c: notes the files that words of a command name. With `deep`, also the folders, and
 * what those files name in turn. */
void gt_impact_command(gt_impact *impact, gt_words words, bool deep, const char *how);

/* yaml_files.c: a change to gputest.yaml, a file that it includes or the accepted findings; or
 * NULL. */
const gt_change *gt_impact_yaml(const gt_impact *impact);
