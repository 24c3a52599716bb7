// What tells the app which element this is, whatever it is called. The most telling first.
(el) => {
  const isChosen = (name) => name && /^[a-z_][\w.:[\]-]{0,40}$/i.test(name) && !/\d\d|[_-]r_/.test(name);
  const name = el.getAttribute("name"), marks = [];
  const value = el.matches("button,[type=radio],[type=checkbox]") && el.getAttribute("value");
  if (isChosen(el.dataset?.testid)) marks.push(`testid=${el.dataset.testid}`);
  if (isChosen(el.getAttribute("id"))) marks.push(`id=${el.getAttribute("id")}`);
  if (isChosen(name)) marks.push(`name=${name}${isChosen(value) ? `:${value}` : ""}`);
  if (el.matches("a[href]:not([href='#'])") && el.origin === location.origin) {
    // Longer values, and those with digits, may be tokens.
    const query = [...new URLSearchParams(el.search)].filter(([, one]) => /^[a-z_:-]{1,24}$/.test(one));
    const link = el.pathname + (query.length ? `?${query.map((pair) => pair.join("=")).join("&")}` : "");
    if (link.length <= 80 && !/\w{24}/.test(link)) marks.push(link + el.hash.slice(0, 24));
  }
  const classes = [...el.classList].filter((one) => isChosen(one) && !/active|focus|hover|^css-/i.test(one));
  return classes.length ? [...marks, `class=${classes.slice(0, 3).join(".")}`] : marks;
}
