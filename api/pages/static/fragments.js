// Parts of a page that come later: data-load once, data-watch until nothing in it is busy, and data-dialog links.
import { fragment, problemNote } from "./server.js";

const WATCH_MS = 1000;

// What has an id keeps its tick and its focus, and a choice that was made meanwhile stands.
function replace(place, html) {
  const focused = place.contains(document.activeElement) && document.activeElement.id;
  const ticked = [...place.querySelectorAll("input:checked")].map((box) => box.id);
  const chosen = [...place.querySelectorAll("select")];
  place.innerHTML = html;
  for (const { name, value } of chosen) Object.assign(place.querySelector(`select[name=${name}]`) ?? {}, { value });
  for (const id of ticked) Object.assign(document.getElementById(id) ?? {}, { checked: true });
  if (focused) document.getElementById(focused)?.focus();
}

for (const place of document.querySelectorAll("[data-load]")) {
  fragment(place.dataset.load).then(
    (html) => replace(place, html),
    (problem) => place.prepend(problemNote(problem.detail)),
  );
}

for (const place of document.querySelectorAll("[data-watch]")) {
  const look = async () => {
    await fragment(place.dataset.watch).then((html) => replace(place, html), () => {});
    if (place.querySelector("[data-busy]")) setTimeout(look, WATCH_MS);
  };
  setTimeout(look, WATCH_MS);
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-dialog]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const dialog = document.querySelector("dialog");
  const content = await fragment(link.href).then(
    (html) => new DOMParser().parseFromString(html, "text/html").querySelector("main > *"),
    (problem) => problemNote(problem.detail),
  );
  dialog.lastElementChild.replaceChildren(content);
  dialog.showModal();
  content.querySelector("input, select")?.focus();
});
