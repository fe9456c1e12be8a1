/* Runs seeded random programs through the runtime, and compares the races that the checker reports
 * with those of a slow model: a set of predecessors for each action, and a flag for each byte. */
#include "tasks.h"

#include "core/page_faults.h"
#include "report.h"
#include "runtime/streams.h"
#include "testing/unit.h"

#include <stdlib.h>
#include <string.h>

enum {
    PROGRAMS = 300,
    MAX_ACTIONS = 64,
    MAX_NODES = 5,
    GPUS = 2,
    STREAMS = 5 * GPUS,
    EVENTS = 2 * GPUS,
    BYTES = 3 * GT_SIM_PAGE,
};

typedef uint64_t action_set;

/* `count` runs of `size` bytes. */
typedef struct {
    unsigned start, size, stride, count;
    bool is_write;
} pattern;

typedef struct {
    int stream; /* its number */
    action_set before;
    pattern uses[2];
    bool was_reported;
} model_action;

static struct {
    model_action actions[MAX_ACTIONS];
    int count;
    action_set known; /* to the host */
    action_set recorded[EVENTS];
    int generations[STREAMS]; /* an action's stream is `generation * STREAMS + index` */
} model;

static cudaStream_t streams[STREAMS];
static cudaEvent_t events[EVENTS];
static char *memory;
static unsigned host_reports, races_seen, clean_seen, host_races_seen;

#define OK(call) ck_assert_int_eq(call, cudaSuccess)

/* The model */

static bool holds(pattern use, unsigned byte)
{
    return byte >= use.start && (byte - use.start) / use.stride < use.count &&
           (byte - use.start) % use.stride < use.size;
}

static bool conflicts_at(const model_action *a, unsigned byte, bool is_write)
{
    for (int i = 0; i < 2; i++) {
        if (a->uses[i].count && (is_write || a->uses[i].is_write) && holds(a->uses[i], byte))
            return true;
    }
    return false;
}

static bool model_races(const model_action *earlier, const model_action *later)
{
    if (later->before >> (earlier - model.actions) & 1)
        return false;
    for (const pattern *use = later->uses; use < later->uses + 2; use++) {
        for (unsigned i = 0; i < use->count * use->size; i++) {
            if (conflicts_at(earlier, use->start + i / use->size * use->stride + i % use->size,
                             use->is_write))
                return true;
        }
    }
    return false;
}

/* Each GPU has a legacy, a per-thread, a blocking and two non-blocking streams, in that order. */
static int gpu_of(int stream)
{
    return stream % GPUS;
}

static int role_of(int stream)
{
    return stream % STREAMS / GPUS;
}

static bool waits_for(int stream, int other)
{
    int a = role_of(stream), b = role_of(other);
    return stream == other || (gpu_of(stream) == gpu_of(other) && a <= 2 && b <= 2 && (!a || !b));
}

static action_set up_to(int index)
{
    return model.actions[index].before | (action_set)1 << index;
}

static action_set pending_in(int stream)
{
    action_set pending = 0;
    for (int i = 0; i < model.count; i++)
        pending |= waits_for(stream, model.actions[i].stream) ? up_to(i) : 0;
    return pending;
}

static model_action *add_action(int stream)
{
    action_set before = model.known | pending_in(stream);
    model.actions[model.count] = (model_action){stream, .before = before};
    return &model.actions[model.count++];
}

/* What the checker reports */

static model_action *action_of(const gt_sim_op *op)
{
    return (model_action *)op->origin;
}

void gt_sim_report_stream_race(const gt_sim_stream_race *race)
{
    model_action *earlier = action_of(race->earlier.op), *later = action_of(race->later.op);
    ck_assert(model_races(earlier, later));
    ck_assert(conflicts_at(earlier, (unsigned)(race->address - (uintptr_t)memory),
                           race->later.kind == GT_SIM_WRITES));
    later->was_reported = true;
}

void gt_sim_report_host_race(const gt_sim_byte_use *use, uintptr_t address,
                             gt_sim_host_action action, const gt_sim_op *host_function)
{
    const model_action *pending = action_of(use->op);
    ck_assert(!host_function && !(model.known >> (pending - model.actions) & 1));
    ck_assert(conflicts_at(pending, (unsigned)(address - (uintptr_t)memory),
                           action != GT_SIM_HOST_READS));
    host_reports++;
}

void gt_sim_report_dead_memory(const gt_sim_op *op, bool is_write, const gt_sim_origin *freed,
                               bool was_on_stack)
{
    (void)op, (void)is_write, (void)freed, (void)was_on_stack;
    ck_abort();
}

void gt_sim_report_freed_by_graph(const gt_sim_byte_use *use, uintptr_t address,
                                  const gt_sim_op *freed)
{
    (void)use, (void)address, (void)freed;
    ck_abort();
}

void gt_sim_report_wrong_device(const gt_sim_byte_use *use, int device,
                                const gt_sim_allocation *allocation)
{
    (void)use, (void)device, (void)allocation;
    ck_abort();
}

/* The programs */

/* Most lie around the end of a page, so that they often meet, and often just miss. */
static pattern random_pattern(void)
{
    bool is_write = gt_test_random(2);
    if (!gt_test_random(12))
        return (pattern){gt_test_random(GT_SIM_PAGE), GT_SIM_PAGE + gt_test_random(GT_SIM_PAGE),
                         BYTES, 1, is_write};
    unsigned size = 1 + gt_test_random(gt_test_random(2) ? 3 : 70);
    return (pattern){GT_SIM_PAGE - 150 + gt_test_random(300), size, size + gt_test_random(4),
                     1 + gt_test_random(4), is_write};
}

static void use_memory(const void *data)
{
    for (const pattern *use = data; use < (const pattern *)data + 2; use++) {
        for (size_t i = 0; i < use->count; i++)
            gt_sim_work_uses(memory + use->start + i * use->stride, use->size, use->is_write);
    }
}

static gt_sim_work random_work(model_action *a)
{
    a->uses[0] = random_pattern();
    a->uses[1] = random_pattern();
    return (gt_sim_work){GT_SIM_LIBRARY_WORK, gpu_of(a->stream),
                         .call = {use_memory, a->uses, .size = sizeof a->uses},
                         .origin = (const gt_sim_origin *)a};
}

static void launch_graph(int stream, cudaStream_t handle)
{
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    int first = model.count, count = 1 + (int)gt_test_random(MAX_NODES);
    action_set start = model.known | pending_in(stream);
    OK(cudaGraphCreate(&graph, 0));
    for (int i = 0; i < count; i++) {
        model_action *node = add_action(stream);
        gt_sim_nodes after = {0};
        node->before = start;
        for (int j = 0; j < i; j++) {
            if (gt_test_random(2) && gt_sim_nodes_add(&after, graph->nodes.items[j]))
                node->before |= up_to(first + j);
        }
        gt_sim_work work = random_work(node);
        gt_sim_graph_add(graph, cudaGraphNodeTypeKernel, &work, after);
        gt_sim_nodes_clear(&after);
    }
    OK(cudaGraphInstantiate(&exec, graph, 0));
    OK(cudaGraphLaunch(exec, handle));
    OK(cudaGraphExecDestroy(exec));
    OK(cudaGraphDestroy(graph));
}

static void synchronize_gpu(int gpu)
{
    OK(cudaSetDevice(gpu));
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < model.count; i++)
        model.known |= gpu_of(model.actions[i].stream) == gpu ? up_to(i) : 0;
}

static void access_from_host(void)
{
    unsigned byte = GT_SIM_PAGE - 150 + gt_test_random(400), reports_before = host_reports;
    bool is_write = gt_test_random(2), races = false;
    for (int i = 0; i < model.count; i++)
        races |= !(model.known >> i & 1) && conflicts_at(&model.actions[i], byte, is_write);
    atomic_signal_fence(memory_order_seq_cst);
    if (is_write)
        ((volatile char *)memory)[byte] = 1;
    else
        (void)((volatile char *)memory)[byte];
    atomic_signal_fence(memory_order_seq_cst);
    if (gt_sim_faults_tell_writes)
        ck_assert_int_eq(host_reports > reports_before, races);
    host_races_seen += races;
    /* The checker reports a piece of work only once. */
    for (int gpu = 0; races && gpu < GPUS; gpu++)
        synchronize_gpu(gpu);
}

static void create_stream(int index)
{
    if (role_of(index) < 2)
        streams[index] = role_of(index) ? cudaStreamPerThread : cudaStreamLegacy;
    else
        OK(cudaStreamCreateWithFlags(&streams[index], role_of(index) > 2));
}

static void wait_on_host(int stream, cudaStream_t handle, int event)
{
    switch (gt_test_random(5)) {
    case 0:
        OK(cudaStreamSynchronize(handle));
        model.known |= pending_in(stream);
        break;
    case 1:
        model.known |= cudaStreamQuery(handle) == cudaSuccess ? pending_in(stream) : 0;
        break;
    case 2:
        OK(cudaEventSynchronize(events[event]));
        model.known |= model.recorded[event];
        break;
    case 3:
        model.known |= cudaEventQuery(events[event]) == cudaSuccess ? model.recorded[event] : 0;
        break;
    default:
        synchronize_gpu(gpu_of(stream));
    }
}

static void take_random_step(void)
{
    int index = (int)gt_test_random(STREAMS), stream = model.generations[index] * STREAMS + index;
    int event = (int)gt_test_random(EVENTS), own_event = event / GPUS * GPUS + gpu_of(index);
    unsigned choice = gt_test_random(20);
    OK(cudaSetDevice(gpu_of(index)));
    if (choice < 5) {
        OK(gt_sim_submit(streams[index], random_work(add_action(stream))));
    } else if (choice < 6) {
        launch_graph(stream, streams[index]);
    } else if (choice < 9) {
        OK(cudaEventRecord(events[own_event], streams[index]));
        model.recorded[own_event] = add_action(stream)->before;
    } else if (choice < 13) {
        OK(cudaStreamWaitEvent(streams[index], events[event], 0));
        add_action(stream)->before |= model.recorded[event];
    } else if (choice < 17) {
        wait_on_host(stream, streams[index], event);
    } else if (choice < 19) {
        access_from_host();
    } else if (role_of(index) >= 2) {
        OK(cudaStreamDestroy(streams[index]));
        create_stream(index);
        model.generations[index]++;
    }
}

static void run_random_program(void)
{
    memset(&model, 0, sizeof model);
    while (model.count + MAX_NODES <= MAX_ACTIONS)
        take_random_step();
    for (int gpu = 0; gpu < GPUS; gpu++)
        synchronize_gpu(gpu);
    for (const model_action *later = model.actions; later < model.actions + model.count; later++) {
        bool races = false;
        for (const model_action *earlier = model.actions; earlier < later; earlier++)
            races |= model_races(earlier, later);
        ck_assert_int_eq(later->was_reported, races);
        races_seen += races;
        clean_seen += later->uses[0].count && !races;
    }
}

GT_TEST(races_are_those_of_the_model)
{
    static char two_gpus[] = "GPUTEST_SIM_GPUS=2";
    putenv(two_gpus);
    gt_sim_stream_checks_start(true);
    for (int i = 0; i < STREAMS; i++) {
        OK(cudaSetDevice(gpu_of(i)));
        create_stream(i);
        if (i < EVENTS)
            OK(cudaEventCreate(&events[i]));
    }
    OK(cudaMallocHost((void **)&memory, 1 << 21)); /* large, so that it has its own pages */
    for (int i = 0; i < PROGRAMS; i++)
        run_random_program();
    ck_assert_uint_gt(races_seen, 3 * PROGRAMS);
    ck_assert_uint_gt(clean_seen, 3 * PROGRAMS);
    ck_assert_uint_gt(host_races_seen, PROGRAMS);
}
