/* Carries each instruction's place, with the calls that it was inlined through, into PTX. LLVM's
 * own line directives have only the innermost place. So each location is given a line number of its
 * own before code is generated, and the directives are rewritten afterwards:
 *
 *     .loc FILE LINE COLUMN, frame N
 *     .frame N "function" FILE LINE COLUMN CALLER
 *     .file FILE "path", library
 */
#pragma once

#include "sources.h"

typedef struct gt_frames gt_frames;

/* Renumbers the lines in optimised IR. */
gt_frames *gt_frames_number(gt_ir *ir, gt_sources *sources);
/* Adds the directive for what LLVM took for line `number`; nothing if that has no place. */
void gt_frames_put_location(gt_frames *frames, uint32_t number, gt_buffer *out);
/* Adds the files and frames that those directives have named. */
void gt_frames_put_tables(const gt_frames *frames, gt_buffer *out);
