autotestai: 1
cases:
  - id: checkout
    title: Open “Add to cart”, enter “Sam Sample” and click “Place order”
    status: draft
    recording: {file: checkout.mp4, sha256: 19cddbacf060c02b6141d5a71029eb90f29d85462db4e45df176836a887631d9}
    browser: {viewport: 1280x713}
    preconditions: [The app holds the data that it held when the recording began]
    confidence: medium
    steps:
      - goto: /products/stoneware-teapot
        guess: "8e40"
      - click: Add to cart
        at: 1.6
        guess: 76c9
      - click: Go to checkout
        at: 3.2
        guess: 75b5
      - fill: Full name
        value: Sam Sample
        at: 5.2
        guess: fefe
      - fill: Street
        value: 12 Example Road
        at: 6.6
        guess: a2b3
      - fill: City
        value: Galway
        at: 8.6
        guess: 3cc9
      - select: Choose one
        value: Ireland
        at: 11.2
        guess: c08a
      - check: Wrap it as a gift
        at: 12.5
        guess: f8dd
      - click: Place order
        at: 14.0
        guess: e7e7
      - expect: {text: Thank you!}
        guess: "2576"
      - expect_url: /thank-you
        guess: "4604"
