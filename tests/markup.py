"""Typeset bare markup."""

from stepwise import typesetting


def typeset(markup, format, *, fragment=False, **settings):
    manuscript = typesetting.Manuscript(markup, **settings)
    return typesetting.typeset(manuscript, format, fragment=fragment)
