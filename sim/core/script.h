/* In a program that an interpreter runs, the line of the user's script that led to a call. */
#pragma once

#include <stdbool.h>

/* It lasts until the process ends. */
typedef struct {
    const char *file;
    int line;
} gt_sim_script_line;

/* Asks the interpreter where the calling thread is. It may return NULL. */
typedef const gt_sim_script_line *gt_sim_script_locator(void);
/* `locate` is NULL once the interpreter can no longer be asked. */
void gt_sim_script_follow(gt_sim_script_locator *locate);
bool gt_sim_script_is_followed(void);
/* Until the user's own kernels are loaded, all calls count as direct, which spares unwinding. */
void gt_sim_script_note_kernels(void);

typedef struct {
    const gt_sim_script_line *line; /* NULL if it is not known */
    bool is_direct;                 /* no native code of the user's stands between it and us */
} gt_sim_script_caller;

/* The caller of what this thread is doing. Traces and origins take it along. */
gt_sim_script_caller gt_sim_script_current(void);
void gt_sim_script_set(gt_sim_script_caller caller);
/* Sets it by asking the interpreter, unless it is set, and returns what it was. Any code may run
 * meanwhile, so the thread must hold no lock: not ours, nor that of a framework's allocator. */
gt_sim_script_caller gt_sim_script_locate(void);

/* The line that submitted the work which the device is doing, or NULL. */
extern const gt_sim_script_line *_Atomic gt_sim_script_of_work;
