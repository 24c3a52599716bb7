// Where an iframe's document begins, and a target for the iframe. Null if it shows nothing.
(frame) => {
  const isShown = (el) => el.offsetWidth > 20 && el.offsetHeight > 10 && el.checkVisibility({ visibilityProperty: true });
  if (!isShown(frame)) return null;
  const { x, y } = frame.getBoundingClientRect(), all = [...document.querySelectorAll("iframe")];
  const isOwn = (key) => frame[key] && !/\d\d|["\\]/.test(frame[key]) &&
    all.filter((other) => other[key] === frame[key]).length === 1;
  const key = ["title", "name", "id"].find(isOwn);
  const shown = all.filter((el) => el.offsetWidth && el.offsetHeight && el.checkVisibility({ visibilityProperty: true }));
  const target = key === "title" ? { title: frame.title } : key ? { css: `iframe[${key}="${frame[key]}"]` }
    : { css: "iframe", nth: shown.length > 1 ? shown.indexOf(frame) : null };
  return [Math.round(x + frame.clientLeft), Math.round(y + frame.clientTop), target];
}
