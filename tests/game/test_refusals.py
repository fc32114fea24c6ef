import pytest

from bistand_sheet import Refused

pytestmark = pytest.mark.unwritten


@pytest.mark.parametrize("amount", [500, 1000, 2000])
def test_no_loan_is_suggested_where_the_two_limits_leave_no_room(game, amount):
    game.loan("Trine", 19_000)
    with pytest.raises(Refused, match=r"Trine cannot borrow more.*20 000.*at least 2 000"):
        game.loan("Trine", amount)


def test_a_limit_is_called_our_guess_only_until_the_table_has_set_its_own(game):
    for is_guess in (True, False):
        with pytest.raises(Refused) as refusal:
            game.loan("Trine", 50_000)
        assert ("our guess" in str(refusal.value)) == is_guess
        game.set_rules({"loan_ceiling": 10_000})
