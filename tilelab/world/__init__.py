"""What a map is: grids, tilesets, layers, movement, search. No widgets and no files."""
