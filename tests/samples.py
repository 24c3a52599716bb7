"""A page and a case that use every verb and key, and texts that are easily mangled."""

import json

NASTY = [
    """a "double" and 'single' quote""",
    "back\\slash \\n and {braces} {{twice}} %s ${x}",
    "two\nlines",
    "<script>document.title = 'hit'</script> &amp; `tick` *star*",
    "emoji 🙂 and ü",
]

ECHO_PAGE = """<label>Text <textarea id=box></textarea></label><p id=out></p>
<button onclick="fetch('/got?' + encodeURIComponent(box.value)).then(() => out.textContent = box.value)">Send</button>"""

ECHO_CASE = f"id: echo\ntitle: {json.dumps(NASTY[3] + NASTY[0])}\nstatus: approved\nsteps:\n" + "".join(
    f"  - fill: Text\n    value: {text}\n  - click: Send\n  - expect: {{css: '#out', has_text: {text}}}\n"
    for text in (json.dumps(each, ensure_ascii=False) for each in NASTY)
)

WEB_PAGES = {
    "/app/": """<script>const log = (text) => out.append(Object.assign(document.createElement("p"), {textContent: text}))
        </script><div id=out></div>
        <button onclick="log(`confirmed ${confirm('Really?')}`)">Ask</button>
        <button onclick="log(`named ${prompt('Your name?')}`)">Name</button>
        <button onclick="setTimeout(() => log(`alerted ${alert('Done')}`), 50)">Tell</button>
        <a href=help target=_blank>Help</a> <a download=report.csv href="data:,a">Export</a>
        <label>Photo <input type=file onchange="this.files[0].text().then(log)"></label>
        <p oncontextmenu="log('menu'); return false" ondblclick="log('twice')" onmouseover="this.title = 'seen'">File</p>
        <p draggable=true>Card</p><p ondragover="return false" ondrop="log('dropped')">Done pile</p>
        <iframe title=Pay srcdoc="<button onclick='this.textContent = `Paid`'>Pay now</button>"></iframe>
        <button onclick="log(`count ${++this.value}`)" value=0>More</button>
        <div id=list style="height: 40px; overflow: auto" onscroll="this.scrollTop > 50 && (far.textContent = 'Far row')">
        <p style="height: 200px"></p><p id=far></p></div>
        <p id=host></p><button onclick="this.remove()">Got it</button>
        <table><tr><td>Lamp<td><button onclick="log('lamp')">Add</button><tr><td>Desk<td><button>Add</button></table>
        <form><label>Email <input type=email required></label><label><input type=checkbox>Gift</label>
        <label>Size <select><option>S<option>L</select></label><button id=late>Order 12</button></form>
        <script>host.attachShadow({mode: "open"}).innerHTML = `<button onclick="log('shadow')">Inside</button>`;
        addEventListener("keydown", (e) => e.key === "k" && (e.ctrlKey || e.metaKey) && log("shortcut"));
        setTimeout(() => late.onclick = () => log(`${new Date().toISOString()} ${innerWidth}`), 200)</script>""",
    "/app/help": "<style>@media (prefers-color-scheme: light) {h1 {display: none}}</style><h1>How it works</h1>",
}

WEB_CASE = r"""
id: web
title: Everything
status: approved
browser: {timezone: Asia/Tokyo, color_scheme: dark, clock: "2031-05-14T09:30", wait_for_idle: true}
steps:
  - resize: 900x900
  - goto: ""
  - {click: Accept cookies, optional: true}
  - {click: Got it, optional: true}
  - expect_no: Got it
  - {click: Ask, dismiss: "Really?"}
  - expect: confirmed false
  - {click: Ask, accept: "Really?"}
  - expect: confirmed true
  - {click: Name, accept: "Your name?", answer: Ada}
  - expect: named Ada
  - {click: Tell, accept: Done}
  - expect: alerted undefined
  - click: Help
  - tab: 2
  - expect: {role: heading, name: How it works}
  - expect_url: help
  - tab: 1
  - {click: Export, download: report.csv}
  - {upload: {label: Photo}, value: files/photo.txt}
  - expect: a photo
  - hover: File
  - expect: {title: seen}
  - rightclick: File
  - expect: menu
  - dblclick: File
  - expect: twice
  - {drag: Card, to: Done pile}
  - expect: dropped
  - click: {role: button, name: Pay now, frame: {title: Pay}}
  - expect: {text: Paid, frame: {title: Pay}}
  - click: Inside
  - expect: shadow
  - press: ControlOrMeta+k
  - expect: shortcut
  - click: {role: button, near: Lamp}
  - click: page.get_by_role("row", name="desk").get_by_role("button")
  - expect: lamp
  - check: Gift
  - expect_checked: Gift
  - uncheck: Gift
  - expect_unchecked: Gift
  - {select: {role: combobox}, value: L}
  - {type: Email, value: nobody}
  - expect_focus: Email
  - {expect: Email, value: nobody}
  - expect_ready: {role: button, name_pattern: 'Order \d+'}
  - click: {role: button, name_pattern: 'Order \d+'}
  - expect_invalid: Email
  - expect: {contains: "2031-05-14T00:30:00.000Z 900"}
  - {click: More, times: 3}
  - expect: count 3
  - {press: Enter, times: 2}
  - expect: count 5
  - {scroll: {css: "#list"}, to: Far row}
  - reload: page
  - expect_no: count 5
  - goto: help
  - back: 1
  - expect: More
"""

GROUP_PAGE = """<label>Name <input id=group></label><label>Owner <input id=owner></label><p id=out></p><p id=size></p>
<button onclick="fetch(`/add?${group.value}|${owner.value}`).then(() => {
    out.textContent = `Added “${group.value}” for ${owner.value} (1)`; size.textContent = group.value.length })">Add</button>"""

GROUP_CASES = [
    r"""
    id: table
    title: From examples
    status: approved
    examples:
      short: {name: A.b, letters: "3"}
      long: {name: Day (early), letters: "11"}
    steps:
      - {fill: Name, value: Night Shift, example: name}
      - {fill: Owner, value: Sam, env: OWNER}
      - click: Add
      - expect: {text_pattern: 'Added “Night Shift” for Sam \(\d\)'}
      - {expect: "11", example: letters}
    """,
    """
    id: fresh
    title: Made up
    status: approved
    seed: 7
    steps:
      - {fill: Name, value: Night Shift, unique: true}
      - {fill: Owner, value: Sam, fake: first_name}
      - click: Add
      - expect: Added “Night Shift” for Sam (1)
    """,
]
