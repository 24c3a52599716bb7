"""A secret is found in any mix of encodings, and as OCR reads it. Other text stays."""

import html
import json
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_autotestai.rehearsal.judge.differences import LONGEST_QUOTE, quoted
from pytest_autotestai.secrecy.misreadings import blanked_as_read, variable_in
from pytest_autotestai.secrecy.spellings import blanked

SECRET = 'Zq7!kX@v9 ü&"/Tr'
ENCODERS = (
    str,
    quote,
    lambda text: quote_plus(text, safe=""),
    html.escape,
    lambda text: json.dumps(text)[1:-1],
    lambda text: json.dumps(text, ensure_ascii=False)[1:-1].replace("/", "\\/"),
    lambda text: ascii(text)[1:-1],
)
CHARACTER_ENCODERS = (
    *ENCODERS,
    lambda char: "".join(f"%{byte:02x}" for byte in char.encode()),
    lambda char: f"&#{ord(char)};",
    lambda char: f"&#x{ord(char):X};",
)
secrets = st.text("aZ7 %&+\\\"'<>/#?;=.*(ü€🎉", min_size=1, max_size=8).map(lambda text: f"K{text}9")


@settings(max_examples=20, derandomize=True, database=None, deadline=None)
@given(secrets, st.randoms(use_true_random=False))
def test_each_character_may_be_encoded_in_its_own_way_and_again(secret, random):
    for _ in range(25):
        spelt = "".join(random.choice(ENCODERS)(random.choice(CHARACTER_ENCODERS)(char)) for char in secret)
        assert blanked(f"GET /in/{spelt} and {spelt}: 500", [secret]) == "GET /in/*** and ***: 500"
    other = secret.replace("K", "M")
    assert blanked(quote(other), [secret]) == quote(other)


@pytest.mark.parametrize(
    ("secret", "spelt"),
    [
        (SECRET, "Zq7!kX@v9%20%C3%BC&%22/Tr"),
        (SECRET, "Zq7!kX@v9 \n &uuml;&amp;amp;&quot;/Tr"),
        (SECRET, quote(quote(quote(SECRET)))),
        (SECRET, SECRET.upper()),
        (SECRET, SECRET.encode().decode("latin-1")),
        (SECRET, SECRET.replace("ü", "u\u0308")),
        ("it's-2\\long", "it''s-2/long"),
        ("Kettle-42#rest", "Kettle-42"),  # all of it that a path keeps
    ],
)
def test_as_browsers_and_servers_spell_it(secret, spelt):
    assert blanked(f"<{spelt}>", [secret]) == "<***>"


def test_secrets_that_overlap_leave_nothing_of_either():
    assert blanked("one abc123xyz two", ["abc1", "abc123", "23xyz", " "]) == "one *** two"


@pytest.mark.parametrize(
    ("secret", "read", "public"),
    [
        ("Kettle-Orange42", "Wrong: “KettIe-0range 4Z”.", "Wrong: “***”."),
        ("Kettle-Orange42", "it shows Kettle-Or", "it shows ***"),
        ("Kettle-Orange42", "cut at Kett…", "cut at ***"),
        ("Kettle-Orange42", "Kettle was added", "Kettle was added"),
        (SECRET, "only Zq7!kX@v9 differs", "only *** differs"),
        ("Password1", "Password: Passwordl1", "Password: ***"),
        ("admin", "Site administration, by admin", "Site administration, by ***"),
    ],
)
def test_as_it_is_read_from_pixels(secret, read, public):
    assert blanked_as_read(read, [secret]) == public


def test_a_quotation_may_be_cut_anywhere_in_it():
    secret = "QZ7-XJ9 KW4!VY8"
    for gap in range(LONGEST_QUOTE):
        text = f"{'.' * 80}a={secret}{'.' * gap}here{'.' * gap}b={secret}{'.' * 80}"
        public = blanked_as_read(quoted(text, "here"), [secret])
        assert not any(secret[at : at + 4] in public for at in range(len(secret) - 3)), public


def test_which_secret_a_typed_text_is():
    known = {"A": "admin", "B": "Kettle-Orange42", "C": "Kettle-Orange43"}
    typed = ("admin", "admin@shop.test", "Kettle-0range43", "It is Kettle-Orange42", "Kettle", "")
    assert [variable_in(text, known) for text in typed] == ["A", None, "C", "B", None, None]
