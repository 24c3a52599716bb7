// Stops the uptime, numbers new folders instead of naming them at random, and drops a late warning about root.
document.addEventListener("DOMContentLoaded", () => {
  let folders = 0;
  const response = (answer) => {
    if (answer.data?.uptime) answer.data.uptime = 0;
    if (answer.data?.random) answer.data.random = `share${String(++folders).padStart(5, "0")}`;
    if (answer.data?.errors?.filter)
      answer.data.errors = answer.data.errors.filter(({ message }) => !/privileged/.test(message));
    return answer;
  };
  angular.module("syncthing").config(["$httpProvider", (http) => http.interceptors.push(() => ({ response }))]);
});
