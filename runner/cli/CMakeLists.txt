gt_library(gt_options help.c options.c PUBLIC gt_plan)
gt_program(gputest accept.c baseline.c build_only.c choose.c command_text.c debug.c debug_run.c git.c history.c
  hook.c list.c locate.c machine_info.c main.c merge.c
  project.c reports_dir.c rerun.c run.c run_results.c selftest.c slurm.c state.c verbose.c
  PRIVATE gt_accept gt_build gt_changes gt_coverage gt_debug gt_diagnose gt_doctor gt_explain gt_github gt_history
    gt_init gt_inspect gt_json gt_merge gt_options gt_prebuilt gt_redact gt_report_folder gt_sanitize
    gt_schedule gt_slurm gt_terminal PkgConfig::jansson PkgConfig::uv)
gt_unit_test(options options_test.c PRIVATE gt_options)
gt_fuzzer(options options_fuzz.c PRIVATE gt_options)
