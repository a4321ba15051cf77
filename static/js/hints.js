// First-time hints, each shown until it is dismissed in this browser.

for (const hint of document.querySelectorAll("[data-hint]")) {
  const key = `hint ${hint.dataset.hint}`;
  hint.hidden = Boolean(localStorage.getItem(key));
  hint.querySelector("button").addEventListener("click", () => {
    hint.hidden = true;
    localStorage.setItem(key, "seen");
  });
}
