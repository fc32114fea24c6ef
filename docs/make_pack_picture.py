"""Make images/pack.png from a real pack. Needs pdftoppm, from poppler-utils."""

import subprocess
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageFilter

from bistand_sheet import Game
from bistand_sheet.game.model import Bistand, BistandGame
from bistand_sheet.printing.pack import pack
from bistand_sheet.printing.printout import write_printout
from bistand_sheet.rules.setup import SHORT_GAME

PICTURE = Path(__file__).parent / "images" / "pack.png"
PLAYERS = {"Rikke": "Brasil", "Alf": "Somalia", "Ronny": "Sudan", "Mektor": "India"}
COLUMNS, GAP, PAGE_WIDTH = 4, 24, 380
TABLE, SHADOW = "#DDE3E7", "#8A98A2"


def page(game: Game, part: str, number: int = 1) -> Image.Image:
    pdf = game.path.with_name(f"{part}.pdf")
    write_printout(pack(BistandGame(game.path, Bistand, print).state(), [part]), pdf, print)
    # Small print is sharper when it is drawn large and then reduced.
    size = ["-scale-to-x", str(3 * PAGE_WIDTH), "-scale-to-y", "-1"]
    subprocess.run(["pdftoppm", "-q", "-singlefile", "-f", str(number), *size, pdf, pdf.with_suffix("")], check=True)
    with Image.open(pdf.with_suffix(".ppm")) as image:
        return image.reduce(3)


def play_to_the_end(game: Game) -> None:
    """Each player in turn meets the greatest need."""
    for player in islice(cycle(PLAYERS), 22):
        needs = game.state().ratings
        _, country, category = max((need, name, key) for name in needs for key, need in needs[name].items())
        game.play(country, category, player)
    game.finish()


def lay_out(pages: list[Image.Image]) -> Image.Image:
    width, height = pages[0].size
    across, down = width + GAP, height + GAP
    corners = [(GAP + n % COLUMNS * across, GAP + n // COLUMNS * down) for n in range(len(pages))]
    picture = Image.new("RGB", (GAP + COLUMNS * across, corners[-1][1] + down), TABLE)
    for x, y in corners:
        picture.paste(SHADOW, (x + 2, y + 5, x + width + 2, y + height + 4))
    picture = picture.filter(ImageFilter.GaussianBlur(5))
    for image, corner in zip(pages, corners, strict=True):
        picture.paste(image, corner)
    return picture


def main() -> None:
    with TemporaryDirectory() as folder:
        game = Game.create(Path(folder) / "behovsindeks.xlsx", players=PLAYERS, rules=SHORT_GAME, seed=3)
        for name, city in zip(PLAYERS, ("Oslo", "New York", "Dublin", "Tokyo"), strict=True):
            game.player(name, city=city)
        pages = [page(game, part) for part in ("setup", "index", "quick", "cards", "teacher", "account")]
        pages.append(page(game, "money", 2))
        play_to_the_end(game)
        pages.append(page(game, "result", 2))
    PICTURE.parent.mkdir(exist_ok=True)
    lay_out(pages).quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
