"""Random TMX files, written without tilelab."""

import base64
import gzip
import random
import zlib
from compression import zstd

import numpy as np
from PIL import Image

ORIENTATIONS = ("orthogonal", "isometric", "staggered", "hexagonal", "oblique")
COMPRESSORS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}
ENCODINGS = ("xml", "csv", *COMPRESSORS)
# The modes that amplify rounding errors, such as "color-dodge", have a test of their own.
BLEND_MODES = ("add", "multiply", "screen", "darken", "lighten", "difference", "exclusion")
FLIPS_SHIFT = 28


def format_element(tag, /, *content, **attributes):
    """Return an XML element as text, without the attributes and children that are None."""
    pairs = "".join(f' {key}="{value}"' for key, value in attributes.items() if value is not None)
    return f"<{tag}{pairs}>{''.join(filter(None, content))}</{tag}>\n"


def encode_gids(gids, encoding):
    """Return the attributes of <data>, and the text of it or of one of its chunks."""
    if encoding == "xml":
        return {}, "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in gids)
    if encoding == "csv":
        return {"encoding": "csv"}, "\n" + ",".join(map(str, gids)) + "\n"
    text = base64.b64encode(COMPRESSORS[encoding](np.array(gids, "<u4").tobytes())).decode()
    return {"encoding": "base64", "compression": encoding or None}, f"\n   {text}\n  "


class RandomMap:
    """Writes a map to `path`, with its tilesets and pictures beside it.

    `density` is the share of cells with a tile. At most `max_translucent` pictures, layers and
    objects are translucent, tinted or blended. Without `is_current`, the map has only what
    Tiled 1.8 has.
    """

    def __init__(self, seed, directory, *, density=0.7, max_translucent=3, is_current=True):
        self.rng = rng = random.Random(seed)
        self.pixel_rng = np.random.default_rng(seed)
        self.directory, self.density, self.is_current = directory, density, is_current
        self.last_id, self.gids = 0, []
        # Objects use only unscaled tiles of even size. An odd side can put an object on half a
        # pixel, where Qt may shift its source by a pixel.
        self.object_gids = []
        self.orientation = ORIENTATIONS[seed % (5 if is_current else 4)]
        self.encoding = ENCODINGS[seed % 6]
        self.translucent_budget = max_translucent * (rng.random() < 0.5)
        self.is_infinite = rng.random() < 0.3
        self.size = rng.randint(2, 9), rng.randint(2, 9)
        step = 2 if self.orientation == "isometric" else 1  # odd diamonds have their own test
        self.tile_size = rng.randrange(6, 24, step), rng.randrange(6, 24, step)
        self.first_chunk = 16 * rng.randint(-1, 1), 16 * rng.randint(-2, 1)

        tilesets = [self.create_tileset() for _ in range(rng.randint(1, 3))]
        layers = [self.create_tile_layer()]
        layers += [self.create_layer(depth=0) for _ in range(rng.randint(0, 3))]
        if self.orientation == "hexagonal":
            # A margin, as Qt moves the rim of a rotated tile that the picture's edge cuts.
            layers += [self.create_empty_layer(offset) for offset in (-90, 90)]
        text = format_element("map", *tilesets, *layers, **self.create_map_attributes())
        self.path = directory / "random.tmx"
        self.path.write_text(text, encoding="utf-8")

    def create_map_attributes(self):
        rng = self.rng
        attributes = {
            "version": "1.12" if self.is_current else "1.8",
            "orientation": self.orientation,
            "renderorder": rng.choice(["right-down", "right-up", "left-down", "left-up"]),
            "width": self.size[0],
            "height": self.size[1],
            "tilewidth": self.tile_size[0],
            "tileheight": self.tile_size[1],
            "infinite": int(self.is_infinite),
            "nextlayerid": 1000,
            "nextobjectid": 1000,
        }
        if self.orientation in ("staggered", "hexagonal"):
            attributes.update(
                staggeraxis=rng.choice("xy"), staggerindex=rng.choice(["odd", "even"])
            )
        if self.orientation == "hexagonal":
            attributes.update(hexsidelength=rng.randrange(min(self.tile_size) - 1))
        if self.orientation == "oblique":
            attributes.update(skewx=rng.randint(-5, 5), skewy=self.maybe_value(rng.randint(-5, 5)))
        return attributes

    def allocate_id(self):
        self.last_id += 1
        return self.last_id

    def maybe_value(self, value, probability=0.3):
        return value if self.rng.random() < probability else None

    def maybe_current(self, value, probability=0.3):
        return self.maybe_value(value, probability * self.is_current)

    def maybe_translucent(self, value):
        if not self.translucent_budget or self.rng.random() < 0.7:
            return None
        self.translucent_budget -= 1
        return value

    def create_image(self, width, height, has_colour_key=False):
        pixels = self.pixel_rng.integers(0, 256, (height, width, 4), np.uint8)
        is_hole = self.pixel_rng.random((height, width)) < 0.3
        if has_colour_key:
            pixels[is_hole] = 255, 0, 255, 255
            pixels = pixels[..., :3]
        elif not self.maybe_translucent(True):
            pixels[..., 3] = np.where(is_hole, 0, 255)
        name = f"picture{self.allocate_id()}.png"
        Image.fromarray(pixels).save(self.directory / name)
        return format_element("image", source=name, trans="ff00ff" if has_colour_key else None)

    def choose_tile_size(self):
        width, height = self.maybe_value(self.tile_size, 0.5) or self.rng.choices(range(3, 36), k=2)
        if self.rng.random() < 0.5:
            return width + width % 2, height + height % 2
        # Qt breaks ties in its own way when it rotates a tile that is odd both ways by 60 degrees.
        return width + (width % 2 if self.orientation == "hexagonal" else 0), height

    def create_animation(self, tiles):
        durations = [100, self.rng.choice([100, 100, 0]), 100]
        frames = [
            format_element("frame", tileid=self.rng.choice(tiles), duration=duration)
            for duration in durations
        ]
        return format_element("animation", *frames)

    def create_tileset(self):
        rng = self.rng
        first_gid = max(self.gids, default=0) + rng.choice([1, 1, 9])
        width, height = self.choose_tile_size()
        offset = format_element("tileoffset", x=rng.randint(-9, 9), y=rng.randint(-9, 9))
        children = [self.maybe_value(offset)]
        attributes = {
            "name": f"tiles{self.allocate_id()}",
            "tilewidth": width,
            "tileheight": height,
        }
        attributes["objectalignment"] = self.maybe_value(rng.choice(["center", "topright", "left"]))
        # Tiles that are both scaled and rotated differ from Qt's by up to a pixel.
        may_scale = self.orientation != "hexagonal"
        is_scaled = may_scale and self.maybe_current(True)
        attributes["tilerendersize"] = "grid" if is_scaled else None
        attributes["fillmode"] = self.maybe_current("preserve-aspect-fit", 0.5)

        if rng.random() < 0.3:
            tiles = sorted(rng.sample(range(12), 4))
            for tile in tiles:
                tile_width, tile_height = self.choose_tile_size()
                region = self.maybe_current(
                    {"x": 2, "y": 1, "width": tile_width, "height": tile_height}
                )
                margin = 4 if region else 0
                image = self.create_image(tile_width + margin, tile_height + margin)
                animation = self.maybe_value(self.create_animation(tiles), 0.3 * may_scale)
                if animation is None and tile_width % 2 == tile_height % 2 == 0:
                    self.object_gids.append(first_gid + tile)
                children.append(format_element("tile", image, animation, id=tile, **(region or {})))
        else:
            column_count, row_count = rng.randint(1, 3), rng.randint(2, 3)
            tiles = range(column_count * row_count)
            margin, spacing = rng.randint(0, 3), rng.randint(0, 3)
            attributes.update(margin=margin, spacing=spacing)
            size = (
                margin + column_count * (width + spacing),
                margin + row_count * (height + spacing),
            )
            children.append(self.create_image(*size, has_colour_key=rng.random() < 0.3))
            animated_tile = format_element("tile", self.create_animation(tiles), id=1)
            children.append(self.maybe_value(animated_tile, 0.5))
            if width % 2 == height % 2 == 0:
                self.object_gids += [first_gid + tile for tile in tiles]
        self.gids += [first_gid + tile for tile in tiles]

        if rng.random() < 0.5:
            return format_element("tileset", *children, firstgid=first_gid, **attributes)
        path = self.directory / f"{attributes['name']}.tsx"
        path.write_text(format_element("tileset", *children, **attributes), encoding="utf-8")
        return format_element("tileset", firstgid=first_gid, source=path.name)

    def create_layer_attributes(self):
        rng = self.rng
        offset = {f"offset{axis}": rng.randint(-20, 20) for axis in "xy"}
        return {
            "id": self.allocate_id(),
            "name": f"layer {self.last_id}",
            "visible": self.maybe_value(0, 0.1),
            "opacity": self.maybe_translucent(rng.choice([0.25, 0.49, 0.8])),
            "tintcolor": self.maybe_translucent("#" + rng.randbytes(rng.choice([3, 3, 4])).hex()),
            "mode": self.maybe_translucent(rng.choice(BLEND_MODES)) if self.is_current else None,
            **(self.maybe_value(offset, 0.4) or {}),
        }

    def create_layer(self, depth):
        rng = self.rng
        match rng.choice(["group", "image", "objects", "tiles", "tiles"]):
            case "group" if depth < 3:
                layers = [self.create_layer(depth + 1) for _ in range(rng.randint(0, 3))]
                return format_element("group", *layers, **self.create_layer_attributes())
            case "image":
                image = self.create_image(
                    rng.randint(5, 60), rng.randint(5, 60), rng.random() < 0.3
                )
                repeat = {f"repeat{axis}": self.maybe_current(1) for axis in "xy"}
                return format_element(
                    "imagelayer", image, **self.create_layer_attributes(), **repeat
                )
            case "objects" if self.object_gids:
                return self.create_object_layer()
        return self.create_tile_layer()

    def choose_cell_gid(self):
        flip_step = 1 if self.orientation == "hexagonal" else 2
        flips = self.rng.choice([0] * 16 + list(range(0, 16, flip_step)))
        return self.rng.choice(self.gids) | flips << FLIPS_SHIFT

    def choose_object_gid(self):
        flips = self.rng.randrange(0, 16, 4 if self.orientation == "hexagonal" else 2)
        return self.rng.choice(self.object_gids) | flips << FLIPS_SHIFT

    def create_cells(self, count):
        gids = [self.maybe_value(self.choose_cell_gid(), self.density) or 0 for _ in range(count)]
        return encode_gids(gids, self.encoding)

    def create_tile_layer(self):
        attributes, text = self.create_cells(self.size[0] * self.size[1])
        if self.is_infinite:
            x, y = self.first_chunk
            text = "".join(
                format_element(
                    "chunk", self.create_cells(256)[1], x=x + dx, y=y + dy, width=16, height=16
                )
                for dx, dy in ((0, 0), (self.rng.choice([0, 16]), 16))
            )
        data = format_element("data", text, **attributes)
        size = {"width": self.size[0], "height": self.size[1]}
        return format_element("layer", data, **self.create_layer_attributes(), **size)

    def create_empty_layer(self, offset):
        attributes, text = encode_gids([0] * (self.size[0] * self.size[1]), "csv")
        data = format_element("data", None if self.is_infinite else text, **attributes)
        size = {"width": self.size[0], "height": self.size[1]}
        return format_element(
            "layer", data, id=self.allocate_id(), offsetx=offset, offsety=offset, **size
        )

    def create_object_layer(self):
        """Return tile objects at their own size. On a square map, positions may be fractional."""
        rng = self.rng

        def choose_coordinate(axis):
            if self.orientation == "orthogonal":
                return rng.randint(0, 90) + rng.choice([0, 0, 0.2, 0.3, 0.7])
            unit = self.tile_size[1 if self.orientation == "isometric" else axis]
            return rng.randint(0, 6) * unit

        objects = [
            format_element(
                "object",
                id=self.allocate_id(),
                gid=self.choose_object_gid(),
                x=choose_coordinate(0),
                y=choose_coordinate(1),
                opacity=self.maybe_translucent(0.6) if self.is_current else None,
                visible=self.maybe_value(0, 0.1),
            )
            for _ in range(8)
        ]
        attributes = self.create_layer_attributes() | {"draworder": self.maybe_value("index")}
        return format_element("objectgroup", *objects, **attributes)
