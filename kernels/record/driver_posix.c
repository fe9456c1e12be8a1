#include "record/driver.h"

#include <dlfcn.h>

int gt_driver_synchronize(void)
{
    void *driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
    if (!driver)
        return 0;
    int (*synchronize)(void);
    *(void **)&synchronize = dlsym(driver, "cuCtxSynchronize");
    int status = synchronize ? synchronize() : 0;
    dlclose(driver);
    return status;
}
