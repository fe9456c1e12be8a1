gt_support_files(builds project.cmake wrap.sh)
