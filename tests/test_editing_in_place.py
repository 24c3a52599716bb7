"""A table's cell that turns into a field."""

GRID = """<h1>Parts in stock</h1><table><tr><td>Bolts<td id=count ondblclick="edit(this)">{count}
<tr><td>Washers<td>Plenty left</table><p id=done>Nothing else to do</p><p id=out></p><script>
const edit = (cell) => {{
  const field = Object.assign(document.createElement("input"), {{ value: cell.innerText, ariaLabel: "Count" }});
  field.style.cssText = "font: inherit; width: 120px; border: 0; padding: 0";
  field.onblur = () => out.innerText = `The count was saved as ${{cell.innerText = field.value}}`;
  cell.replaceChildren(field);
  field.focus();
}}</script>"""


def test_a_cell_whose_text_changes_after_a_click_is_opened_and_filled(studio):
    film = studio.film(GRID.format(count="Twelve"))
    film.do("dblclick", "#count", read_as="click")
    film.do("fill", "input", "Ninety", read_as=None)
    film.do("click", "#done")
    steps = studio.rehearse()
    assert steps[0] == "dblclick {text: Twelve}"
    assert 'fill {label: Count} with "Ninety"' in steps
    assert studio.passes()


def test_a_lone_digit_that_is_misread_beside_its_caret_is_entered(studio):
    film = studio.film("""<h1>Parts in stock</h1><input id=count value=3 autofocus aria-label=Count style="font-size: 18px">
        <button onclick="out.innerText = 'It is saved'">Save</button><p id=out>""")
    film.do("fill", "#count", "8", read_as="hover")
    film.misread("8", "q")
    film.do("click", "button")
    assert 'fill {label: Count} with "8"' in studio.rehearse()
