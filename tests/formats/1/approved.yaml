autotestai: 1
cases:
  - id: sign-in
    title: Sign in
    status: approved
    recording: {file: sign-in.mp4, sha256: 901875d07ec4470299238f95f5492dcdf09c208f35ca8f7cc5068339570185c3}
    browser: {viewport: 1280x713}
    preconditions: [Signed out, The app holds the data that it held when the recording began]
    confidence: high
    steps:
      - goto: /
      - click: {role: link, name: Sign in}
        at: 2.5
      - fill: {label: Email}
        value: demo@example.com
        at: 4.2
      - fill: {label: Password}
        secret: AUTOTESTAI_PASSWORD
        at: 6.8
      - click: {role: button, name: Continue}
        at: 8.9
      - expect: {text: "Welcome back, Sam."}
      - expect_url: /
    clues:
      click at 2.5: {tag: a, markup: /sign-in, after: Search, before: Cart, place: top right}
      fill at 4.2: {tag: input, markup: id=email, after: Your account, before: Password, place: middle centre}
      fill at 6.8: {tag: input, markup: id=password, after: Email, before: Continue, place: middle centre}
      click at 8.9: {tag: button, after: Password, before: A sample shop. Nothing here…, place: middle centre}
