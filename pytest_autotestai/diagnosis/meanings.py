"""Tells controls apart by what they do, so that a repair never takes Delete for Save."""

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
_NEGATIONS = {"not", "no", "don", "never", "nicht", "nein", "kein", "non", "pas"}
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


def _is_reversed(old: set[str], new: set[str]) -> bool:
    """Lock and Unlock, Enable and Disable."""
    gone, come = old - new, new - old
    return any(_REVERSING.sub("", one) == _REVERSING.sub("", other) for one in gone for other in come)


def _has_other_object(old: set[str], new: set[str]) -> bool:
    """The same verb on something else: "Delete comment" and "Delete account"."""
    return bool(_meanings(old & new) & _HARMFUL and old - new and new - old)


def _words(text: str) -> set[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold()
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
