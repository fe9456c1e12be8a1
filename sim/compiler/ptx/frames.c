#include "frames.h"

#include "base/text.h"

#include <string.h>

typedef struct {
    gt_ir_place place;
    gt_ir_node function, inlined_at;
    uint32_t frame; /* of the copy that this location is the call of, once it has a number */
} location;

struct gt_frames {
    gt_ir *ir;
    gt_sources *sources;
    location *locations; /* by node */
    gt_map files;        /* to their numbers */
    uint32_t frame_count;
    gt_strings tables;
};

static void renumber(gt_ir *ir, gt_ir_node node, const char *field)
{
    const char *value = gt_ir_field(ir, node, field);
    if (value)
        gt_ir_splice(ir, ir->nodes.items[node], value, strspn(value, "0123456789"),
                     gt_format(ir->arena, "%u", node + 1));
}

static location location_of(gt_ir *ir, gt_ir_node node)
{
    location at = {gt_ir_place_of(ir, node), gt_ir_subprogram(ir, node),
                   gt_ir_node_field(ir, node, "inlinedAt"), 0};
    /* What the optimiser made of several lines has none, but is still within its function. */
    if (!at.place.line)
        at.place = gt_ir_place_of(ir, at.function);
    return at;
}

static bool is_a(const gt_ir *ir, gt_ir_node node, const char *kind)
{
    return ir->nodes.items[node] && gt_ir_find(ir->nodes.items[node]->text, kind);
}

gt_frames *gt_frames_number(gt_ir *ir, gt_sources *sources)
{
    gt_frames *frames = gt_arena_alloc(ir->arena, sizeof *frames);
    frames->ir = ir;
    frames->sources = sources;
    frames->locations = gt_arena_alloc(ir->arena, (ir->nodes.count + 1) * sizeof(location));
    for (gt_ir_node node = 0; node < ir->nodes.count; node++) {
        if (is_a(ir, node, "!DILocation(") || is_a(ir, node, "!DISubprogram("))
            frames->locations[node] = location_of(ir, node);
    }
    for (gt_ir_node node = 0; node < ir->nodes.count; node++) {
        if (frames->locations[node].place.path) {
            renumber(ir, node, "line");
            renumber(ir, node, "scopeLine");
        }
    }
    return frames;
}

static const char *quoted(gt_arena *arena, const char *text)
{
    gt_buffer out = {0};
    gt_text_quote_c(&out, text);
    return gt_buffer_finish(&out, arena);
}

static const char *file_number(gt_frames *frames, const char *path)
{
    gt_arena *arena = frames->ir->arena;
    const char *number = gt_map_get(&frames->files, path);
    if (number)
        return number;
    number = gt_format(arena, "%zu", frames->files.count + 1);
    gt_map_put(arena, &frames->files, path, number);
    gt_strings_add(arena, &frames->tables,
                   gt_format(arena, ".file %s %s%s", number, quoted(arena, path),
                             gt_sources_is_library(frames->sources, path) ? ", library" : ""));
    return number;
}

static location *call_of(const gt_frames *frames, const location *at)
{
    location *call =
        at->inlined_at < frames->ir->nodes.count ? &frames->locations[at->inlined_at] : NULL;
    return call && call->place.path ? call : NULL;
}

/* Numbers the frames from the outermost in, so that each comes after its caller. */
static uint32_t frame_of(gt_frames *frames, const location *at)
{
    gt_arena *arena = frames->ir->arena;
    GT_LIST(const location *) unnumbered = {0};
    for (; call_of(frames, at) && !call_of(frames, at)->frame; at = call_of(frames, at)) {
        call_of(frames, at)->frame = UINT32_MAX;
        GT_PUSH(arena, &unnumbered, at);
    }
    uint32_t frame = call_of(frames, at) ? call_of(frames, at)->frame : 0;
    while (unnumbered.count) {
        at = unnumbered.items[--unnumbered.count];
        location *call = call_of(frames, at);
        call->frame = ++frames->frame_count;
        const char *file = file_number(frames, call->place.path);
        const char *name = gt_ir_string_field(frames->ir, at->function, "name");
        gt_strings_add(arena, &frames->tables,
                       gt_format(arena, ".frame %u %s %s %u %u %u", call->frame,
                                 quoted(arena, name), file, call->place.line, call->place.column,
                                 frame));
        frame = call->frame;
    }
    return frame;
}

void gt_frames_put_location(gt_frames *frames, uint32_t number, gt_buffer *out)
{
    const location *at =
        number - 1 < frames->ir->nodes.count ? &frames->locations[number - 1] : NULL;
    if (!at || !at->place.path || !at->place.line)
        return;
    uint32_t frame = frame_of(frames, at);
    gt_buffer_printf(out, "\t.loc %s %u %u", file_number(frames, at->place.path), at->place.line,
                     at->place.column);
    if (frame)
        gt_buffer_printf(out, ", frame %u", frame);
    gt_buffer_putc(out, '\n');
}

void gt_frames_put_tables(const gt_frames *frames, gt_buffer *out)
{
    GT_EACH(const char *const, line, frames->tables)
        gt_buffer_printf(out, "%s\n", *line);
}
