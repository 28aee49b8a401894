from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from gmdash.core.text import verbatim
from gmdash.session.feed import Feed, PlayersFeed
from gmdash.share.markdown import account, escaped
from tests.support.play import SKIRMISH, start

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@settings(max_examples=400)
@given(
    st.lists(
        st.sampled_from([*"\\`*_[]()<>#|~&!-+=.:1a \n", "&amp;", "http://x.y", "    "]), max_size=12
    ).map("".join)
)
def test_users_text_stays_text(text):
    tokens = PARSER.parse("\n".join(escaped(verbatim(text))))
    inline = [child for token in tokens for child in token.children or ()]
    assert {token.type for token in tokens + inline} <= {
        "paragraph_open",
        "paragraph_close",
        "inline",
        "text",
        "softbreak",
    }
    assert "".join(child.content or "\n" for child in inline).split() == text.split()


def test_the_account_goes_round_by_round():
    session = start(SKIRMISH, "note Psst", "hit mara light", *["next"] * 3, "secret next")
    players, gm = ("".join(account(feed(session.journal))) for feed in (PlayersFeed, Feed))
    assert players.startswith("# Skirmish\n\n## Round 1\n\n**Mara to play**\n\n- Mara wounds 2 (light 2)\n")
    assert "## Round 2" in players and "Psst" not in players and "> *(GM)* Psst" in gm
