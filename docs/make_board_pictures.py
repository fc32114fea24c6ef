"""Takes the pictures of the board, in Chromium. Run it from the top: python -m docs.make_board_pictures"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin

from playwright.sync_api import Page

from bistand_sheet.fbi import moves
from bistand_sheet.fbi.model import Fbi
from bistand_sheet.storage.open_game import OpenGame
from examples.finished_game import begin, play_cards
from tests.browser import LAPTOP, TV, board, chromium, player, rating, tab

IMAGES = Path(__file__).with_name("images")


@contextmanager
def picture(name: str, folder: str, size: dict[str, int] = LAPTOP, *group: str) -> Iterator[Page]:
    """The board, as it looks when the block ends."""
    with board(folder, 0, *group) as program, chromium() as browser:
        page = browser.new_page(viewport=size, locale="nb")
        page.goto(program.url)
        yield page
        page.mouse.move(0, 0)
        page.screenshot(path=IMAGES / f"{name}.png", animations="disabled")


with TemporaryDirectory() as folder:
    game = begin(str(Path(folder, "behovsindeks.xlsx")))
    play_cards(game, until_left=25)
    with picture("board", folder) as page:
        rating(page, "Haiti", "Helse").click()
        player(page, "Ronny").click()
        page.locator(".fresh").wait_for()

    with picture("board-map", folder) as page:
        tab(page, "Kart")
        page.locator("#layer-helse").click()
        page.locator("#layer-helse[aria-current]").wait_for()

    play_cards(game, until_left=0)
    game.home("Ronny")
    with picture("board-tv", folder, TV) as page:
        page.goto(urljoin(page.url, "/tv"))

    game.repay("Alf")
    for name in ("Alf", "Mektor", "Rikke"):
        game.home(name)
    with picture("board-result", folder) as page:
        page.locator(".podium").wait_for()

    fbi = OpenGame(Path(folder, "fbi.xlsx"), Fbi, print)
    fbi.start(moves.new_game(["Alf", "Rikke", "Ronny", "Trine"], {}))
    fbi.apply(partial(moves.set_rank, slot=2, name="Senior Agent", step=6, note="trekk tre kort"))
    fbi.apply(partial(moves.set_rank, slot=3, name="Sjef", step=13, note=""))
    for agent, points in (("Alf", "9"), ("Rikke", "14"), ("Ronny", "2"), ("Trine", "4")):
        fbi.apply(partial(moves.solve, agent=agent, points=points))
    with picture("fbi-board", folder, LAPTOP, "fbi") as page:
        page.get_by_role("radio", name="Trine").click()
        page.get_by_role("button", name="3", exact=True).click()
        page.locator(".fresh").wait_for()
