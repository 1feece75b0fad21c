import pytest

from kriegsspiel_shared.protocol.invitations import (
    ALPHABET,
    CODE_LENGTH,
    BadInvitationError,
    read_invitation,
)
from kriegsspiel_shared.text import harmless


def test_a_code_holds_sixty_bits():
    assert len(set(ALPHABET)) ** CODE_LENGTH >= 2**60


@pytest.mark.parametrize(
    "typed",
    [
        "http://127.0.0.1:8642/#K7QM-2XPD-9HT1",
        " <http://127.0.0.1:8642#k7qm2xpd9ht1> ",
        "127.0.0.1 k7qm 2xpd 9htl",
        "127.0.0.1:8642 K7QM–2XPD–9HTI",
    ],
)
def test_an_invitation_is_forgiving(typed):
    assert str(read_invitation(typed)) == "http://127.0.0.1:8642/#K7QM-2XPD-9HT1"


def test_a_link_keeps_its_scheme_and_path():
    invitation = read_invitation("https://localhost/war/#K7QM-2XPD-9HTA")
    assert invitation.socket_url == "wss://localhost/war/"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("K7QM-2XPD-9HTA", "both an address and a code"),
        ("http://127.0.0.1:8642/", "both an address and a code"),
        ("127.0.0.1 K7QM", "twelve letters and digits"),
        ("127.0.0.1:port K7QM-2XPD-9HTA", "Cannot read the address"),
        ("ftp://127.0.0.1/#K7QM-2XPD-9HTA", "should be HOST"),
    ],
)
def test_a_bad_invitation_says_what_is_wrong(typed, cause):
    with pytest.raises(BadInvitationError, match=cause):
        read_invitation(typed)


def test_harmless_text_keeps_words_and_lines_and_loses_what_a_terminal_obeys():
    assert harmless("Grüße\r\n🐎\x1b[2J\x9b\r\u202e\x00") == "Grüße\n🐎�[2J����"
