// Copies the players' link, and does not leave the game master's in sight.
"use strict";
{
  const SHOWN_MS = 60000;

  for (const button of document.querySelectorAll("[data-copy]")) {
    button.hidden = !navigator.clipboard; // browsers give the clipboard only to https and localhost
    button.addEventListener("click", async () => {
      await navigator.clipboard.writeText(button.dataset.copy);
      button.textContent = button.dataset.copied;
    });
  }

  for (const secret of document.querySelectorAll("details.secret")) {
    const hide = () => (secret.open = false);
    let timer;
    secret.addEventListener("toggle", () => {
      clearTimeout(timer);
      timer = setTimeout(hide, SHOWN_MS);
    });
    document.addEventListener("visibilitychange", hide);
  }
}
