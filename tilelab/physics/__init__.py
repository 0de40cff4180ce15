"""What moves over a map: a Walker from cell to cell, and a Body in pixels."""
