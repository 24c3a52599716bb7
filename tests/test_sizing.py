"""The page gets the size that it had in the video, whatever the reader estimates."""

from dataclasses import replace

import pytest

# The side bar repeats the list, so hardly a word is unique. The script decides only once, as the page loads.
RESPONSIVE = """<style>aside {display: none; float: left; width: 200px; height: 400px}
    @media (width >= 800px) {aside {display: block}}</style>
    <aside><p>Back office<p>Authors<p>Books<p><button id=report onclick="out.innerText = width">Report</button></aside>
    <h1>Library</h1><p>Authors<p>Books<p id=out></p>
    <script>const width = `Laid out for ${innerWidth} pixels`</script>"""


def test_a_page_that_is_laid_out_otherwise_at_the_estimated_size_is_tried_at_common_ones(studio):
    film = studio.film(RESPONSIVE)
    film.do("click", "#report", name="Report")
    case = film.draft()
    film.reading = replace(film.reading, scale=1.25)
    studio.size = 640, 480
    assert studio.rehearse(case=case)[0] == "click {role: button, name: Report}"
    assert studio.case.browser.viewport == (800, 600)


def test_a_common_zoom_wins_over_a_measure_by_the_widths_of_words(studio):
    film = studio.film("""<style>body {font-size: 11px}</style><p>Inventory <span style="float: right">Administrator
        <button id=report style="font: inherit" onclick="out.innerText = `Laid out for ${innerWidth} pixels`">Report</button></span>
        <span id=out></span>""")
    film.do("click", "#report", name="Report")
    case = film.draft()
    film.reading = replace(film.reading, scale=0.8)
    studio.size = 1000, 750
    studio.rehearse(case=case)
    assert studio.case.browser.viewport == (800, 600)


def test_larger_type_is_no_zoom_if_the_page_would_lose_its_menu(studio):
    app = """<style>@media (width < 780px) {{nav {{display: none}}}}</style><body style="margin: 0; zoom: {}">
        <h1>Garden plans</h1><p>Enter a new ticket<p>Choose a report format from the following list<p>Other options
        <nav><p>Timeline Branches Forum Chat <button onclick="out.innerText = 'Nine are open'">Tickets</button></nav><p id=out>"""
    studio.film(app.format(1.1)).do("click", "button", name="Tickets")
    assert studio.rehearse(app.format(1))[0] == "click {role: button, name: Tickets}"
    assert studio.case.browser.viewport == (800, 600)


def test_the_distance_of_lines_tells_the_zoom_where_their_widths_mislead(studio):
    app = """<body style="zoom: {}"><div style="letter-spacing: {}px"><p>Contents<p>Collection<p>Display<p>Portlets</div>
        <button onclick="out.innerText = 'Ask at the desk'">Help</button><p id=out>"""
    studio.film(app.format(1.25, 3)).do("click", "button")
    studio.rehearse(app.format(1, 0))
    assert studio.case.browser.viewport == (640, 480)


def test_a_video_that_was_cut_out_of_a_wider_window_gets_that_window(studio):
    app = """<style>main {{display: flex; gap: 90px}} @media (width < {}px) {{main {{display: block}}}}</style>
        <main><div><h1>Any questions</h1><p>Write to our office<p>Answers within a day</div>
        <div><p>Choose your subject<p>Mention your order<p><button onclick="out.innerText = 'Message is sent'">Send</button>
        <p id=out></div></main>"""
    studio.film(app.format(0)).do("click", "button", name="Send")
    assert studio.rehearse(app.format(1000))[0] == "click {role: button, name: Send}"
    assert studio.case.browser.viewport == (1024, 600)


def test_one_line_tells_that_a_video_was_shrunk_by_half(studio):
    app = """<body style="margin: 0; zoom: {}"><p style="font-size: 24px; margin: 40px"
        onclick="this.innerText = 'Nothing remains today'">Something remains undone</p>"""
    studio.film(app.format(0.5)).do("click", "p")
    studio.rehearse(app.format(1))
    assert studio.case.browser.viewport == pytest.approx((1600, 1200), rel=0.05)


def test_a_zoom_that_the_first_page_does_not_tell_is_measured_on_the_next(studio):
    shelves = """<body style="zoom: {}"><p>Contents<p>Collection<p>Display<p>Portlets
        <p><button onclick="out.innerText = 'Ask at the desk'">Help</button><p id=out>"""
    film = studio.film("<a href=/shelves>Go</a>")
    studio.site.pages["/shelves"] = shelves.format(1.25)
    film.do("click", "a")
    film.do("click", "button")
    studio.site.pages["/shelves"] = shelves.format(1)
    studio.rehearse()
    assert studio.case.browser.viewport == (640, 480)
