"""Takes the pictures of the board, in Chromium. Run it from the top: python -m docs.make_board_pictures"""

from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin

from examples.finished_game import begin, play_cards
from tests.browser import LAPTOP, TV, board, chromium, player, rating

IMAGES = Path(__file__).with_name("images")

with TemporaryDirectory() as folder, chromium() as browser:
    game = begin(str(Path(folder, "behovsindeks.xlsx")))
    play_cards(game, until_left=25)
    with board(folder) as program:
        page = browser.new_page(viewport=LAPTOP, locale="nb")

        def take(name: str, path: str, size: dict[str, int] = LAPTOP) -> None:
            page.set_viewport_size(size)
            page.goto(urljoin(program.url, path))
            page.screenshot(path=IMAGES / f"{name}.png", animations="disabled")

        page.goto(program.url)
        rating(page, "Haiti", "Helse").click()
        player(page, "Ronny").click()
        page.locator(".fresh").wait_for()
        page.mouse.move(0, 0)
        take("board", "/")

        play_cards(game, until_left=0)
        game.home("Ronny")
        take("board-tv", "/tv", TV)
        game.repay("Alf")
        for name in ("Alf", "Mektor", "Rikke"):
            game.home(name)
        take("board-result", "/")
