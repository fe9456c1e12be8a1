/* The NVIDIA driver, if the test has loaded it. */
#pragma once

/* Calls cuCtxSynchronize, or returns 0 if the driver is not loaded. Never loads it. */
int gt_driver_synchronize(void);
