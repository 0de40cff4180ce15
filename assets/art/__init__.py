"""The drawings behind `draw_art.py`. A picture is a 2D array of palette letters."""
