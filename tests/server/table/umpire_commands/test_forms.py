"""The umpire's pages, and the lines that their forms write."""

import re

import pytest
import segno
from attrs import evolve

from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.table.records import Coded
from kriegsspiel_server.table.umpire_commands import catalogue
from kriegsspiel_server.table.umpire_forms.pages import browse
from kriegsspiel_server.umpire.unit_settings import QUALITIES
from kriegsspiel_shared.console import PrivateNote, Scheduled
from kriegsspiel_shared.forms import MENU, Browse, Invite
from kriegsspiel_shared.protocol.codec import pack
from tests.support.battle import Battle, alde, battle, foot, general

ADDRESS = "http://192.168.1.5:8642/"


def page(game, name, holder="umpire", address=ADDRESS):
    running = game.running
    return browse(running.table, running.file, holder, Browse("1", name, address)).page


def small(*more):
    return battle(blue=[foot("div", "3,3"), *more], red=[foot("foe", "29,1")])


def form(game, name, title):
    return next(each for each in page(game, name).forms if each.title == title)


def sample(blank):
    if blank.kind == "number":
        return "7"
    if "Any line" in blank.label:
        return "weather fog"
    if re.search("such as [0-9]", blank.label):
        return "14:00"
    return "hold" if "order" in blank.label else "Berthe"


def filled(form, *typed, everything=False):
    """Its line. `typed` goes in its first blanks, and a sample in any other that needs one."""
    typed, values = list(typed), []
    for blank in form.blanks:
        if blank.kind != "fixed" and typed:
            values.append(typed.pop(0))
        elif blank.kind == "choice" and everything:
            values.append(blank.options[-1][0])
        else:
            skipped = blank.optional and not everything
            values.append(blank.value or ("" if skipped else sample(blank)))
    return form.line(values)


def every_page(game, *more):
    """Of the pages of many units, those of one of each kind."""
    units = {(u.kind, u.leads, u.present, not u.leader): u for u in game.world.units.values()}
    wanted = {f"unit:{unit.id}" for unit in units.values()}
    places = [place.at for place in game.game.setup.theatre.ground.places]
    found, waiting = (
        {},
        [MENU, "again", "ending", "hex:1,1", *(f"hex:{at}" for at in places), *more],
    )
    while waiting:
        name = waiting.pop()
        if name not in found and (name in wanted or not name.startswith("unit:")):
            found[name] = each = page(game, name)
            assert each, name
            waiting += [entry.page for entry in (*each.entries, *each.links) if entry.page]
    return found


def every_line(pages):
    forms = [form for each in pages.values() for form in each.forms]
    return {filled(form, everything=everything) for form in forms for everything in (False, True)}


def with_papers(game):
    clock, table = game.view("umpire").status.clock, game.running.table
    papers = {
        "scheduled": (Scheduled(4, f"{clock[:11]}12:00:00", "weather fog"),),
        "notes": (PrivateNote(2, clock, "Ask Tom"),),
    }
    game.running.table = evolve(table, session=evolve(table.session, **papers))
    return game


def test_the_forms_write_only_lines_of_the_catalogue_and_cover_all_of_it():
    game = alde().play()
    game.write("umpire", "rulings on", "review on", "assistant Anna", "weather fog")
    game.write("umpire", "forge letter from duval to Leclerc: Come")
    game.write("duval", "refer: Marchand: support Leclerc, who is hard pressed")
    game.write("duval", "Marchand: swim the river, risk +1")
    lines = every_line(every_page(with_papers(game)))
    game.write("umpire", "pause", "resolve", "strike 1")
    lines |= every_line(every_page(game))
    assert [line for line in lines if not catalogue.knows(line)] == []
    written = {catalogue.read(line)[0].run for line in lines}
    without = [each for each in catalogue.COMMANDS if each.run not in written]
    # Those that only read have pages instead, and the debrief has its own button.
    assert [each.verb for each in without if not page(game, each.verb)] == ["lead", "notices"]


@pytest.mark.long
def test_at_every_scale_the_forms_start_from_the_present_values_and_are_understood():
    qualities, tried = set(), set()
    for scenario in ("alde", "hundred-days", "street-crossing"):
        game = Battle(read_source(scenario), seed="s")
        pages, persons = every_page(game), any(each.person for each in game.world.units.values())
        assert all(map(catalogue.knows, every_line(pages)))
        names = [*(name for name in pages if name.startswith("unit:")), "hex:1,1"]
        for form in (form for name in names for form in pages[name].forms):
            if (form.title, persons) in tried:
                continue
            line = filled(form)
            tried.add((form.title, persons))
            before, answer = game.view("umpire").picture.units, game.say("umpire", line)
            # Some are refused since they ask for what is so already, or there is no room.
            assert answer.ok or answer.code in ("cannot", "occupied"), (line, answer.text)
            if form.group == "Set":
                qualities.add(line.split()[2])
                assert game.view("umpire").picture.units == before, line
            if answer.ok and not line.startswith("seat "):
                game.write("umpire", "undo")
    assert qualities == set(QUALITIES)


def test_the_lines_for_the_schedule_notes_places_arrivals_and_new_seats():
    game = with_papers(small(general("ney", "5,5"), foot("corps", "5,5", leader="ney")))
    for name, title, typed, line in [
        (MENU, "Weather", ("12:00", "fog"), "at 12:00 weather fog"),
        (MENU, "Weather", ("", "fog"), "weather fog"),
        ("schedule", "Schedule a line", ("12:00", "tell all: Go"), "at 12:00 tell all: Go"),
        (page(game, "schedule").entries[0].page, "Unschedule", (), "unschedule 4"),
        (MENU, "Resolve several", (), "resolve 3"),
        (MENU, "Resolve until contact", (), "resolve until contact"),
        (MENU, "Resolve until a time", ("12:00",), "resolve until 12:00"),
        ("hex:12,8", "Name this place", ("Old Mill",), "name 12,8 Old Mill"),
        ("notes", "Write a note", ("Some words",), "note: Some words"),
        (page(game, "notes").entries[0].page, "Erase the note", (), "erase note 2"),
        (
            "hex:6,9",
            "Add troops",
            ("900", "cavalry", "ney", "Lancers", "14:00"),
            "add 900 cavalry at 6,9 under ney called Lancers arriving 14:00",
        ),
        ("unit:ney", "Make him a seat", (), "seat ney"),
    ]:
        assert filled(form(game, name, title), *typed) == line


async def test_only_umpires_are_given_pages_and_an_assistant_no_umpires_code(club):
    anna = await club.join(annas := await club.issue("assistant Anna"))
    for line in ("admit Ida to truth 0 pulses late", "admit Tom to duval"):
        watcher = await club.join(await club.issue(line))
        for name in (MENU, "seats", "seat:duval", "line:codes", "unit:r1"):
            assert await watcher.browse(name) is None
            assert await club.duval.browse(name) is None

    async def codes(connection, name):
        return set(re.findall(rb"\w{4}-\w{4}-\w{4}", pack(await connection.browse(name))))

    for umpire in (club.umpire, anna):
        listed = re.findall(rb"\w{4}-\w{4}-\w{4}", (await umpire.send("codes")).text.encode())
        assert await codes(umpire, "seats") == set(listed)
    assert await codes(club.umpire, "onlooker:umpire:Anna") == {annas.encode()}
    assert await codes(anna, "onlooker:umpire:Anna") == set()
    assert await anna.browse("onlooker:umpire") is None
    invite = (await club.umpire.browse("seat:duval")).invite
    assert invite.link == str(club.server.invitation("duval")) and "--lan" in invite.caution
    wanted = [list(row) for row in segno.make_qr(invite.link).matrix_iter(border=4)]
    assert [list(map(int, row)) for row in invite.qr] == wanted
    assert invite.code.encode() not in pack(club.umpire.view) + pack(await anna.debrief())


def test_a_page_that_cannot_be_had_is_no_fault():
    game = small()
    for name in ("", "nonsense", "seats:x", "line:resolve", "line:review on", "told:1", "x" * 5000):
        assert page(game, name) is None
    for name in ("unit:nobody", "hex:999,1", "hex:x", "window:9", "windows:x", "line:?!"):
        assert page(game, name).title == "Nothing to show"
    assert page(game, "letter:blue/9").text == "It is no longer on the road."
    assert game.window == 1
    game.running.file.commit([Coded("blue", code := "K7QM-2XPD-9HTA")])
    assert page(game, "seat:blue").invite.link == f"{ADDRESS}#{code}"
    for address in ("", "http://[", "http://" + "x" * 9000):
        assert page(game, "seat:blue", address=address).invite == Invite(code, "")


def test_undo_names_the_change_and_says_when_it_cannot():
    game = small()
    assert page(game, "undo").text == "You have made no change to undo."
    game.write("umpire", "set div strength 3000")
    assert "'set div strength 3000': Div: strength is now 3000." in page(game, "undo").text
    assert filled(form(game, "undo", "Undo")) == "undo 1"
    assert game["div"].strength == 3000
    game.play()
    assert "A pulse has been resolved since" in page(game, "undo").text
    assert page(game, "undo").forms == ()


def test_the_timeline_goes_back_to_the_first_window():
    game = small().play(22)
    latest = page(game, "windows")
    assert [each.page for each in latest.entries[:2]] == ["", "window:22"]
    earlier = page(game, latest.links[0].page)
    assert [each.title for each in earlier.entries][1:] == ["Window 2, 07:20", "Window 1, 07:00"]
    assert filled(form(game, "window:2", "Rewind to window 2"), "same dice") == "rewind 2 same dice"


def test_troops_that_a_held_pulse_has_lost_can_be_brought_back():
    game = small(foot("rest", "5,7", 40000))
    game.write("umpire", "review on", "resolve", "set div strength 0")
    (lost,) = [e for e in page(game, "results").entries if e.group == "Losses and morale"]
    game.write("umpire", filled(form(game, lost.page, "Bring it back")), "publish")
    assert (game["div"].strength, game["div"].present) == (4000, True)


async def test_a_leader_who_is_made_a_seat_has_a_page_and_a_link(club):
    await club.rule(filled((await club.umpire.browse("seats")).forms[0], "aubry"))
    (row,) = [e for e in (await club.umpire.browse("seats")).entries if e.page == "seat:aubry"]
    assert (await club.umpire.browse(row.page)).invite.link == row.invite.link
    assert (await club.join(row.invite.code)).briefing.name == "d'Aubry"


async def test_what_is_scheduled_by_a_form_is_listed_until_its_time(club):
    weather = next(f for f in (await club.umpire.browse(MENU)).forms if f.title == "Weather")
    await club.rule(filled(weather, "07:20", "fog"))
    assert (await club.umpire.browse("schedule")).entries[0].facts == ("weather fog",)
    await club.rule("resolve")
    assert (
        (await club.umpire.browse("schedule")).entries == club.umpire.view.console.scheduled == ()
    )
