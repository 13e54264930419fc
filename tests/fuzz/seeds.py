"""Usage: seeds.py READER FOLDER. Writes good inputs, laid out as the readers take them."""

import base64
import gzip
import json
import struct
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
Seeds = Iterator[tuple[int, *tuple[str | bytes, ...]]]  # The choice, then the parts.


def example(name: str) -> str:
    return (EXAMPLES / name).read_text()


def characters() -> Seeds:
    for name in ("hill.txt", "maze.txt", "pacman.txt", "thin-walls.txt"):
        yield 0, example(name)
    yield 0, "```\r\nSabé\r\nzyxE\r\n```\r\n".encode("utf-16"), "é=wall,b=2"
    yield 0, "%%%%%\n%P .%\n%Go %\n%%%%%\n"
    yield 0, "#####\n#S  E\n# ~ #\n", "~=5,\\*=2,*=wall"
    yield 16, "type octile\nheight 2\nwidth 3\nmap\n.@T\nGSW\n"
    yield 8, "Title\no--o  o\n S |> |\no  o--o\n", ">=east"
    yield 0, "┌─┬─┐\n│A│é│\n│ ╵B│\n└───┘\n", "é=2"
    yield from ((choice, "1203\n9911\n") for choice in range(4))


def tables() -> Seeds:
    yield 6, example("costs.csv")
    yield 3, 'Title\n# note\n"a";"b";"c"\n;;\n1,5;2,250;nan\n−3;+4;N/A\n'
    yield 1, "0\t1\t2\t3\r\n0\t1.234\tinf\t0\r\n".encode("utf-16")
    yield 0, "1 2\n3 4\n", "1=wall,2=3,*=1"
    yield 2, '// rows\n[[1, null, true],\n ["2", 3e0, false],]'


def npy() -> Seeds:
    for i, kind in enumerate("|b1 |i1 <u2 >i2 <i4 >u4 <i8 <u8 <f2 <f4 >f8 <f16".split()):
        for shape, legend in ((2, 3), "0=2,*=wall"), ((2, 1, 3), "0=1,*=wall"):
            header = f"{{'descr': '{kind}', 'fortran_order': {i % 2 == 1}, 'shape': {shape}, }}\n"
            start = struct.pack("<BBI" if i % 3 else "<BBH", 1 + i % 3, 0, len(header))
            cells = b"".join(n.to_bytes(int(kind[2:]), "little") for n in range(6))
            yield i % 4, b"\x93NUMPY" + start + header.encode() + cells, "" if i % 4 else legend


def png(colour: int, depth: int, interlaced: bool = False) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + zlib.crc32(kind + body).to_bytes(4)

    bits = depth * {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[colour]
    widths = (1, 1, 2) if interlaced else (2, 2)
    rows = b"".join(b"\0" + b"\1" * ((width * bits + 7) // 8) for width in widths)
    clear = {0: b"\0\1", 2: b"\0\1" * 3, 3: b"\x80"}.get(colour)
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", 2, 2, depth, colour, 0, 0, interlaced))
        + (chunk(b"PLTE", b"\xff\xff\xff\0\0\xff") if colour == 3 else b"")
        + (chunk(b"tRNS", clear) if clear else b"")
        + chunk(b"IDAT", zlib.compress(rows, 0))
        + chunk(b"IEND", b"")
    )


def images() -> Seeds:
    yield 0, "P2\n# grey\n3 2\n15\n15 0 7\n15 15 15\n"
    yield 3, b"P5 2 2 1000\n\0\1\3\0\0\0\1\1"
    yield 0, b"P5 2 2 255\r\n\xff\0\xff\xff", "#000000=wall,#ffffff=2"
    for i, kind in enumerate([(0, 1), (0, 4), (0, 16), (2, 8), (3, 2), (3, 8), (4, 8), (6, 16)]):
        yield i % 4, png(*kind, interlaced=i % 3 == 0)
    yield 0, "P1 3 1 010"
    yield 0, b"P4 9 1\n\x40\x80"
    yield 0, b"P6 1 1 255\n\1\2\3"
    yield 0, png(3, 8), "#0000ff=3,*=1"
    bmp = struct.pack("<2sI4xIIiiHHI20x", b"BM", 66, 62, 40, 2, 1, 1, 8, 1)
    yield 0, bmp + b"\xff\xff\xff\0\0\0\0\0" + b"\2\1\0\1"  # A palette, then one run.
    yield 0, b"GIF89a\1\0\1\0\x80\0\0\xff\xff\xff\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"
    codes = b"".join(b"\xff\xc4\0\x14" + table + b"\1" + bytes(16) for table in (b"\0", b"\x10"))
    jpeg = b"\xff\xd8\xff\xdb\0C\0" + b"\1" * 64 + b"\xff\xc0\0\x0b\x08\0\x08\0\x08\1\1\x11\0"
    yield 0, jpeg + codes + b"\xff\xda\0\x08\1\1\0\0\x3f\0\x3f\xff\xd9"


def lists() -> Seeds:
    yield 0, 'Places\nname;lon;lat\n"a ""b""\nc";1,5;2\nname;lon;lat\nd;3;4\n'
    yield 0, "1 2\n3 4\n".encode("utf-16")
    yield 1, example("queries.csv")
    yield 1, "version 1\n0\tmy level.map\t9\t9\t0\t0\t3\t4\t5.24\n"
    yield 2, example("terrain/cover.asc")
    yield 4, "grade,cost\n-30,2\n0,1\n12.5,1.75\n"
    yield 4, "Cost;Slope (%)\n1,5;-10\n1;10\n"


def joins() -> Seeds:
    yield 0, "from_x,from_y,to_x,to_y,one_way\n0,0,1,0,false\n2,1,2,2,true\n"
    yield 0, "0 0 1 0\n2 1 2 2 TRUE\n"
    yield 1, "cost;to_x;to_y;from_x;from_y;one way\n0,5;2;2;0;0;yes\n"
    yield 9, "from_x,from_y,from_z,to_x,to_y,to_z,cost\n0,0,0,2,2,1,3\n"
    yield 8, "0 0 1 1 0 1 true\n"


def fleets() -> Seeds:
    yield 0, "x,y,time,until\n1,0,3,5\n2,2,14,\n0,1,0,forever\n"
    yield 12, "tick;x;y;z\n4;0;0;1\n"
    yield 1, "agent,from_x,from_y,to_x,to_y\na,0,0,2,2\nb,1,0,0,2\na,0,0,2,1\n"
    yield 1, "version 1\n0\tm.map\t3\t3\t0\t0\t2\t2\t4\n"
    yield 2, "agent,tick,x,y,name\n0,0,0,0,a\n0,1,1,0,a\n1,0,2,2,'=b\n"
    yield 14, "agent,tick,x,y,z,name\n0,5,0,0,0,a\n0,6,0,0,1,a\n1,5,2,2,1,'=b\n"


def places() -> Seeds:
    yield from ((0, word) for word in ("2,1", "S", "7", "1..3", "#ff0000", "1.5, 0.25"))
    yield from ((10, "1,2,1"), (2, "1,2,1.57"), (2, "0,0,north"), (10, "0,0,1,90deg"))
    yield 1, 'name,x,y,value\n"a, b",0,0,3\nc,2,2,1.5\n'
    yield 21, "Places\nid;x;y;value\n1;0;0;2,5\n2;9;9;1\n"
    yield 9, "x,y,floor,yaw\n0,0,1,0\n"
    yield 1, "P2 3 3 9 0 1 1 0 0 2 3 0 2"


def words() -> Seeds:
    yield from ((0, "a=2,1..5=wall,#00ff00=3,>=east,\\,=2,*=1"), (2, "cover.csv:1=2,*=wall"))
    yield from ((1, "[[0.5, 0.3], [0.5, -0.3], [-0.5, 0]]"), (1, '"((1,1),(1,-1),(-1,0),)"'))
    yield from ((3, "percent,100,-1"), (4, "roads.gpkg:a=kind:main=1,*=skip"), (4, "a.shp=2"))
    yield from ((5, "10%"), (5, "2.5"), (6, "1,2.5,4"), (6, "5min,1h"), (7, "NE"), (7, "-22.5"))


def rules() -> Seeds:
    yield 0, "moves=16", "cut_corners=one", "charge=mean", "keep_away=2,1.5", "radius=0.4"
    yield 1, "walk=tobler", "max_climb=none", "max_uphill=30%", "z_scale=0.3", "climb_cost=2"
    yield 1, "walk_table=-50,2", "walk_table=50,3", "class_costs=1,inf", "agent_size=2"
    yield 0, "leaps=2,1", "leaps=-1,2,3", "turn_cost=1", "max_turn=90", "min_run=2", "max_run=3"
    yield 0, "turn_radius=1", "footprint=[[0.3,0.2],[0.3,-0.2],[-0.2,0]]", "reverse_cost=2"
    yield from ((0, "moves=any"), (8, "headroom=1", "moves=4"), (0, "diagonal_cost=1.5"))


def fields() -> Seeds:
    yield from ((choice, b"\0\0\0", b"\1\2\0", b"\2\5\1") for choice in range(8))


def ros() -> Seeds:
    settings = example("warehouse.yaml").replace("warehouse.pgm", "image")
    grey = "P2 3 2 255 254 205 0 100 50 254"
    yield 0, settings.replace("0.196", "0.25"), grey, grey
    yield 1, settings + "mode: scale\n", png(4, 8), settings.replace("0.0]", "0.3]")
    yield 0, "---\n" + settings.replace("negate: 0", "a: &a true\nnegate: *a\nmode: 'raw'"), grey


def tiled() -> Seeds:
    yield 7, example("level.tmx")
    island = example("island.tmx").replace("Palisade", "Walls")
    yield 5, island
    yield 13, island.replace('"y"', '"x"').replace('"odd"', '"even"')
    yield 5, island.replace("hexagonal", "staggered")
    tiles = struct.pack("<4I", 0, 1, 0x80000002, 0)
    zstd = b"\x28\xb5\x2f\xfd\x20\x10\x81\0\0" + tiles  # One frame with one raw block.
    packings = {"": tiles, "zlib": zlib.compress(tiles), "gzip": gzip.compress(tiles), "zstd": zstd}
    cost = {"name": "cost", "value": 2}
    tileset = json.dumps({"tileoffset": {"x": 1}, "tiles": [{"id": 0, "properties": [cost]}]})
    template = '<template><object width="9" height="9"><ellipse/></object></template>'
    for method, packed in packings.items():
        text = f"""<map width="2" height="2" tilewidth="8" tileheight="8" infinite="1">
<tileset firstgid="1" source="tileset"/><group name="Walls" offsetx="5"><layer>
<data encoding="base64" compression="{method}"><chunk x="-2" y="0" width="2" height="2">
{base64.b64encode(packed).decode()}</chunk></data></layer><objectgroup>
<object template="template" rotation="30"/><object><polygon points="0,0 -9,1 -3,14"/></object>
</objectgroup></group></map>"""
        yield 5, text, tileset, template
    corners = [{"x": 0, "y": 0}, {"x": 20, "y": 3}, {"x": 4, "y": 9}]
    objects = [{"polygon": corners}, {"gid": 1, "y": 8}, {"capsule": True, "width": 9, "height": 6}]
    size = {"width": 2, "height": 2}
    layers = [
        {"type": "tilelayer", "name": "Walls", "data": [0, 1, 0, 0], **size},
        {"type": "objectgroup", "name": "Crates", "objects": objects},
    ]
    rock = {"id": 0, "properties": [{**cost, "value": "wall"}], "objectgroup": {"objects": objects}}
    rocks = {"firstgid": 1, "objectalignment": "top", "tiles": [rock]}
    level = {"orientation": "isometric", "tilewidth": 8, "tileheight": 4, **size}
    yield 7, json.dumps({**level, "layers": layers, "tilesets": [rocks]})


def voxels() -> Seeds:
    yield 0, "voxel 3 2 2\n1 0 0\n2 1 1\n"
    yield 1, "# open cells\r\nrev_voxel,2,2,2\r\n0,0,0\r\n1.0\t1\t1\r\n".encode("utf-16")

    def chunk(kind: bytes, *items: int | str | bytes, inner: bytes = b"") -> bytes:
        def packed(item: int | str | bytes) -> bytes:
            if isinstance(item, str):
                return packed(len(item)) + item.encode()
            return struct.pack("<i", item) if isinstance(item, int) else item

        body = b"".join(map(packed, items))
        return kind + packed(len(body)) + packed(len(inner)) + body + inner

    def vox(*chunks: bytes) -> bytes:
        return b"VOX \x96\0\0\0" + chunk(b"MAIN", inner=b"".join(chunks))

    model = chunk(b"SIZE", 3, 2, 2) + chunk(b"XYZI", 2, b"\1\0\0\1\2\1\1\2")
    yield 0, vox(chunk(b"PACK", 2), model, model), "#ffffff=3,2=east"
    scene = (
        chunk(b"nTRN", 0, 0, 1, -1, -1, 1, 0),
        chunk(b"nGRP", 1, 0, 2, 2, 3),
        chunk(b"nTRN", 2, 0, 4, -1, 0, 2, 2, "_r", "105", "_t", "1 -2 3", 1, "_f", "9"),
        chunk(b"nTRN", 3, 1, "_hidden", "0", 4, -1, 1, 1, 0),
        chunk(b"nSHP", 4, 0, 1, 0, 0),
        chunk(b"LAYR", 1, 1, "_hidden", "1", -1),
    )
    palette = chunk(b"RGBA", bytes(range(256)) * 4) + chunk(b"IMAP", bytes(range(255, -1, -1)))
    yield 0, vox(model, *scene, palette), ">254=2"


def floors() -> Seeds:
    drawing = "P3 3 2 255 255 0 0 0 0 0" + " 255" * 12
    yield 0, example("thin-walls.txt"), "~=5,>=east", "..~\n>#a\n", drawing
    yield 2, "1,2\n3,7\n", "", "[[1.5, 2, 3]]", drawing
    yield 0, "0,1\n7,0\n", "0=2,1=wall,~=3,*=1", "S~\n", "1203\n9911\n"
    yield 3, "1,2\n3,4\n", "", "Sab\n", "P2 1 1 255 9"
    settings = example("warehouse.yaml").replace("warehouse.pgm", "image")
    yield 0, settings, "", settings, drawing


if __name__ == "__main__":
    reader, folder = sys.argv[1:]
    maps = characters, tables, npy, images, ros, tiled, voxels, floors
    makers = {f.__name__: f for f in (*maps, lists, joins, fleets, places, words, rules, fields)}
    for number, (choice, *parts) in enumerate(makers[reader]()):
        content = b"\n=====\n".join(p.encode() if isinstance(p, str) else p for p in parts)
        Path(folder, str(number)).write_bytes(bytes([choice]) + content)
