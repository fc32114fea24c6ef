"""Lists of countries that a real board may have."""

from random import Random

from tests.conftest import DEFAULT_COUNTRIES
from tests.internals import chart

AFRICA = """DZ AO BJ BW BF BI CM CV CF TD KM CD CG CI DJ EG GQ ER SZ ET GA GM GH GN GW KE LS LR LY MG MW ML MR MU MA MZ
    NA NE NG RW ST SN SC SL SO ZA SS SD TZ TG TN UG ZM ZW"""
ASIA = "AF BD BT KH CN IN ID IR IQ JO KZ KG LA LB MY MV MN MM NP KP PK PS PH LK SY TJ TH TL TM UZ VN YE"
LATIN_AMERICA = "AR BZ BO BR CL CO CR CU DO EC SV GT GY HT HN JM MX NI PA PY PE SR UY VE"


def drawn(seed, count=22, language="nb"):
    """With no seed, the default list."""
    if seed is None:
        return list(DEFAULT_COUNTRIES)
    codes = Random(seed).sample(f"{AFRICA} {ASIA} {LATIN_AMERICA}".split(), count)
    return sorted(chart.name_of(code, language) for code in codes)


def overlap(one, other):
    """Of two boxes, each as left, top, right and bottom."""
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
