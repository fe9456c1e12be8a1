# What the runner and the code inside test programs agree on. It has only headers.
gt_headers(gt_protocol)
