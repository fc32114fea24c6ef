"""Asking the banker, until the answer makes sense. Ctrl-C and Ctrl-D stop the command."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

from bistand_sheet.cli.output import harmless, say, wrapped
from bistand_sheet.cli.session import Session
from bistand_sheet.text import matching
from bistand_sheet.text.errors import Declined, NotUnderstood, Refused, WhichGame
from bistand_sheet.text.messages import Voice, bilingual, joined, one_of, tr

T = TypeVar("T")
ROOM_TO_ANSWER = 12  # letters


def ask(session: Session, question: str, understand: Callable[[str], T], read: Callable[[str], str] = input) -> T:
    with suppress(ImportError):  # the console of Windows has the arrow keys without it
        import readline  # noqa: F401
    *above, last = wrapped(harmless(session.voice(question)), margin=ROOM_TO_ANSWER)
    while True:
        for line in above:
            say(line)
        try:
            return understand(read(f"{last} ").strip())
        except (NotUnderstood, Refused) as error:
            say(Voice(session.language, command=None)(error.message))  # no command can be typed here
        except (KeyboardInterrupt, EOFError):
            say("")  # the cursor is still beside the question
            raise


def choose(session: Session, question: str, answers: Mapping[str, Sequence[str]], default: str | None = None) -> str:
    """One of the English `answers`, each of which has its Norwegian words. A start will do."""
    shown = {english: bilingual(english, norwegian[0]) for english, norwegian in answers.items()}

    def understand(text: str) -> str:
        if default and not text:
            return default
        found = matching.candidates(text, answers, also=answers)
        if len(found) != 1:
            raise NotUnderstood(tr("Answer {answers}.", answers=one_of(shown.values())))
        return found[0]

    return ask(session, question, understand)


def confirm(session: Session, question: str, default: bool) -> bool:
    question = joined((question, tr("[Y/n]") if default else tr("[y/N]")))
    return choose(session, question, {"yes": ["ja"], "no": ["nei"]}, "yes" if default else "no") == "yes"


def ask_which_game(session: Session, question: WhichGame) -> None:
    session.say(question.message.cause, bold=True)
    session.say(tr("Yes puts them back. No takes the file as it is, and keeps the old game among the backups."))
    try:
        answer = choose(session, tr("Do these moves belong in this game? [y/n]"), {"yes": ["ja"], "no": ["nei"]})
    except (KeyboardInterrupt, EOFError):
        raise Declined from None
    session.either_game().answer(put_back=answer == "yes", expect=question.revision)
