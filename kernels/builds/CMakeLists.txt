gt_support_files(builds nvidia-smi.sh project.cmake wrap.sh)
