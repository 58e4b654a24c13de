"""Short forms whose reading depends on the words beside them."""

import re

# fmt: off
_ALWAYS = {
    "mr": "mister", "mrs": "mrs", "ms": "ms", "prof": "professor", "jr": "junior", "sr": "senior",
    "mt": "mount", "vs": "versus", "etc": "etc", "ave": "avenue", "rd": "road", "blvd": "boulevard",
    "capt": "captain", "sgt": "sergeant", "lt": "lieutenant", "dept": "department", "approx": "approximately",
}
# Before a name, and after one.
_BY_PLACE = {"st": ("saint", "street"), "dr": ("doctor", "drive"), "ft": ("fort", "feet")}
# These are words or names too, so they need their full stop and something after it.
_BEFORE_NUMBERS = {
    "no": "number", "fig": "figure", "vol": "volume", "ch": "chapter", "p": "page", "pp": "pages",
    "jan": "january", "feb": "february", "mar": "march", "apr": "april", "jun": "june", "jul": "july",
    "aug": "august", "sep": "september", "sept": "september", "oct": "october", "nov": "november",
    "dec": "december",
}
_BEFORE_NAMES = {"gen": "general", "col": "colonel", "rev": "reverend", "gov": "governor", "sen": "senator"}
# fmt: on
# A capital on these shows only the start of a sentence.
_OPENERS = "The|A|An|In|On|At|To|From|For|With|And|But|Is|Was|It|He|She|We|They|I|You|My|Our|This|That|Then"
_NAME_NEXT = re.compile(rf" ?(?!(?:{_OPENERS})\b)[A-Z]")
_NAME_LAST = re.compile(rf"(?:\b(?!(?:{_OPENERS})\b)[A-Z][\w']*|[0-9](?:st|nd|rd|th)?) $")
_STARTS_SENTENCE = re.compile(r"(?:^|[.!?] )\W*\S+ $")
_CONTEXT = 40

ABBREVIATION = (
    rf"(?P<short>(?:{'|'.join([*_ALWAYS, *_BY_PLACE])})(?![\w'])\.?"
    rf"|(?:{'|'.join(_BEFORE_NUMBERS)})\.(?= ?[0-9])"
    rf"|(?-i:(?:{'|'.join(map(str.title, _BEFORE_NAMES))})\.(?= [A-Z])))"
)
LETTER = r"(?P<letter>a)(?![\w']|-[^\W\d_]{2})"


def _around(token: re.Match[str]) -> tuple[str, str]:
    text, start, end = token.string, token.start(), token.end()
    return text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]


def expansions(token: re.Match[str]) -> list[str]:
    """The readings of a match of `ABBREVIATION`, the likeliest first. None for the bare cluster "st"."""
    short = token[0].lower().rstrip(".")
    if short not in _BY_PLACE:
        return [(_ALWAYS | _BEFORE_NUMBERS | _BEFORE_NAMES)[short]]
    before, after = _around(token)
    title, place = _BY_PLACE[short]
    name_last, name_next = bool(_NAME_LAST.search(before)), bool(_NAME_NEXT.match(after))
    if token[0] == short and not (name_last or name_next or re.search("[a-z]{4}", before + after)):
        return []
    if name_next:
        # "Visit St. Louis", but "on Main St. Go left".
        is_place = name_last and short != "dr" and not _STARTS_SENTENCE.search(before)
    else:
        is_place = name_last or (short != "dr" and before != "" and not re.match(r" ?[a-z]", after))
    return [place, title] if is_place else [title, place]


def names_the_letter(token: re.Match[str]) -> bool:
    """Whether a match of `LETTER` is the letter A, and not the article."""
    before, after = _around(token)
    letter = "[A-Z]" if token[0] == "A" else "[a-z]"
    return bool(
        not re.match(r" [\"“'(*]?(?:[\w$£€]|$)", after)
        or re.match(r" (?:is|was|and|or|to|as|for|in)(?![\w-])", after, re.IGNORECASE)
        or re.match(rf" {letter}(?![\w']|-[^\W\d_]{{2}})", after)
        or re.search(rf"(?<![\w'])(?![Ii]){letter}[ -]$", before)
        or (token[0] == "A" and re.search(r"[a-z] $", before) and re.match(" [a-z]", after))
    )
