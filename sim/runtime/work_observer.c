#include "work_observer.h"

const gt_sim_work_observer *gt_sim_work_checks;
