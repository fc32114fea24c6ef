"""A house rule of either game: what it may be set to, and where its default comes from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from bistand_sheet.limits import MAX_AMOUNT

SOURCES = {"rulebook": "fra reglene", "ruling": "vår tolkning", "guess": "vår gjetning"}


@dataclass(frozen=True)
class Setting:
    default: int | str
    source: Literal["rulebook", "ruling", "guess"]
    norwegian: str
    lowest: int = 0
    highest: int = MAX_AMOUNT
    choices: tuple[str, str] | tuple[()] = ()

    def allows(self, value: int | str | None) -> bool:
        if self.choices:
            return value in self.choices
        return isinstance(value, int) and self.lowest <= value <= self.highest

    @property
    def wanted(self) -> str:
        return " or ".join(self.choices) or f"a whole number from {self.lowest} to {self.highest}"


Settings = Mapping[str, Setting]
