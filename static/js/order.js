// Keeps whoever is acting in view, in a turn order that is wider than the screen.

const field = document.querySelector(".field-of-battle");
let followed;

function follow() {
  const strip = field.querySelector("[data-follow]");
  const active = strip?.querySelector(".active");
  if (active && active.textContent !== followed) strip.scrollTo(active.offsetLeft - strip.clientWidth / 3, 0);
  followed = active?.textContent;
}

new MutationObserver(follow).observe(field, { subtree: true, childList: true, characterData: true });
follow();
