"""Makes bistand_sheet/world/world.jsonl from Natural Earth's shapes and CLDR's names. It needs npm.

    pip install -r world/requirements.txt
    python world/make.py

The file's first line has each country's names by its ISO code, and its second the map, already projected.
"""

import base64
import hashlib
import json
import math
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections import defaultdict
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import shapely
from babel import Locale
from babel.core import get_cldr_version
from shapely.ops import polylabel

OUT = Path(__file__).parent.parent / "bistand_sheet/world/world.jsonl"
CLDR = "49"
PACKAGES = {
    "world-atlas@2.0.2": "IXfV0qwlKXpckz1FhwXVwKRjiIhOnWttOskm5CtxMsjgE/MXAYRHWJqgXOpM8IkcPBoXnyTU5lFHcYa5ChG0LQ==",
    "i18n-iso-countries@7.14.0": (
        "nXHJZYtNrfsi1UQbyRqm3Gou431elgLjKl//CYlnBGt5aTWdRPH1PiS2T/p/n8Q8LnqYqzQJik3Q7mkwvLokeg=="
    ),
}
WIDTH, HEIGHT = 1000, 530
CENTRE, WEST, EAST, NORTH = 10, -112, 176, 74  # in degrees. The frame leaves out empty sea, so that the rest is larger.
NO_NUMBER = {"Somaliland": "SO", "N. Cyprus": "CY", "Kosovo": "XK"}
UNINHABITED = {"AQ", "BV", "GS", "HM", "IO", "TF", "UM"}
CITIES = {
    "Oslo": (10.75, 59.91),
    "Dublin": (-6.26, 53.35),
    "New York": (-74.01, 40.71),
    "Sydney": (151.21, -33.87),
    "Tokyo": (139.69, 35.69),
}
# Norwegian and English, where CLDR's name is long, or fits two countries.
OWN_NAMES = {
    "CD": ("DR Kongo", "DR Congo"),
    "CG": ("Kongo-Brazzaville", "Congo-Brazzaville"),
    "HK": ("Hongkong", "Hong Kong"),
    "MM": ("Myanmar", "Myanmar"),
    "MO": ("Macao", "Macao"),
    "PS": ("Palestina", "Palestine"),
}
TWO_COUNTRIES = {"Kongo", "Congo"}
# As the UN, the World Bank and older atlases write them.
VARIANTS = {
    "BO": ("Bolivia (Plurinational State of)",),
    "BS": ("Bahamas, The",),
    "BY": ("Hviterussland",),
    "CD": ("Den demokratiske republikken Kongo", "Kongo-Kinshasa", "Congo, Dem. Rep.", "DRC", "Zaire"),
    "CG": ("Republikken Kongo", "Congo, Rep."),
    "CI": ("Elfenbenskysten", "Elfenbeinskysten"),
    "CV": ("Cabo Verde",),
    "EG": ("Egypt, Arab Rep.",),
    "GM": ("Gambia, The",),
    "IR": ("Iran (Islamic Republic of)", "Iran, Islamic Rep."),
    "KG": ("Kyrgyz Republic",),
    "KP": ("Democratic People's Republic of Korea", "Korea, Dem. People's Rep."),
    "KR": ("Korea, Rep.",),
    "LA": ("Lao PDR",),
    "MM": ("Burma",),
    "NL": ("Holland",),
    "PS": ("West Bank and Gaza",),
    "SZ": ("Swaziland",),
    "TL": ("Øst-Timor", "East Timor"),
    "VE": ("Venezuela (Bolivarian Republic of)", "Venezuela, RB"),
    "VN": ("Viet Nam",),
    "YE": ("Yemen, Rep.",),
}


def fetch(package: str, *files: str) -> list[Any]:
    """JSON files of an npm package, which must match its pinned hash."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([shutil.which("npm") or "npm", "pack", "--silent", package], cwd=folder, check=True)
        (packed,) = Path(folder).iterdir()
        if base64.b64encode(hashlib.sha512(packed.read_bytes()).digest()).decode() != PACKAGES[package]:
            sys.exit(f"{package} does not match its hash.")
        with tarfile.open(packed) as archive:
            return [json.load(archive.extractfile(f"package/{file}")) for file in files]


def natural_earth(longitude: float, latitude: float) -> tuple[float, float]:
    """The projection of Šavrič and others (2011)."""
    east, north = math.radians(longitude - CENTRE), math.radians(latitude)
    x = east * (0.8707 - 0.131979 * north**2 - 0.013791 * north**4 + 0.003971 * north**10 - 0.001529 * north**12)
    y = north * (1.007226 + 0.015085 * north**2 - 0.044475 * north**6 + 0.028874 * north**8 - 0.005916 * north**10)
    return x, y


def project(longitude: float, latitude: float) -> tuple[float, float]:
    left, right, top = natural_earth(WEST, 0)[0], natural_earth(EAST, 0)[0], natural_earth(0, NORTH)[1]
    x, y = natural_earth(longitude, latitude)
    scale = WIDTH / (right - left)
    return (x - left) * scale, (top - y) * scale


def lands(topology: Any, codes: dict[str, str]) -> dict[str, shapely.Geometry]:
    """Each country of a TopoJSON file as one projected shape."""
    (x_step, y_step), (x_start, y_start) = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = []
    for steps in topology["arcs"]:
        xs, ys = accumulate(x for x, _ in steps), accumulate(y for _, y in steps)
        arcs.append([(x_start + x * x_step, y_start + y * y_step) for x, y in zip(xs, ys, strict=True)])

    def ring(numbers: list[int]) -> list[tuple[float, float]]:
        points = [point for number in numbers for point in (arcs[number] if number >= 0 else arcs[~number][::-1])]
        if any(x < -168.5 for x, _ in points):  # just past the date line
            points = [(x + 360 if x < 0 else x, y) for x, y in points]
        points += points[:1] * 2  # the Vatican has too few corners for a ring
        return [project(*point) for point in points]

    pieces = defaultdict(list)
    for shape in topology["objects"]["countries"]["geometries"]:
        code = codes.get(shape.get("id")) or NO_NUMBER.get(shape["properties"]["name"])
        if code and code not in UNINHABITED:
            for outer, *holes in shape["arcs"] if shape["type"] == "MultiPolygon" else [shape["arcs"]]:
                piece = shapely.make_valid(shapely.Polygon(ring(outer), [ring(hole) for hole in holes]))
                is_guiana = code == "FR" and piece.centroid.y > project(0, 20)[1]
                pieces["GF" if is_guiana else code].append(piece)
    return {code: shapely.union_all(each) for code, each in pieces.items()}


def mark(land: shapely.Geometry) -> list[float]:
    """Well inside the largest piece of land. An island beyond the frame is marked at its edge."""
    largest = max(shapely.get_parts(land), key=lambda piece: piece.area)
    point = polylabel(largest, 0.05) if largest.area > 1 else largest.centroid
    return [round(min(max(point.x, 8), WIDTH - 8), 1), round(min(max(point.y, 8), HEIGHT - 8), 1)]


def outline(land: shapely.Geometry) -> str:
    """An SVG path."""
    path = ""
    for ring in shapely.get_rings(shapely.get_parts(land)):
        points = [(round(x, 1), round(y, 1)) for x, y in ring.coords[:-1]]
        steps = [(round(x - a, 1), round(y - b, 1)) for (a, b), (x, y) in pairwise(points) if (a, b) != (x, y)]
        path += "M{:g} {:g}l".format(*points[0]) + " ".join(f"{x:g} {y:g}" for x, y in steps) + "z"
    return re.sub(r"\b0\.", ".", path).replace(" -", "-")


def silhouette(every_land: list[shapely.Geometry]) -> str:
    """The continents with few corners, for a map as small as a stamp."""
    pieces = shapely.get_parts(shapely.union_all([land.buffer(1) for land in every_land]))
    return outline(shapely.MultiPolygon([piece.simplify(2) for piece in pieces if piece.area > 90]))


def names(code: str, iso_names: str | list[str]) -> list[str]:
    """Norwegian first, English second, and then the variants."""
    in_cldr = [Locale(language).territories[code] for language in ("nb", "en")]
    usual = OWN_NAMES.get(code, in_cldr)
    iso = [iso_names] if isinstance(iso_names, str) else iso_names
    others = [*in_cldr, in_cldr[1].replace(" & ", " and "), *iso, *VARIANTS.get(code, ())]
    return [*usual, *(name for name in dict.fromkeys(others) if name not in {*usual, *TWO_COUNTRIES})]


def main() -> None:
    if get_cldr_version() != CLDR:
        sys.exit("This is another CLDR. Install world/requirements.txt, and try again.")
    coarse_file, fine_file = fetch("world-atlas@2.0.2", "countries-110m.json", "countries-10m.json")
    iso_codes, iso = fetch("i18n-iso-countries@7.14.0", "codes.json", "langs/en.json")
    codes = {number: code for code, _, number, _ in iso_codes}
    coarse = lands(coarse_file, codes)
    every = dict(sorted((lands(fine_file, codes) | coarse).items()))
    shapes = {
        "size": [WIDTH, HEIGHT],
        "cities": {name: [round(each, 1) for each in project(*place)] for name, place in CITIES.items()},
        "marks": {code: mark(land) for code, land in every.items()},
        "silhouette": silhouette(list(coarse.values())),
        "outlines": {code: outline(coarse[code]) for code in every if code in coarse},
    }
    lines = [{code: names(code, iso["countries"][code]) for code in every}, shapes]
    OUT.write_bytes("".join(json.dumps(x, ensure_ascii=False, separators=(",", ":")) + "\n" for x in lines).encode())


if __name__ == "__main__":
    main()
