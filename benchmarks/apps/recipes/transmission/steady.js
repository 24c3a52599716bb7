// The daemon pauses a torrent up to half a second after it has answered. The list would show that only at its next poll.
$(document).ajaxSuccess((event, request, { url }) => {
  if (url.includes("torrent-stop"))
    for (const delay of [200, 400, 600, 800]) setTimeout(() => transmission.refreshTorrents(), delay);
});
