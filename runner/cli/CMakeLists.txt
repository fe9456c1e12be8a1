gt_library(gt_options help.c options.c PUBLIC gt_plan)
gt_program(gputest build_only.c doctor.c doctor_json.c explain.c facts.c git.c hook.c init.c
  inspect.c list.c main.c merge.c project.c reports_dir.c run.c selftest.c slurm.c state.c
  PRIVATE gt_build gt_changes gt_coverage gt_diagnose gt_doctor gt_github gt_init gt_binary gt_merge gt_options gt_prebuilt
    gt_json gt_redact gt_report_folder gt_terminal
    gt_sanitize gt_schedule gt_slurm PkgConfig::jansson PkgConfig::uv)
gt_unit_test(options options_test.c PRIVATE gt_options)
gt_fuzzer(options options_fuzz.c PRIVATE gt_options)
