"""Guesses the language of a screen, for apps that follow the browser's. The app has the last word."""

from __future__ import annotations

import re
from weakref import WeakKeyDictionary

from playwright.sync_api import CDPSession, Error, Page

MAX_LOCALES = 3  # each costs a page load
_HINTS = {
    "de-DE": r"[äöüß]|\b(und|der|die|das|mit|für|ihre?|nicht|anmelden|suchen?|passwort)\b|\wung\b|sch",
    "fr-FR": r"[éèêàçù]|\b(et|les?|des|du|vous|votre|pour|connexion|rechercher|passe)\b",
    "es-ES": r"[ñáíóú¿¡]|\b(el|los|las|del|para|con|buscar|iniciar|usuario|guardar)\b",
    "pt-BR": r"[ãõç]|\b(do|da|para|com|senha|entrar|salvar)\b",
    "it-IT": r"\b(il|di|per|gli|della|accedi|cerca|salva|utente)\b|zione\b",
    "nl-NL": r"\b(het|een|van|voor|zoeken|inloggen|wachtwoord|opslaan)\b|ij",
    "pl-PL": r"[ąćęłńśźż]|\b(się|nie|zaloguj|szukaj)\b",
    "sv-SE": r"å|\b(och|att|för|logga|sök)\b",
    "tr-TR": r"[ğış]|\b(ve|için|giriş)\b",
    "ru-RU": r"[а-я]+",
    "ja-JP": r"[ぁ-ヿ]",
    "zh-CN": r"[一-鿿]+",
    "ko-KR": r"[가-힣]+",
}
# An override lasts as long as the session that set it.
_sessions: WeakKeyDictionary[Page, CDPSession] = WeakKeyDictionary()


def likely_locales(text: str) -> list[str]:
    counts = {locale: len(re.findall(hint, text.lower())) for locale, hint in _HINTS.items()}
    return sorted((locale for locale in counts if counts[locale]), key=lambda locale: -counts[locale])[
        :MAX_LOCALES
    ]


def speak(page: Page, locale: str | None) -> None:
    """Give an open page another language, or its own again. Only Chromium can change what scripts see."""
    page.set_extra_http_headers({"Accept-Language": locale} if locale else {})
    try:
        session = _sessions.get(page) or _sessions.setdefault(page, page.context.new_cdp_session(page))
    except Error:
        return
    agent = page.evaluate("navigator.userAgent") if locale else ""
    session.send("Emulation.setUserAgentOverride", {"userAgent": agent, "acceptLanguage": locale or ""})
    try:
        session.send("Emulation.setLocaleOverride", {})
        session.send("Emulation.setLocaleOverride", {"locale": locale} if locale else {})
    except Error:  # the context was given a locale of its own, which then formats dates and numbers
        return
