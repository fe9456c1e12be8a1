/* The files of style/ and script/, which embed.cmake compiles in. */
#pragma once

typedef struct {
    const char *text;
    const char *hash; /* for the Content-Security-Policy */
} gt_asset;

extern const gt_asset gt_report_style, gt_report_script, gt_coverage_style;
