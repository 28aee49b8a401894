"""A session's recap as a page of Markdown."""

from collections.abc import Iterable, Iterator

from gmdash.core.text.language import Language
from gmdash.core.text.message import _
from gmdash.export.markdown import one_line
from gmdash.present.recap import Section


def page(sections: Iterable[Section], language: Language, *, players: bool) -> Iterator[str]:
    heading = _("Last time") if players else _("Last time, with the GM's secrets")
    yield f"# {language.plain(heading)}\n"
    for section in sections:
        blocks = [f"## {one_line(section.title)}"]
        if section.quotation.strip():
            blocks.append(f"> {one_line(section.quotation)}")
        blocks += map(one_line, section.paragraphs)
        if section.items:
            blocks.append("\n".join(f"- {one_line(item)}" for item in section.items))
        yield "".join(f"\n{block}\n" for block in blocks)
