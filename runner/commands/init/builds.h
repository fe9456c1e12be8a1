/* Finds the builds that a project has, and asks each what it could test. Private to init/. */
#pragma once

#include "init/offer.h"

/* Without a supervisor in the draft, it runs nothing. Fails if the project cannot be copied. */
bool gt_builds_survey(gt_draft *draft, gt_offers *offers, gt_error *err);
