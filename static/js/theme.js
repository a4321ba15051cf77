// Loaded before the page is drawn, so that the wrong theme never flashes.

document.documentElement.classList.toggle("light", Boolean(localStorage.getItem("light")));
