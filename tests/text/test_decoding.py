import pytest

from bistand_sheet.text.decoding import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("line", ["som ernæring åse", "lån Bjørn 5000\r\n", "å", "Ærø\n", "Côte d’Ivoire", "score", ""])
def test_one_short_line_is_enough(line, encoding):
    assert decode(line.encode(encoding)) == line


def test_a_picture_is_no_text():
    assert decode(b"\x89PNG\r\n\x1a\n" + bytes(range(256))) is None
