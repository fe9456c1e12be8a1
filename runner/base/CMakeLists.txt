gt_library(gt_base arena.c buffer.c error.c list.c map.c memory.c path.c text.c units.c utf8.c
  version.c)
