#include "record/driver.h"

#include <windows.h>

int gt_driver_synchronize(void)
{
    HMODULE driver = GetModuleHandleW(L"nvcuda.dll");
    FARPROC synchronize = driver ? GetProcAddress(driver, "cuCtxSynchronize") : NULL;
    return synchronize ? (int)synchronize() : 0;
}
