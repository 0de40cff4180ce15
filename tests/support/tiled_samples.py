"""A small map that uses nearly everything in the format, with the files that it refers to."""

import numpy as np
import pytest
from PIL import Image

import tilelab as tl

MAP = """<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="3" height="2"
 tilewidth="8" tileheight="8" backgroundcolor="#102030" parallaxoriginx="4" nextlayerid="9"
 nextobjectid="20">
 <editorsettings><export target="out/map.lua" format="lua"/></editorsettings>
 <properties>
  <property name="title" value="Tom &amp; &lt;b&gt;Zoë&lt;/b&gt;"/>
  <property name="poem">two
lines</property>
  <property name="level" type="int" value="3"/>
  <property name="gravity" type="float" value="9.5"/>
  <property name="dark" type="bool" value="false"/>
  <property name="sky" type="color" value="#80102030"/>
  <property name="music" type="file" value="sounds/tune.ogg"/>
  <property name="boss" type="object" value="2"/>
 </properties>
 <tileset firstgid="1" source="sheet.tsx"/>
 <tileset firstgid="11" name="loose" tilewidth="16" tileheight="16" tilecount="1" columns="0">
  <grid orientation="orthogonal" width="1" height="1"/>
  <tile id="3" type="crate"><image source="sheet.png" width="16" height="16"/></tile>
 </tileset>
 <!-- a note -->
 <layer id="1" name="ground" width="3" height="2" parallaxx="0.5" locked="1">
  <data encoding="csv">
1,2,3,
4,0,2147483649
</data>
 </layer>
 <group id="2" name="upper" opacity="0.5" offsetx="2" offsety="0" tintcolor="#ff8080">
  <layer id="3" name="roof" width="3" height="2" opacity="0.5" offsetx="0.25" offsety="1">
   <data encoding="base64" compression="zlib">eJxjZEAFTFAaAABAAAQ=</data>
  </layer>
  <imagelayer id="4" name="sky"><image source="sheet.png" width="16" height="16"/></imagelayer>
  <group id="5" name="nothing"/>
 </group>
 <objectgroup id="6" name="objects" color="#aa0000">
  <object id="1" name="start" type="spawn" x="12.5" y="3.25"><point/></object>
  <object id="2" name="pond" x="16" y="8" width="8" height="8"><ellipse/></object>
  <object id="3" name="route" x="1" y="1"><polyline points="0,0 8,0.5 8,8"/></object>
  <object id="4" name="note" x="0" y="0" width="20" height="9">
   <text wrap="1" bold="1" color="#ff0000" pixelsize="7">Hello</text>
  </object>
  <object id="5" template="coin.tx" x="8" y="16">
   <properties><property name="worth" type="int" value="5"/></properties>
  </object>
  <object id="6" gid="14" x="0" y="16" width="8" height="8" rotation="10"/>
 </objectgroup>
</map>
"""
TILESET = """<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="sheet" tilewidth="8" tileheight="8" tilecount="4" columns="2">
 <transformations hflip="1" vflip="0" rotate="0" preferuntransformed="1"/>
 <image source="sheet.png" width="16" height="16"/>
 <tile id="1" probability="0.5">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="1" width="6" height="6"/>
  </objectgroup>
 </tile>
 <tile id="2">
  <properties><property name="blocked" value="false"/></properties>
  <animation><frame tileid="2" duration="100"/><frame tileid="3" duration="50"/></animation>
 </tile>
 <wangsets>
  <wangset name="land" type="corner" tile="-1">
   <wangcolor name="grass" color="#00ff00" tile="0" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
"""
TEMPLATE = """<template>
 <tileset firstgid="1" source="sheet.tsx"/>
 <object name="coin" type="loot" gid="4" width="8" height="8">
  <properties>
   <property name="worth" type="int" value="1"/><property name="metal" value="gold"/>
  </properties>
 </object>
</template>
"""
FILES = {"map.tmx": MAP, "sheet.tsx": TILESET, "coin.tx": TEMPLATE}
SHEET = np.random.default_rng(0).integers(0, 256, (16, 16, 3), np.uint8)


def write_sample_map(directory, old="", new="", file="map.tmx"):
    """Write the files, with one piece of text replaced, and return the path of the map."""
    assert old in FILES[file]
    Image.fromarray(SHEET).save(directory / "sheet.png")
    for name, text in FILES.items():
        (directory / name).write_bytes(
            (text.replace(old, new, 1) if name == file else text).encode()
        )
    return directory / "map.tmx"


for_each_format = pytest.mark.parametrize("suffix", [".tmx", ".tmj"])


def save_and_reload(world, path):
    tl.save(world, path)
    return tl.load(path)
