"""A notebook that is served as an app. Its state lasts as long as the page."""

import marimo

app = marimo.App(width="medium", app_title="Sample Expenses")


@app.cell
def _():
    import marimo as mo

    categories = ["Food", "Office", "Travel"]
    _items = ["Lunch", "Paper", "Train", "Coffee", "Stamps", "Taxi", "Dinner", "Pens", "Ferry", "Fruit"]
    get_rows, set_rows = mo.state(
        [
            {"item": item, "category": categories[n % 3], "amount": 5 + n * 17 % 90, "paid": n % 2 == 0}
            for n, item in enumerate(_items)
        ]
    )
    return categories, get_rows, mo, set_rows


@app.cell
def _(categories, mo):
    category = mo.ui.dropdown(categories, label="Category")
    least = mo.ui.slider(0, 100, step=10, label="Least amount", show_value=True)
    unpaid = mo.ui.switch(label="Unpaid only")
    return category, least, unpaid


@app.cell
def _(category, get_rows, least, mo, unpaid):
    shown = [
        row
        for row in get_rows()
        if category.value in (None, row["category"])
        and row["amount"] >= least.value
        and not (unpaid.value and row["paid"])
    ]
    table = mo.ui.table(shown, page_size=5, show_download=False)
    return shown, table


@app.cell
def _(mo, set_rows, table):
    delete = mo.ui.button(
        label="Delete selected",
        kind="danger",
        disabled=not table.value,
        on_click=lambda _: set_rows(lambda rows: [row for row in rows if row not in table.value]),
    )
    return (delete,)


@app.cell
def _(categories, mo, set_rows):
    form = (
        mo.md("{item}\n\n{category}\n\n{amount}\n\n{paid}")
        .batch(
            item=mo.ui.text(label="Item"),
            category=mo.ui.radio(categories, value="Food", label="Kind of expense", inline=True),
            amount=mo.ui.number(0, 1000, value=10, label="Amount"),
            paid=mo.ui.checkbox(label="Already paid"),
        )
        .form(
            submit_button_label="Add expense",
            validate=lambda row: None if row["item"] and row["amount"] else "Give an item and an amount",
            on_change=lambda row: set_rows(lambda rows: [dict(row), *rows]),
        )
    )
    return (form,)


@app.cell
def _(categories, mo):
    heading = mo.ui.text("March", label="Report title")
    included = mo.ui.multiselect(categories, value=categories, label="Include")
    due = mo.ui.date(value="2024-03-31", label="Due date")
    return due, heading, included


@app.cell
def _(mo):
    tabs = mo.ui.tabs({"Expenses": "", "New expense": "", "Report": ""})
    mo.vstack([mo.md("## Sample Expenses"), tabs])
    return (tabs,)


@app.cell
def _(category, delete, due, form, heading, included, least, mo, table, tabs, unpaid):
    _pages = {
        "Expenses": [mo.hstack([category, least, unpaid]), table, delete],
        "New expense": [form],
        "Report": [heading, included, due],
    }
    mo.vstack(_pages[tabs.value])


@app.cell
def _(due, get_rows, heading, included, mo):
    _rows = [row for row in get_rows() if row["category"] in included.value]
    _total = sum(row["amount"] for row in _rows)
    mo.md(f"**{heading.value}**: {len(_rows)} expenses, {_total} in all, due on {due.value}")
