// Getting a person's attention: refusals, their turn, and new lines in the log.

import { onMessage } from "./connection.js";

const TOAST_MS = 7000;
const NEAR_THE_END_PX = 60;
const TICKER_LINES = 3;

const feed = document.getElementById("feed");
const toasts = document.getElementById("toasts");
const ticker = document.getElementById("ticker");
const title = document.title;
let alert = "";
let following = true;
let linesSeen = feed.children.length;
let tickerTimer;

const fade = (toast) => setTimeout(() => toast.remove(), TOAST_MS);
[...toasts.children].forEach(fade);

function toast(text) {
  const notice = Object.assign(document.createElement("p"), { className: "notice error", textContent: text });
  toasts.replaceChildren(notice);
  fade(notice);
}

function announceTurn() {
  const now = document.querySelector("[data-alert]").dataset.alert;
  document.title = now ? `▶ Your move · ${title}` : title;
  if (now && now !== alert && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  alert = now;
}

// On a phone the log is in another tab, so its newest lines show briefly over the map.
function tick(lines) {
  if (!lines.length) return;
  ticker.append(...lines.map((line) => line.cloneNode(true)));
  ticker.replaceChildren(...[...ticker.children].slice(-TICKER_LINES));
  clearTimeout(tickerTimer);
  tickerTimer = setTimeout(() => ticker.replaceChildren(), TOAST_MS);
}

export function followLog() {
  if (following) feed.scrollTop = feed.scrollHeight;
}

feed.addEventListener("scroll", () => {
  if (feed.clientHeight) following = feed.scrollHeight - feed.scrollTop - feed.clientHeight < NEAR_THE_END_PX;
});

onMessage({
  after(message) {
    if (message.answer && !message.answer.accepted) toast(message.answer.reason);
    if (!message.content || message.draft) return;
    if (!("epoch" in message)) tick([...feed.children].slice(linesSeen));
    linesSeen = feed.children.length;
    announceTurn();
    followLog();
  },
});

announceTurn();
followLog();
