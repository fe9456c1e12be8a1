#include "observer.h"

const gt_sim_observer *gt_sim_checks;
