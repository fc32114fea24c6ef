import pytest

from bistand_sheet import Refused


@pytest.mark.parametrize("amount", [500, 1000, 2000])
def test_no_loan_is_suggested_where_the_two_limits_leave_no_room(game, amount):
    game.loan("Trine", 19_000)
    with pytest.raises(Refused, match=r"Trine cannot borrow more.*20 000.*at least 2 000"):
        game.loan("Trine", amount)
