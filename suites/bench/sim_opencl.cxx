// Prints the best CPU time of each kernel of sim_opencl.cl, whose text is on standard input, under
// PoCL and with the data of sim.cu.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <iterator>
#include <random>
#include <string>
#include <vector>

static void require(cl_int status)
{
    if (status != CL_SUCCESS) {
        fprintf(stderr, "OpenCL error %d\n", status);
        exit(1);
    }
}

static cl_device_id pocl_device()
{
    cl_platform_id platforms[8];
    cl_device_id device = nullptr;
    cl_uint count;
    require(clGetPlatformIDs(8, platforms, &count));
    for (cl_uint i = 0; i < count && i < 8; i++) {
        char name[256];
        require(clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name, name, nullptr));
        if (name == std::string("Portable Computing Language"))
            require(clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_CPU, 1, &device, nullptr));
    }
    return device;
}

template <class T>
static cl_mem copy_of(cl_context context, std::vector<T> &values)
{
    return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, values.size() * sizeof(T), values.data(),
                          nullptr);
}

int main()
{
    std::string text(std::istreambuf_iterator<char>(std::cin), {});
    const char *source = text.c_str();
    cl_device_id device = pocl_device();
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
    cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
    require(clBuildProgram(program, 1, &device, "", nullptr, nullptr));

    const int n = 4000000, sparse_rows = 65536;
    std::vector<float> x(n), y(n);
    for (int i = 0; i < n; i++)
        x[i] = float(i % 7);
    std::minstd_rand random;
    std::vector<int> starts(1), columns;
    for (int row = 0; row < sparse_rows; row++) {
        for (int left = random() % 32; left; left--)
            columns.push_back(random() % sparse_rows);
        starts.push_back(columns.size());
    }
    // Each kernel takes as many of these as it needs, with `size` as its third argument.
    cl_mem buffers[] = {copy_of(context, x), copy_of(context, y), nullptr,
                        copy_of(context, columns), copy_of(context, starts)};
    const struct {
        const char *name;
        int size;
        cl_uint arguments;
        size_t all[2], group[2];
    } launches[] = {
        {"saxpy", n, 3, {n, 1}, {256, 1}},
        {"reduce", 0, 3, {4096 * 256, 1}, {256, 1}},
        {"matmul", 256, 3, {256, 256}, {16, 16}},
        {"softmax", 0, 3, {8192 * 32, 1}, {32, 1}},
        {"spmv", sparse_rows, 5, {sparse_rows, 1}, {256, 1}},
        {"histogram", int(columns.size()), 4, {64 * 256, 1}, {256, 1}},
    };
    for (const auto &launch : launches) {
        cl_kernel kernel = clCreateKernel(program, launch.name, nullptr);
        for (cl_uint i = 0; i < launch.arguments; i++)
            require(buffers[i] ? clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i])
                               : clSetKernelArg(kernel, i, sizeof(int), &launch.size));
        double best = 1e30;
        for (int round = 0; round < 7; round++) {
            std::clock_t start = std::clock();
            require(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, launch.all, launch.group, 0,
                                           nullptr, nullptr));
            require(clFinish(queue));
            best = std::min(best, double(std::clock() - start) / CLOCKS_PER_SEC);
        }
        printf("%s %.6f\n", launch.name, best);
    }
}
