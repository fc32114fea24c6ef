"""The board explains the rulebook's hard words to a child."""

from tests.board.window import CARD, Window


def test_the_index_explains_its_words_until_the_first_card(game):
    window = Window(language="nb")
    assert "Vanskelige ord Ernæring er mat. Infrastruktur er veier" in window.get("/index").words
    window.do("play", CARD)
    assert "Vanskelige ord" not in window.get("/index").words


def test_the_set_up_page_explains_them_all(game):
    explained = Window(language="nb").get("/setup").words.partition("Vanskelige ord")[2]
    for word in ("Ernæring", "Infrastruktur", "Norad", "I-land", "U-land", "Satsingsområdet"):
        assert word in explained


def test_one_certificate_is_singular(game):
    window = Window(language="nb")
    window.do("award", player="Trine", how="up", value=1)
    window.do("undo", entry=1)
    assert "Trine får 1 sertifikat Linje" in window.do("redo", entry=1).answer
