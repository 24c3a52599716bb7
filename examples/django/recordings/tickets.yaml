autotestai: 1
cases:
  - id: search
    title: Find a ticket
    status: approved
    fixtures: [tickets]
    marks: [tickets]
    examples:
      printer: {query: print, found: Printer jams}
      lamp: {query: flick, found: Lamp flickers}
    steps:
      - goto: desk/ticket/
      - fill: {css: "#searchbar"}
        example: query
      - press: Enter
      - expect: {contains: 1 result}
      - expect: {role: link, name: Printer jams}
        example: found
  - id: delete
    title: Delete the ticket that was just added
    status: approved
    after: add-ticket.yaml
    steps:
      - click: page.get_by_role("row").get_by_role("link", name="Projector")
      - click: {role: link, name: Delete}
      - click: Yes, I’m sure
      - expect: {contains: was deleted successfully}
  - id: no-permission
    title: An agent without permissions sees no tickets
    status: approved
    signed_in: sign-in.yaml::sign-in[agent]
    steps:
      - expect: {contains: have permission to view or edit anything}
