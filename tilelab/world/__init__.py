"""What a map is: grids, tilesets, layers, objects, sprites and what blocks."""
