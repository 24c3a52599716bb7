// What a person sees at a glance. Places are shares of the window.
{
  // The first of these points, given as shares of the element, at which a click would reach it.
  spotOn(element, shares) {
    const { x, y, width, height } = element.getClientRects()[0];
    const spots = shares.map(([across, down]) => [x + width * across, y + height * down]);
    const hits = ([left, top], index) => {
      let hit = document.elementFromPoint(left, top);
      for (let inner; (inner = hit?.shadowRoot?.elementFromPoint(left, top)) && inner !== hit; ) hit = inner;
      if (hit?.shadowRoot && element.getRootNode().host === hit) return true;
      // Elsewhere than at the last point, its middle, a row may hold another control.
      for (; hit && hit !== element; hit = benchmark.parentOf(hit))
        if (hit.matches("a, button, input") && index < spots.length - 1) return false;
      return !!hit;
    };
    const spot = spots.find(hits);
    return { spot: spot && [spot[0] / innerWidth, spot[1] / innerHeight], down: (y + height / 2) / innerHeight };
  },

  // Where the wheel moves whatever the element lies in.
  scroller(element) {
    const scrolls = (each) =>
      /auto|scroll/.test(getComputedStyle(each).overflowY) && each.scrollHeight > each.clientHeight;
    let box = benchmark.parentOf(element);
    while (box && !scrolls(box)) box = benchmark.parentOf(box);
    const { left, right, top, bottom } = box?.getBoundingClientRect() ?? new DOMRect(0, 0, innerWidth, innerHeight);
    const down = (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2 / innerHeight;
    return [(left + (Math.min(right, innerWidth) - left) * 0.85) / innerWidth, down];
  },

  // Whether there is nothing to click here, and nothing open that a click beside it would close.
  isNothing([across, down]) {
    const OPEN = "dialog, [role=dialog], [role=menu], [role=listbox], [aria-expanded=true], .modal";
    const hit = document.elementFromPoint(across * innerWidth, down * innerHeight);
    const isOpen = benchmark.elements().some((each) => each.matches(OPEN) && benchmark.isDrawn(each));
    return !isOpen && hit?.matches("html, body, main, h1, h2") && getComputedStyle(hit).cursor !== "pointer";
  },

  isNextField(field) {
    const stops = benchmark.elements().filter((each) => each.tabIndex >= 0 && !each.disabled && each.checkVisibility());
    const from = stops.findLastIndex((each) => each.matches(":focus") && benchmark.isField(each));
    return from >= 0 && stops[from].type !== "date" && stops[from + 1] === field;
  },

  options: (list) => ({
    labels: [...list.options].map((option) => option.label),
    enabled: [...list.options].filter((option) => !option.disabled && !option.hidden).map((option) => option.label),
    is_plain: !list.querySelector("optgroup, [hidden]"),
  }),
}
