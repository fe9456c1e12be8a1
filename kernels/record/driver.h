/* The NVIDIA driver, if the test has loaded it. */
#pragma once

/* What cuCtxSynchronize returns; 0 without the driver. It never loads that. */
int gt_driver_synchronize(void);
