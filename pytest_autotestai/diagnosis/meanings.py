"""Vetoes proposals by their words, so that none takes Delete for Save. No verdict rests on these lists."""

from __future__ import annotations

import re

# English, German, French, Spanish, and what icons and classes are called. Each entry begins a word.
_STEMS = {
    "delete": "delet remov destroy eras trash purg discard drop clear wipe lösch entfern verwerf supprim "
    "effac elimin borr quitar",
    "cancel": "cancel abort back close dismiss reset undo reject declin deny abbrech zurück schließ ablehn "
    "annul retour ferm refus volver cerrar rechaz",
    "sign out": "logout signout abmeld ausloggen déconn",
    "sign in": "login signin anmeld einloggen connexion connecter iniciar acceder",
    "register": "register signup registr inscri",
    "deactivate": "disabl deactivat block ban suspend archiv unpublish unsubscrib revok deaktiv "
    "désactiv desactiv",
    "keep": "save submit add creat new confirm apply send updat done ok yes accept commit store speicher "
    "erstell hinzufüg anleg bestätig senden absend enregistr ajout cré valid envoy guard añad crear "
    "enviar plus",
    "edit": "edit chang modif renam bearbeit änder pencil",
    "search": "search find filter such finden recherch cherch busc",
    "preview": "preview vorschau aperçu",
    "copy": "copy duplicat clon fork kopier copi",
    "pay": "pay buy purchas checkout bezahl kauf pagar compr achet",
    "next": "next forward nächst suivant siguiente",
    "previous": "prev previous vorherig précédent anterior",
    "import": "import upload",
    "export": "export download",
}
_WHOLE_WORDS = {"ok", "ban", "back", "drop", "new", "prev", "pay", "store", "block", "add", "such", "plus"}
_HARMFUL = {"delete", "cancel", "sign out", "deactivate", "pay"}
_ALIKE = (
    {"keep", "sign in"},
    {"keep", "search"},
    {"keep", "next"},
    {"keep", "register"},
    {"sign in", "next"},
)
_REVERSING = re.compile(r"^(un|dis|de|dé|des|en|re|ent)(?=\w{4})")
_NEGATIONS = {
    *("not", "no", "never", "cannot", "nothing", "none", "without", "nicht", "nein", "kein", "keine", "nie"),
    *("non", "pas", "jamais", "aucun", "aucune", "nunca", "ningún"),
}
_BAD_NEWS = re.compile(
    r"(fail|error|erreur|unable|invalid|incomplete|incorrect|impossible|imposible|wrong|sorry|problem|refus"
    r"|denied|lost|missing|expired|fehl|ungültig|échec|échou|fall[oóia])"
)
_ORDERING = re.compile(r"\b(place|submit|complete|confirm|finish)( (your|my|the))? order\b")
_EVERYTHING = {"all", "every", "everything", "alle", "alles", "tout", "tous", "todo", "todos"}


def means_something_else(old: str, new: str) -> bool:
    """Both are a control's words: its name, or else its markup."""
    old_words, new_words = _words(old), _words(new)
    was, now = _meanings(old_words), _meanings(new_words)
    if (now - was) & _HARMFUL or bool(old_words & _NEGATIONS) != bool(new_words & _NEGATIONS):
        return True
    if _is_reversed(old_words, new_words) or (was & _HARMFUL and _has_other_object(old_words, new_words)):
        return True
    if was & _HARMFUL and new_words & _EVERYTHING and not old_words & _EVERYTHING:
        return True
    return bool(was and now and not was & now) and not any(was & pair and now & pair for pair in _ALIKE)


def may_be_bad_news(old: str, new: str) -> bool:
    """Both are a message. In any language, a word that is slipped in may turn it round."""
    old_words, new_words = old.casefold().split(), new.casefold().split()
    is_qualified = _is_within(old_words, new_words) and new_words[: len(old_words)] != old_words
    is_bad = any(_BAD_NEWS.match(word) for word in _words(new) - _words(old))
    return is_qualified or is_bad or means_something_else(old, new)


def has_gained_a_word(old: str, new: str) -> bool:
    old_words, new_words = (re.findall(r"\w+", text.casefold()) for text in (old, new))
    return bool(old_words) and len(new_words) == len(old_words) + 1 and _is_within(old_words, new_words)


def _is_within(few: list[str], many: list[str]) -> bool:
    rest = iter(many)
    return all(word in rest for word in few)


def _is_reversed(old: set[str], new: set[str]) -> bool:
    """Lock and Unlock, Enable and Disable."""
    gone, come = old - new, new - old
    return any(_REVERSING.sub("", one) == _REVERSING.sub("", other) for one in gone for other in come)


def _has_other_object(old: set[str], new: set[str]) -> bool:
    """The same verb on something else: "Delete comment" and "Delete account"."""
    return bool(_meanings(old & new) & _HARMFUL and old - new and new - old)


def _words(text: str) -> set[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold()
    spaced = _ORDERING.sub("submit purchase", re.sub(r"n['’]t\b", " not", spaced))
    joined = re.sub(r"\b(log|sign)[ _-](in|on|out|off|up)\b", r"\1\2", spaced)
    return set(re.findall(r"[^\W\d_]+", joined.replace("logon", "login").replace("logoff", "logout")))


def _meanings(words: set[str]) -> set[str]:
    def begins(word: str, stem: str) -> bool:
        return word == stem if stem in _WHOLE_WORDS else word.startswith(stem.casefold())

    return {
        meaning
        for meaning, stems in _STEMS.items()
        if any(begins(word, stem) for word in words for stem in stems.split())
    }
