// The neighbourhood's date control, and opening its nodes.
import { fragment, problemNote } from "./server.js";

const DAY_MS = 86_400_000;
const form = document.querySelector("[data-picture]");

if (form) {
  const place = document.getElementById("picture");
  const slider = form.querySelector("[type=range]");
  let isDrawing = false, isStale = false;

  // One request at a time, however fast the slider moves.
  async function draw() {
    if ((isStale = isDrawing)) return;
    isDrawing = true;
    const focused = document.activeElement.dataset.open;
    await fragment(`${form.dataset.picture}?${new URLSearchParams(new FormData(form))}`).then(
      (html) => (place.innerHTML = html),
      (problem) => place.replaceChildren(problemNote(problem.detail)),
    );
    if (focused) place.querySelector(`[data-open="${CSS.escape(focused)}"]`)?.focus();
    isDrawing = false;
    if (isStale) draw();
  }

  function toggle(event) {
    const id = event.target.closest("[data-open]")?.dataset.open;
    if (!id || (event.key && event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    const open = new Set(form.elements.open.value.split(",").filter(Boolean));
    if (!open.delete(encodeURIComponent(id))) open.add(encodeURIComponent(id));
    form.elements.open.value = [...open].join(",");
    draw();
  }

  if (slider) {
    const today = Math.floor(Date.now() / DAY_MS);
    Object.assign(slider, { min: Math.floor(Date.parse(slider.dataset.first) / DAY_MS), max: today, defaultValue: today });
  }
  form.addEventListener("input", ({ target }) => {
    if (target === slider) form.elements.at.valueAsNumber = slider.value * DAY_MS;
    else slider.value = target.value ? target.valueAsNumber / DAY_MS : slider.max;
    draw();
  });
  form.addEventListener("reset", () => setTimeout(draw));
  form.addEventListener("submit", (event) => event.preventDefault());
  place.addEventListener("click", toggle);
  place.addEventListener("keydown", toggle);
  place.scrollLeft = (place.scrollWidth - place.clientWidth) / 2;
}
