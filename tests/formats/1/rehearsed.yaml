autotestai: 1
cases:
  - id: search-and-add-to-cart
    title: Enter “mug” and click “Add to cart”
    status: draft
    recording: {file: search-and-add-to-cart.mp4, sha256: d2d17371aaa942663884c0409747bf1ebddb74996325dd967eb1fa7a02da362e}
    browser: {viewport: 1280x713}
    preconditions: [The app holds the data that it held when the recording began]
    confidence: high
    steps:
      - goto: /
      - fill: {label: Search products}
        value: mug
        at: 2.5
      - press: Enter
        at: 3.0
      - click: {role: link, name: Enamel camp mug}
        at: 5.8
      - click: {role: button, name: Add to cart}
        at: 8.2
      - expect: {text: Enamel camp mug was added to your cart.}
      - expect: {text: "Total: $14.00"}
      - expect_url: /cart
    clues:
      fill at 2.5: {tag: input, markup: name=q, after: Fern & Kettle, before: Search, place: top centre}
      click at 5.8: {tag: a, markup: /products/enamel-camp-mug, after: Results for “mug”, before: Speckled mug, place: middle left}
      click at 8.2: {tag: button, markup: "name=product:enamel-camp-mug", after: In stock. Ships free of…, before: A sample shop. Nothing here…, place: middle centre}
