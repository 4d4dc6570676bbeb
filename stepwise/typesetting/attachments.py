"""What a manuscript's figures and passages become in one format."""

from base64 import b64encode
from typing import TYPE_CHECKING, cast
from urllib.parse import quote as quote_url

from stepwise.core.errors import Message
from stepwise.core.language import catalog
from stepwise.typesetting.manuscript import Manuscript, Passage
from stepwise.typesetting.markup import Block, of_kind
from stepwise.typesetting.passages import LATEX_PREAMBLE, convert

if TYPE_CHECKING:
    from stepwise.typesetting.pictures import Picture


class Attachments:
    """`images` collects the files that the document refers to, by name."""

    def __init__(
        self, manuscript: Manuscript, blocks: list[Block], format: str, stem: str | None = None
    ) -> None:
        self._manuscript, self._stem = manuscript, stem
        self._has_figures = any(of_kind("figure", blocks))
        heads = {block.running for block in blocks if block.running}
        self.running = heads.pop() if len(heads) == 1 else ""  # if one holds for every page
        names = [block.text for block in of_kind("passage", blocks)]
        passages = [cast(Passage, manuscript.attachments[name]) for name in names]
        texts, self.images = convert(passages, format)
        self.passages = dict(zip(names, texts, strict=True))

    def picture(self, figure: Block) -> "Picture":
        return cast("Picture", self._manuscript.attachments[figure.text])

    def caption(self, figure: Block) -> str:
        picture = self.picture(figure)
        if picture.number is None:
            return picture.caption
        number, caption = picture.number or figure.number, picture.caption
        return self._worded(
            Message("Figure %(number)s. %(caption)s", number=number, caption=caption)
        )

    def continued(self, title: str) -> str:
        return self._worded(Message("%(title)s (continued)", title=title))

    def _worded(self, message: Message) -> str:
        return message.worded(catalog(self._manuscript.lang).gettext)

    def svg(self, figure: Block) -> str:
        from stepwise.typesetting.pictures import to_svg

        return to_svg(self.picture(figure), self._manuscript.lang)

    def tikz(self, figure: Block) -> str:
        from stepwise.typesetting.pictures import to_tikz

        return to_tikz(self.picture(figure))

    def latex_preamble(self) -> str:
        """Return the lines of preamble that the figures and passages need."""
        needs = []
        if self._has_figures:
            from stepwise.typesetting.pictures import TIKZ_PREAMBLE

            needs.append(TIKZ_PREAMBLE)
        if self.passages:
            needs.append(LATEX_PREAMBLE)
        return "".join(need.strip() + "\n" for need in needs)

    def link(self, figure: Block) -> str:
        """Return the URL of a figure's image: a data URL if no files are being saved."""
        image = self.svg(figure).encode()
        if self._stem is None:
            return "data:image/svg+xml;base64," + b64encode(image).decode()
        name = f"{self._stem}.figure-{figure.number}.svg"
        self.images[name] = image
        return quote_url(name)
