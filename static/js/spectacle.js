// A spectacle that is on the page as it loads has already happened, so a reload does not play it again.

const seen = new CSSStyleSheet();
for (const { id } of document.querySelectorAll("[data-link] .spectacle")) seen.insertRule(`#${CSS.escape(id)} { display: none }`);
document.adoptedStyleSheets = [...document.adoptedStyleSheets, seen];
