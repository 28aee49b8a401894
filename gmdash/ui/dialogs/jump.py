"""Finding a combatant by a few letters, or by its number."""

from collections.abc import Callable

from gmdash.core.text import names
from gmdash.core.text.message import Span, _
from gmdash.core.text.vocabulary import fold
from gmdash.terminal.bars import bar
from gmdash.terminal.editor import Editor
from gmdash.terminal.lines import Frame, blank
from gmdash.ui.dialogs.dialog import CommandDialog, Host

DIGITS = frozenset("0123456789")
STEPS = {"tab": 1, "down": 1, "right": 1, "shift+tab": -1, "up": -1, "left": -1}
MAX_SHOWN = 30


class Jump(CommandDialog):
    def __init__(
        self, host: Host, typed: str, select: Callable[[str], None], pass_on: Callable[[str], None]
    ) -> None:
        super().__init__(host)
        self._select, self._pass_on = select, pass_on
        self._editor, self._index = Editor(typed), 0
        view = host.session.encounter
        everyone = [*view.order, *(vehicle.name for vehicle in view.vehicles())]
        self._names = sorted(everyone, key=lambda name: not view.sheets[name].active)

    @property
    def typing(self) -> bool:
        return bool(self._editor.text)

    def _matching(self, typed: str) -> list[str]:
        if not typed.strip():
            return self._names
        return sorted(names.abbreviated(typed, self._names), key=lambda name: fold(name) != fold(typed))

    def _is_a_hotkey(self, key: str) -> bool:
        """A number ends a name, so once it has found just one, a key that spells no other needs no Enter."""
        typed = self._editor.text
        if typed[-1:] not in DIGITS or len(key) > 1 or key in DIGITS:
            return False
        matches = self._matching(typed)
        if len(matches) != 1 or matches[0][-1] not in DIGITS:
            return False
        return not key.isalpha() or not self._matching(typed + key)

    def _choose(self, name: str) -> None:
        self._host.close_dialog()
        self._select(name)

    def press(self, key: str) -> None:
        matches = self._matching(self._editor.text)
        if key == "enter" and matches:
            self._choose(matches[self._index])
        elif key in STEPS and matches:
            self._index = (self._index + STEPS[key]) % len(matches)
        elif key == "backspace" and not self._editor.text:
            self._host.close_dialog()
        elif self._is_a_hotkey(key):
            self._choose(matches[0])
            self._pass_on(key)
        else:
            self._editor.press(key)
            self._index = 0

    def paste(self, text: str) -> None:
        self._editor.paste(text)
        self._index = 0

    def act(self, action: str) -> None:
        if action.startswith("found:"):
            self._choose(action.removeprefix("found:"))

    def draw(self, width: int, height: int) -> Frame:
        language, matches = self._language, self._matching(self._editor.text)
        line = [*language.line(_("Find"), "key"), blank(1), *self._editor.draw(width // 2), blank(1)]
        if self._editor.problem or not matches:
            return [
                bar([*line, *language.line(self._editor.problem or _("nothing matches"), "warn")], [], width)
            ]
        first = max(0, self._index - 1)
        for index, name in enumerate(matches[first : first + MAX_SHOWN], first):
            line.append(Span(f" {name} ", "chosen" if index == self._index else "dim", f"found:{name}"))
        return [bar(line, [], width)]
