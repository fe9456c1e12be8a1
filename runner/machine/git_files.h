/* Says whether git tracks or ignores the files of a project, those of its submodules too. */
#pragma once

typedef enum {
    GT_GIT_TRACKED, /* of a folder: something in it is */
    GT_GIT_UNTRACKED,
    GT_GIT_IGNORED,
    GT_GIT_UNKNOWN, /* its repository cannot be read */
} gt_git_file;

typedef struct gt_git_files gt_git_files;

/* Paths are absolute and without links. A repository that ignores all of `root` is not the
 * project's, and is not consulted. */
gt_git_files *gt_git_files_open(const char *root);
gt_git_file gt_git_files_classify(gt_git_files *files, const char *path);
void gt_git_files_close(gt_git_files *files);
