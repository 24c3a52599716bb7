"""A person's edit of a draft outranks the video."""

from dataclasses import replace

import pytest

from pytest_autotestai.cases.format.parsing import parse_cases
from pytest_autotestai.cases.format.rendering import sidecar_data, to_yaml
from pytest_autotestai.cases.model import Step, Target

CHECKOUT = """
<h1>Checkout</h1>
<form onsubmit="order(event)">
  <p><label>Full name <input name=who></label>
  <p><label>Country <select name=country><option>Choose one…<option>Ireland<option>Canada</select></label>
  <p><label><input type=checkbox name=gift style="width: 20px; height: 20px"> Wrap it as a gift</label>
  <p><button>Place order</button>
</form>
<script>
  function order(event) {
    event.preventDefault();
    const {who, country, gift} = event.target;
    fetch("/", {method: "POST"}).then(() => document.body.innerHTML = `<h1>Thank you for your order</h1>
      <p>Your parcel goes to ${who.value}<p>It is shipped to ${country.value}
      <p>Total paid: $${gift.checked ? 17 : 14}.00 ${gift.checked ? "<p>Gift wrapping included" : ""}`);
  }
</script>
"""


@pytest.fixture
def draft(studio):
    film = studio.film(CHECKOUT)
    film.do("fill", "[name=who]", "Sam Sample", name="Full name")
    film.do("select", "select", "Ireland", name="Choose one…")
    film.do("check", "[name=gift]", name="Wrap it as a gift")
    film.do("click", "button", name="Place order", wait_ms=300)
    return film.draft()


def edited(case, number, **changes):
    steps = list(case.steps)
    steps[number : number + 1] = [replace(steps[number], **changes)] if changes else []
    return parse_cases(to_yaml(sidecar_data((replace(case, steps=tuple(steps)),))), "flow.yaml")[0]


def test_a_deleted_step_stays_deleted_and_new_values_are_bound_and_expected(studio, draft):
    case = edited(edited(edited(draft, 1, value="Alex Doe"), 2, value="Canada"), 3)

    steps = studio.rehearse(case=case)

    assert steps[0] == 'fill {label: Full name} with "Alex Doe"'
    assert steps[1].startswith("select {") and steps[1].endswith('with "Canada"')
    assert steps[2] == "click {role: button, name: Place order}"
    assert any("Alex Doe" in step for step in steps[3:])
    assert not any(word in " ".join(steps) for word in ("gift", "Sam", "Ireland", "$17"))
    assert any("deleted" in reason.why for reason in studio.case.review)
    assert not studio.case.drafted_at
    assert studio.passes()
    assert studio.fails(CHECKOUT.replace("${who.value}", "nobody"))


@pytest.mark.parametrize("is_seen", [True, False], ids=["read at one time", "both found by a rehearsal"])
def test_one_of_two_steps_with_the_same_time_stays_deleted(studio, is_seen):
    html = CHECKOUT + """<p><button id=look onclick="this.after('Your order looks fine')">Look</button>"""
    film = studio.film(html)
    reported = {"at": 1.5} if is_seen else {"read_as": None}
    film.do("select", "select", "Ireland", **reported)
    film.do("check", "[name=gift]", **reported)
    film.do("click", "#look")
    film.do("click", "form button", name="Place order", wait_ms=300)
    draft = film.draft()
    if not is_seen:
        studio.stop(html.replace("<button>Place order</button>", "<button disabled>Sold out</button>"))
        draft = studio.case
    assert [step.verb for step in draft.steps[1:3]] == ["select", "check"]
    assert draft.steps[1].at == draft.steps[2].at

    steps = studio.rehearse(html, edited(draft, 2))

    assert "Ireland" in steps[0] and "click {role: button, name: Place order}" in steps
    assert not any("gift" in step.lower() for step in steps)
    assert any("deleted" in reason.why for reason in studio.case.review)


@pytest.mark.parametrize(("fault", "told"), [("Ireland", 'still shows "Ireland"'), ("", "Ireland")])
def test_an_app_that_ignores_or_loses_an_edited_value_stops_the_draft(studio, draft, fault, told):
    assert told in studio.stop(CHECKOUT.replace("${country.value}", fault), edited(draft, 2, value="Canada"))


def test_an_edit_does_not_excuse_an_error_and_survives_the_stop(studio, draft):
    # Above all else, where the video has no room for it.
    broken = CHECKOUT.replace("<h1>Thank", "<p role=alert class=error>The card was refused</p><h1>Thank")

    assert "card was refused" in studio.stop(broken, edited(draft, 3))
    assert not any("gift" in step for step in studio.rehearse(CHECKOUT, studio.case))


def test_a_corrected_expectation_ends_the_stop_if_it_holds(studio, draft):
    reworded = CHECKOUT.replace("Thank you for your order", "Thank you for your purchase")
    guess = Step("expect", Target(text="Thank you for your order")).as_guess()
    assert "purchase" in studio.stop(reworded, replace(draft, steps=(*draft.steps, guess)))
    stopped = studio.case

    assert "purchase" in studio.stop(
        case=edited(stopped, len(stopped.steps) - 1, target=Target(text="Never"))
    )
    steps = studio.rehearse(
        case=edited(stopped, len(stopped.steps) - 1, target=Target(text="Thank you for your purchase"))
    )

    assert steps.count("expect {text: Thank you for your purchase}") == 1
    assert any("expectation that you wrote" in reason.why for reason in studio.case.review)
    assert studio.passes()


def test_a_new_target_for_the_next_step_ends_the_stop_at_its_name(studio):
    page = """<h1>Basket</h1><button id=add onclick="fetch('/', {method: 'POST'}); rest.hidden = false">Add</button>
        <div id=rest hidden><p>One teapot lies in your basket
        <p><button id=pay onclick="rest.innerText = 'We have your money now'">Go to checkout</button></div>"""
    film = studio.film(page)
    film.do("click", "#add", name="Add")
    film.do("click", "#pay", name="Go to checkout")

    assert "step 2" in studio.stop(page.replace("Go to checkout", "Settle up"))
    steps = studio.rehearse(case=edited(studio.case, 2, target=Target(role="button", name="Settle up")))

    assert steps[-1] == "expect {text: We have your money now}"


def test_a_stop_at_the_end_is_not_excused_by_the_rehearsals_own_expectations(studio):
    page = """<h1>Notes</h1><button onclick="fetch('/', {method: 'POST'}); out.innerText = 'Your note is saved'">Save</button>
        <p id=out role=status></p>"""
    film = studio.film(page)
    film.do("click", "button", name="Save")
    film.draw("<h2>Seven readers were told about it by mail</h2>")
    for _ in range(3):  # or it would be taken for the recorder's own window
        film.shot()

    for case in (film.draft(), None):
        assert "Seven readers" in studio.stop(case=case or studio.case)


ADDRESS = """<style>label {display: block; padding: 2px} input:not([type]) {width: 300px; height: 30px}</style>
<h1>Delivery</h1><label for=city>City</label><input id=city> PHONE
<p><label><input type=checkbox> Wrap it as a gift and add a card</label>
<p><button onclick="out.innerText = 'The parcel is on its way'">Place the order right now</button><p id=out>"""


def test_a_field_that_the_app_has_gained_does_not_get_its_neighbours_text(studio):
    film = studio.film(ADDRESS.replace("PHONE", ""))
    film.do("fill", "#city", "Galway", name="City")
    film.do("click", "button", name="Place the order right now")
    goto, city, *rest = (draft := film.draft()).steps
    phone = Step("fill", Target(label="Phone"), value="091 555 0100")

    steps = studio.rehearse(
        ADDRESS.replace("PHONE", "<label for=phone>Phone</label><input id=phone>"),
        replace(draft, steps=(goto, phone, city, *rest)),
    )

    assert [step for step in steps if step.startswith("fill")] == [
        'fill {label: Phone} with "091 555 0100"',
        'fill {label: City} with "Galway"',
    ]


TAGS = """
<h1>Tags</h1><label>Name <input></label> <button onclick="add()">Add tag</button>
<p role=alert id=said></p><ul id=list></ul><p id=count></p>
<script>
  const tags = ["Urgent", HELD], draw = () => {
    list.innerHTML = tags.map((tag) => `<li>${tag}`).join("");
    count.innerText = `There are ${tags.length} tags`;
  };
  function add() {
    const name = document.querySelector("input").value;
    fetch("/", {method: "POST"});
    said.innerText = tags.includes(name) ? `${name} already exists` : `The tag ${name} was added`;
    if (!tags.includes(name)) tags.push(name);
    draw();
  }
  draw();
</script>
"""


def test_unique_takes_a_draft_past_its_own_result(studio):
    film = studio.film(TAGS.replace("HELD", ""))
    film.do("fill", "input", "Invoices", name="Name")
    film.do("click", "button", name="Add tag")

    message = studio.stop(TAGS.replace("HELD", "'Invoices'"))
    assert 'add `unique: true` to the step that types "Invoices"' in message
    steps = studio.rehearse(case=edited(studio.case, 1, unique=True))

    assert steps[0] == 'fill {label: Name} with "Invoices"'
    assert studio.case.steps[1].unique
    assert "expect {text: The tag Invoices was added}" in steps
    assert not any("There are" in step for step in steps)
