"""Clicks whose target is not simply the control under the pointer."""

from dataclasses import replace

from pytest_autotestai.geometry import Box, Point
from pytest_autotestai.reading.model import Typed
from tests.studio import SIZE

OPENS_A_ROW = """<script>onclick = ({target}) =>
  out.innerText = `Details about ${target.closest('li').dataset.name}`</script>"""


def test_a_row_that_opens_is_not_named_by_the_link_in_it(studio):
    studio.site.pages["/case"] = "<h1>Another page altogether</h1>"
    film = studio.film("""<h1>Test cases</h1>
        <div id=row style="cursor: pointer; padding: 12px" onclick="steps.hidden = false">
        <a href=/case>Change the address</a> <span style="float: right">Confirmed</span><i hidden>Edit</i></div>
        <p id=steps hidden>Open the basket and pay""")
    film.do("click", "#row", has_pointer=True, point=film.centre_of("#row"))
    assert studio.rehearse()[0] == "click {text: Confirmed}"
    assert "/case" not in studio.site.requests


def test_a_click_on_the_bare_part_of_a_row_goes_to_its_name(studio):
    rows = "".join(
        f"""<li data-name={name} style="padding: 10px"><div>{name}</div>
        <div id={name} style="height: 60px"><div style="height: 9px; background: gray"></div></div><div>Paused</div>"""
        for name in ("Harbour", "Meadow")
    )
    film = studio.film(f"<h1>Transfers</h1><ul>{rows}</ul><p id=out></p>{OPENS_A_ROW}")
    film.do("click", "#Meadow", has_pointer=True, point=film.centre_of("#Meadow"))
    assert studio.rehearse()[0] == "click {text: Meadow}"


def test_a_tooltip_names_no_neighbour(studio):
    rows = "".join(
        f"""<div class=card><b>{name}</b><span class=switch style="margin-left: 300px">
        <input id={name} type=checkbox onchange="out.innerText = 'Started {name}'">
        <span role=tooltip>Unpause {name}</span></span></div>"""
        for name in ("stock", "returns", "prices")
    )
    style = (
        "[role=tooltip] {display: none; position: absolute} .switch:hover [role=tooltip] {display: inline}"
    )
    film = studio.film(f"<style>{style}</style><h1>Jobs</h1>{rows}<p id=out>")
    film.do("check", "#stock", has_pointer=True)
    assert "Unpause" not in studio.rehearse()[0]
    assert studio.passes()


def test_a_pointer_that_the_edge_cuts_off_is_on_the_button_that_changes(studio):
    film = studio.film("""<h1>Transfers</h1><p id=out></p><div style="position: fixed; bottom: 0">
        <button id=wrench title=Preferences style="width: 36px" onclick="out.innerText = 'Download to the folder'">*</button>
        <button id=turtle title=Slow style="width: 36px" onclick="fetch('/slow', {method: 'POST'})">~</button></div>""")
    film.do("click", "#wrench", has_pointer=True)
    lost, pressed = (
        Point(film.centre_of("#turtle").x, SIZE[1] - 12),
        Box.at(film.centre_of("#wrench")).grown(8),
    )
    film.reread(point=lost, before=replace(film.shot_before, pointer=lost), changed=(pressed,))
    assert studio.rehearse()[0].startswith("click {role: button, name: ")
    assert "/slow" not in studio.site.requests
    assert studio.passes()


def test_a_box_for_all_rows_that_only_looks_unticked_is_left_alone(studio):
    names = "Cherries", "Plums", "Pears"
    rows = "".join(
        f"<p><label><input id={name} class=one type=checkbox checked>{name}</label>" for name in names
    )
    looks = "<style>#all.some {appearance: none; width: 13px; height: 13px; border: 1px solid gray}</style>"
    html = f"""<h1>Runs</h1><p><label><input id=all type=checkbox checked>Every run</label>{rows}
        <p id=count>All are selected</p><button onclick="out.innerText = `Archived: ${{count.innerText}}`">Archive</button><p id=out>
        <script>onchange = ({{target}}) => {{
          const boxes = [...document.querySelectorAll('.one')];
          if (target === window.all) boxes.forEach((box) => box.checked = target.checked);
          const ticked = boxes.filter((box) => box.checked).length;
          window.all.checked = ticked > 0;
          window.all.className = ticked % 3 ? 'some' : '';
          count.innerText = ['Nothing to do here', 'One is selected', 'Two are selected', 'All are selected'][ticked];
        }}</script>"""
    film = studio.film(looks + html)
    film.do("uncheck", "#Plums", has_pointer=True)
    film.do("click", "button", has_pointer=True)
    actions = [step for step in studio.rehearse(html) if not step.startswith("expect")]
    assert actions == ["uncheck {label: Plums}", "click {role: button, name: Archive}"]
    assert studio.passes()


def test_the_label_of_a_growing_bar_is_no_typing(studio):
    film = studio.film("""<h1>Weekly run</h1><button onclick="out.innerText = 'Executions so far'; bar.innerText = '100%'">Open</button>
        <p id=out></p><p id=bar></p>""")
    film.do("click", "button", has_pointer=True)
    film.do("hover", "#bar", "100%", read_as="fill")
    film.reread(typed=Typed(film.last_shot, (film.box_of("100%"),), 4))
    assert studio.rehearse()[0] == "click {role: button, name: Open}"


def test_a_second_click_is_found_where_the_reader_took_its_answer_for_the_first_ones(studio):
    film = studio.film("""<button id=title onclick="window.isOpen ? list.hidden = false : open_()">Price forecast</button>
        <main id=view><p>The parameters of this run<p>Nothing has been logged by it</main>
        <p id=list hidden>Harvest forecast and others</p>
        <script>const open_ = () => { isOpen = true; view.innerHTML = `<h2>Overview of the experiment</h2>
          <p>Two runs have finished so far, and none is active<p>Activity in March was low, as every year` }</script>""")
    film.do("click", "#title", has_pointer=True)
    film.do("click", "#title", has_pointer=True, likely=False)
    last = film.last_shot
    film.reread(after=film.shot_before)
    film.reread(0, after=last)
    assert "Harvest forecast" in studio.rehearse()[-1]
    assert studio.passes()
