gt_sim_library(gt_sim_runtime
  allocations.c arrays.c cases.c copies.c devices.c engine.c errors.c events.c functions.c graph.c
  graph_building.c graph_reading.c graph_running.c handles.c launch.c memory.c module.c pools.c
  properties.c sampling.c state.c storage.c streams.c symbols.c textures.c variables.c work.c
  USES gt_sim_core)
