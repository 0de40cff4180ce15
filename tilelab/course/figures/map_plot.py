"""Lesson 04's plot of a map's tile ids beside its picture."""

import numpy as np

from ...world.grid import IntArray
from ...world.picture import Pixels
from .plotting import show_plot


def array_beside_picture(cells: IntArray, picture: Pixels) -> None:
    """Plot the tile ids of `cells`, indexed [row, column], beside `picture`."""
    import matplotlib.pyplot as plt  # slow to import, so deferred until a cell plots

    figure, (array_axes, image_axes) = plt.subplots(1, 2, figsize=(10, 3.6), layout="constrained")
    # vmax selects the light half of the colour map, on which black digits are legible.
    array_axes.imshow(cells, cmap="YlGnBu", vmax=14)
    for (y, x), tile in np.ndenumerate(cells):
        array_axes.text(
            x, y, tile, ha="center", va="center", size=8, color="black" if tile else "grey"
        )
    array_axes.set(title="The array", xlabel="column (x)", ylabel="row (y)")
    image_axes.imshow(picture)
    image_axes.set(title="Its picture", xlabel="x in pixels", ylabel="y in pixels")
    show_plot(figure, "The map's tile numbers as a table, beside the picture that they make")
