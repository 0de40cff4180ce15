"""Distances, paths, sight and connected regions.

Each module on the left starts with the algorithm of a lesson. An accelerator only saves time, and
can be skipped on a first reading. `movement_rules` validates the arguments of a path search.

    module           lesson   accelerators
    distance         19
    pathfinding      18       search_area, jump_points, jump_tables
    distance_field   18       search_area
    visibility       19       circle, bitsets, shadows, wall_lighting, cell_tuples
    flood_fill       06       run_labels
"""
