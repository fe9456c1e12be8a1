#include "current.h"

struct gt_sim_now gt_sim_now;
