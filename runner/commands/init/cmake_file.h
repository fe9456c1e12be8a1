/* Reads the commands of a CMake file, without running them. Any text is accepted. */
#pragma once

#include "base/list.h"
#include "base/map.h"

typedef struct {
    const char *name; /* in lower-case letters */
    gt_strings args;
    const char *dir; /* of its file */
    int conditions;  /* how many if() blocks are around it */
} gt_cmake_command;

typedef struct {
    GT_LIST(gt_cmake_command) commands;
    gt_map variables; /* the last value that set() gave each, whatever its scope */
} gt_cmake_script;

/* Adds a file's commands. Variables that have a value are replaced, and the others stay. */
void gt_cmake_file_read(gt_arena *arena, const char *dir, const char *text,
                        gt_cmake_script *script);
