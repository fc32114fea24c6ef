"""A house rule of either game: what it may be set to, and where its default comes from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from bistand_sheet.limits import MAX_AMOUNT
from bistand_sheet.text.errors import Refused
from bistand_sheet.text.matching import match, number
from bistand_sheet.text.messages import NORWEGIAN, bilingual, joined, one_of, tr


@dataclass(frozen=True)
class Setting:
    default: int | str
    source: Literal["rulebook", "ruling", "guess"]
    label: str  # on a page
    title: str  # its Norwegian name: one word
    norwegian: str  # what it means
    lowest: int = 0
    highest: int = MAX_AMOUNT
    choices: Mapping[str, str] = field(default_factory=dict)  # the Norwegian word for each of two English ones
    labels: Mapping[str, str] = field(default_factory=dict)  # each choice on a page

    def allows(self, value: int | str | None) -> bool:
        if self.choices:
            return value in self.choices
        return isinstance(value, int) and self.lowest <= value <= self.highest

    def is_guess(self, value: object) -> bool:
        """Whether the rule still has the number that we made up."""
        return self.source == "guess" and value == self.default

    @property
    def wanted(self) -> str:
        if self.choices:
            return one_of(map(bilingual, self.choices, self.choices.values()))
        return tr("a whole number from {lowest:,} to {highest:,}", lowest=self.lowest, highest=self.highest)


Settings = Mapping[str, Setting]


def rule_word(key: str, setting: Setting) -> str:
    """A house rule as it is typed."""
    return bilingual(key, setting.title.lower())


def choice_word(value: int | str, setting: Setting) -> str:
    return bilingual(str(value), setting.choices.get(str(value), str(value)))


def assignment(key: str, setting: Setting, value: str = "N") -> str:
    """A house rule as a suggested command sets it: `top=N`."""
    return joined((rule_word(key, setting), choice_word(value, setting)), "=")


def understand_rules(typed: Mapping[str, int | str], settings: Settings) -> dict[str, int | str]:
    """The keys and values that these stand for, in English or in Norwegian."""
    values: dict[str, int | str] = {}
    for word, text in typed.items():
        key = _in_either_language(
            word.replace("-", "_"),
            {key: rule_word(key, each) for key, each in settings.items()},
            tr("There is no house rule '{text}'.", text=word),
        )
        setting = settings[key]
        impossible = tr("{rule} cannot be '{value}'.", rule=rule_word(key, setting), value=text)
        choices = {choice: choice_word(choice, setting) for choice in setting.choices}
        values[key] = _in_either_language(str(text), choices, impossible) if choices else number(text)
        if not setting.allows(values[key]):
            raise Refused(impossible, tr("Choose {names}.", names=setting.wanted))
    return values


def _in_either_language(text: str, words: Mapping[str, str], unknown: str) -> str:
    norwegian = {key: [NORWEGIAN(word)] for key, word in words.items()}
    return match(text, words, unknown, also=norwegian, shown=words)
