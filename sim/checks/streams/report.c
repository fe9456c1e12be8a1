#include "report.h"

#include "checks/describe.h"
#include "checks/sites.h"
#include "origins.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct {
    char text[400];
} phrase;

static phrase GT_SIM_PRINTF(1, 2) say(const char *format, ...)
{
    phrase made;
    va_list args;
    va_start(args, format);
    vsnprintf(made.text, sizeof made.text, format, args);
    va_end(args);
    return made;
}

static phrase name_of(const gt_sim_op *op)
{
    switch (op->kind) {
    case GT_SIM_KERNEL_WORK:
        return say("kernel '%.200s'", op->name);
    case GT_SIM_LIBRARY_WORK:
        return say("%s", op->name ? op->name : "a library call");
    case GT_SIM_COPY_WORK:
        return say("a copy");
    case GT_SIM_FILL_WORK:
        return say("a memset");
    case GT_SIM_ALLOC_WORK:
        return say(op->graph_launch ? "an allocation node" : "cudaMallocAsync");
    case GT_SIM_FREE_WORK:
        return say(op->graph_launch ? "a free node" : "cudaFreeAsync");
    default:
        return say("a host function");
    }
}

static const char *verb_of(const gt_sim_byte_use *use)
{
    if (use->op->kind == GT_SIM_ALLOC_WORK || use->op->kind == GT_SIM_FREE_WORK)
        return use->op->kind == GT_SIM_ALLOC_WORK ? "allocates" : "frees";
    if (use->kind == GT_SIM_UPDATES)
        return "updates";
    return gt_sim_use_changes(use->kind) ? "writes" : "reads";
}

static phrase stream_of(const gt_sim_op *op)
{
    gt_sim_stream_label stream = op->stream;
    phrase gpu = gt_sim_settings_get()->gpus > 1 ? say(" of GPU %d", stream.device) : (phrase){""};
    if (stream.type == GT_SIM_LEGACY_STREAM)
        return say("the legacy default stream%s", gpu.text);
    if (stream.type == GT_SIM_PER_THREAD_STREAM)
        return say("per-thread default stream %u%s", stream.number, gpu.text);
    return say("%sstream %u%s", stream.type == GT_SIM_NON_BLOCKING_STREAM ? "non-blocking " : "",
               stream.number, gpu.text);
}

static gt_sim_place place_in_kernel(const gt_sim_byte_use *use)
{
    return use->site ? gt_sim_site_place(use->site, use->stack) : (gt_sim_place){0};
}

/* Where it was submitted or, in a program without lines for that, the nearest thing. */
static gt_sim_place place_of(const gt_sim_byte_use *use)
{
    gt_sim_place place = gt_sim_origin_place(use->op->origin);
    return place.file ? place : place_in_kernel(use);
}

static void add_side(gt_sim_finding *finding, const char *label, const gt_sim_byte_use *use)
{
    const gt_sim_op *op = use->op;
    gt_sim_finding_say(finding, "%s%s %s %s", label, name_of(op).text,
                       op->graph_launch ? "of a graph launched into" : "in", stream_of(op).text);
    gt_sim_finding_point(finding, op->graph_launch ? "added to the graph" : "submitted",
                         gt_sim_origin_place(op->origin));
    gt_sim_finding_point(finding, "the graph was launched", gt_sim_origin_place(op->graph_launch));
    gt_sim_finding_point(finding, say("it %s that memory", verb_of(use)).text,
                         place_in_kernel(use));
    gt_sim_place created = gt_sim_origin_place(op->stream.created);
    if (created.file)
        gt_sim_finding_say(finding, "stream %u was created at %s:%d", op->stream.number,
                           gt_sim_place_name(created), created.line);
}

static void add_memory(gt_sim_finding *finding, uintptr_t address)
{
    const gt_sim_region *region = gt_sim_region_near(address);
    if (!region)
        return;
    gt_sim_finding_say(finding, "at offset %zu of %s", (size_t)(address - region->start),
                       gt_sim_region_name(region).text);
    gt_sim_finding_add_origin(finding, region);
}

/* The mistaken belief that most often lies behind a race between these two. */
static const char *pitfall_of(const gt_sim_op *first, const gt_sim_op *second)
{
    gt_sim_stream_type a = first->stream.type, b = second->stream.type;
    if (first->stream.device != second->stream.device)
        return "; each GPU has its own default stream, and cudaDeviceSynchronize waits for one GPU";
    if (a == GT_SIM_LEGACY_STREAM &&
        (first->kind == GT_SIM_COPY_WORK || first->kind == GT_SIM_FILL_WORK))
        return "; even cudaMemset, and cudaMemcpy from pageable or device memory, return early";
    if (a == GT_SIM_LEGACY_STREAM || b == GT_SIM_LEGACY_STREAM)
        return "; the default stream and non-blocking streams do not wait for each other";
    if (a == GT_SIM_PER_THREAD_STREAM || b == GT_SIM_PER_THREAD_STREAM)
        return "; a per-thread default stream waits for no stream but the legacy one";
    return "";
}

static phrase remedy_of(const gt_sim_op *first, const gt_sim_op *second)
{
    if (first->kind == GT_SIM_FREE_WORK && !first->graph_launch)
        return say("free it in %.60s after the second, or after a cudaStreamWaitEvent for that",
                   stream_of(second).text);
    if (first->graph_launch && gt_sim_is_same_stream(first->stream, second->stream))
        return say("add an edge between the two nodes; in a capture, record an event after one and "
                   "call cudaStreamWaitEvent before the other");
    return say("record an event in %.60s after the first, and have %.60s wait for it with "
               "cudaStreamWaitEvent before the second%s",
               stream_of(first).text, stream_of(second).text, pitfall_of(first, second));
}

void gt_sim_report_stream_race(const gt_sim_stream_race *race)
{
    const gt_sim_byte_use *first = &race->earlier, *second = &race->later;
    gt_sim_finding *finding =
        (race->shares_atomics ? gt_sim_finding_open_minor : gt_sim_finding_open)(
            GT_SIM_STREAM_RACE, place_of(second), place_of(first));
    if (!finding)
        return;
    gt_sim_finding_say(finding, "%s %s memory that %s %s, and nothing orders the two",
                       name_of(second->op).text, verb_of(second), name_of(first->op).text,
                       verb_of(first));
    add_side(finding, "first: ", first);
    add_side(finding, "second: ", second);
    add_memory(finding, race->address);
    if (race->shares_atomics)
        gt_sim_finding_downgrade(finding, "the kernels share an atomic variable, by which they may "
                                          "order themselves");
    gt_sim_finding_close(finding, race->is_early
                                      ? "the second is a dependent launch, which may start early: "
                                        "call cudaGridDependencySynchronize() before that access"
                                      : remedy_of(first->op, second->op).text);
}

static phrase host_remedy_of(const gt_sim_op *op, const gt_sim_op *host_function)
{
    if (host_function)
        return remedy_of(op, host_function);
    if (op->signals_too_early)
        return say("the kernel's volatile flag may arrive before its data: call "
                   "__threadfence_system() between the two, or wait for its stream");
    return say("first wait for %.60s: call cudaStreamSynchronize, or cudaEventSynchronize on an "
               "event recorded there after that work",
               stream_of(op).text);
}

void gt_sim_report_host_race(const gt_sim_byte_use *use, uintptr_t address,
                             gt_sim_host_action action, const gt_sim_op *host_function)
{
    static const char *const verbs[] = {"reads", "writes", "frees"};
    gt_sim_place here = gt_sim_origin_place(gt_sim_origin_take());
    gt_sim_finding *finding =
        (use->op->signals_too_early ? gt_sim_finding_open_minor : gt_sim_finding_open)(
            GT_SIM_STREAM_RACE, here.file ? here : place_of(use), place_of(use));
    if (!finding)
        return;
    gt_sim_finding_say(finding, "%s %s memory that %s %s, without having waited for it",
                       host_function ? "a host function" : "the host", verbs[action],
                       name_of(use->op).text, verb_of(use));
    add_side(finding, "still in flight: ", use);
    if (host_function)
        add_side(finding, "the access is by ",
                 &(gt_sim_byte_use){.op = (gt_sim_op *)host_function});
    add_memory(finding, address);
    gt_sim_finding_close(finding, host_remedy_of(use->op, host_function).text);
}

void gt_sim_report_dead_memory(const gt_sim_op *op, bool is_write, const gt_sim_origin *freed,
                               bool was_on_stack)
{
    gt_sim_byte_use use = {.op = (gt_sim_op *)op, .kind = is_write ? GT_SIM_WRITES : GT_SIM_READS};
    gt_sim_finding *finding =
        gt_sim_finding_open(GT_SIM_STREAM_RACE, place_of(&use), (gt_sim_place){0});
    if (!finding)
        return;
    bool is_call = op->kind == GT_SIM_HOST_WORK;
    gt_sim_finding_say(finding, "%s%s %s %s", name_of(op).text,
                       op->graph_launch ? " in a graph" : "", is_call ? "is passed" : verb_of(&use),
                       was_on_stack ? "a local variable that has gone out of scope"
                                    : "memory that has been freed");
    add_side(finding, "", &use);
    gt_sim_finding_point(finding, "freed", gt_sim_origin_place(freed));
    gt_sim_finding_close(finding,
                         op->graph_launch
                             ? "a graph keeps addresses, and not what is there: keep the memory "
                               "until its last launch has ended, or pass the values to a kernel"
                             : "it runs after the call has returned: keep its data until the "
                               "stream has got there, or let the function free it");
}

void gt_sim_report_freed_by_graph(const gt_sim_byte_use *use, uintptr_t address,
                                  const gt_sim_op *freed)
{
    gt_sim_finding *finding =
        gt_sim_finding_open(GT_SIM_USE_AFTER_FREE, place_of(use), (gt_sim_place){0});
    if (!finding)
        return;
    gt_sim_finding_say(finding, "%s %s a graph's allocation after it has been freed",
                       name_of(use->op).text, verb_of(use));
    add_side(finding, "", use);
    add_memory(finding, address);
    gt_sim_finding_point(finding, "freed", gt_sim_origin_place(freed->origin));
    gt_sim_finding_close(finding, "order each use after the allocation node and before the free");
}

void gt_sim_report_wrong_device(const gt_sim_byte_use *use, int device,
                                const gt_sim_allocation *allocation)
{
    gt_sim_finding *finding =
        gt_sim_finding_open(GT_SIM_WRONG_DEVICE, place_of(use), place_in_kernel(use));
    if (!finding)
        return;
    gt_sim_finding_say(finding, "%s runs on GPU %d and %s memory of GPU %d, which it cannot access",
                       name_of(use->op).text, device, verb_of(use), allocation->device);
    gt_sim_finding_point(finding, "the access is", place_in_kernel(use));
    const gt_sim_region *region = gt_sim_region_near((uintptr_t)allocation->start);
    if (region)
        gt_sim_finding_add_origin(finding, region);
    phrase grant =
        gt_sim_is_stream_ordered(allocation)
            ? say("give GPU %d access with cudaMemPoolSetAccess, as peer access does not "
                  "cover pools",
                  device)
            : say("call cudaDeviceEnablePeerAccess(%d, 0) on GPU %d", allocation->device, device);
    if (allocation->kind == GT_SIM_MAPPED_MEMORY)
        grant = say("give GPU %d access with cuMemSetAccess", device);
    gt_sim_finding_close(
        finding,
        say("call cudaSetDevice(%d) first, or %.200s", allocation->device, grant.text).text);
}
