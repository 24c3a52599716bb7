autotestai: 1
cases:
  - id: add-ticket
    title: Open “Add”, enter “Projector shows no picture” and click “Save”
    status: approved
    recording: {file: add-ticket.mp4, sha256: 7413ce0add69657d831e76644bae0e2229c2319c3011a7864e37e953087c9b90}
    browser: {viewport: 1280x713}
    preconditions: [The app holds the data that it held when the recording began]
    confidence: high
    steps:
      - goto: ""
      - click: {role: link, name: Add, within: {role: row, has_text: Tickets}}
        at: 2.4
      - fill: {label: "Subject:"}
        value: Projector shows no picture
        unique: true
        at: 4.0
      - fill: {label: "Reporter:"}
        value: sam@example.com
        at: 7.2
      - check: {label: Urgent}
        at: 9.7
      - click: {role: button, name: Save}
        at: 11.6
      - expect: {text: The ticket “Projector shows no picture” was added successfully.}
      - expect_url: desk/ticket/
      - expect: {text: sam@example.com}
    clues:
      click at 2.4: {tag: a, markup: /desk/desk/ticket/add/, after: Tickets, before: Change, place: middle centre}
      fill at 4: {tag: input, markup: id=id_subject, after: Add ticket, before: "Reporter:", place: top centre}
      fill at 7.2: {tag: input, markup: id=id_reporter, after: "Subject:", before: Urgent, place: top centre}
      check at 9.7: {tag: input, markup: id=id_urgent, after: "Reporter:", before: Save, place: middle left}
      click at 11.6: {tag: input, markup: name=_save, after: Urgent, before: Save and add another, place: middle left}
