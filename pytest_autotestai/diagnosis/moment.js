// Calls `look` as the step's first event reaches the page, before the app has answered that.
// Gives null if the next step asks before the event has come.
(event, look) => new Promise((resolve, reject) => {
  const listener = (came) => {
    try {
      resolve(look(came.composedPath()));
    } catch (error) {
      reject(error); // or it would count as an error of the app
    }
  };
  const giveUp = Symbol.for("autotestai.moment");
  window[giveUp]?.();
  window[giveUp] = () => (removeEventListener(event, listener, true), resolve(null));
  if (event) addEventListener(event, listener, { capture: true, once: true });
  else resolve(look([]));
})
