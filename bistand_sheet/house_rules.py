"""A house rule of either game: what it may be set to, and where its default comes from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from bistand_sheet.limits import MAX_AMOUNT
from bistand_sheet.messages import bilingual, one_of, tr

SOURCES = {"rulebook": "fra reglene", "ruling": "vår tolkning", "guess": "vår gjetning"}


@dataclass(frozen=True)
class Setting:
    default: int | str
    source: Literal["rulebook", "ruling", "guess"]
    title: str  # its Norwegian name: one word
    norwegian: str  # what it means
    lowest: int = 0
    highest: int = MAX_AMOUNT
    choices: tuple[str, str] | tuple[()] = ()
    norwegian_choices: tuple[str, str] | tuple[()] = ()  # in the same order

    def allows(self, value: int | str | None) -> bool:
        if self.choices:
            return value in self.choices
        return isinstance(value, int) and self.lowest <= value <= self.highest

    def in_norwegian(self, choice: str) -> str:
        return self.norwegian_choices[self.choices.index(choice)]

    @property
    def wanted(self) -> str:
        if self.choices:
            return one_of(map(bilingual, self.choices, self.norwegian_choices))
        return tr("a whole number from {lowest:,} to {highest:,}", lowest=self.lowest, highest=self.highest)


Settings = Mapping[str, Setting]


def rule_word(key: str, setting: Setting) -> str:
    """A house rule as it is typed."""
    return bilingual(key, setting.title.lower())


def choice_word(value: int | str, setting: Setting) -> str:
    word = str(value)
    return bilingual(word, setting.in_norwegian(word) if word in setting.choices else word)
