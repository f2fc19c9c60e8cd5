// Completion in any input with data-complete: kinds of entity, "any", or "all" to take in articles and go there.
// A chosen entity shows its name and keeps its id in data-id, since names are not unique.
import { call, element } from "./server.js";

const PAUSE_MS = 80;
const list = element("ul", { id: "completions", role: "listbox", ariaLabel: "Suggestions" });
let input, timer, options = [], chosen = -1, asked = 0;

function close() {
  asked++;
  clearTimeout(timer);
  list.remove();
  options = [];
  input?.setAttribute("aria-expanded", "false");
  input?.removeAttribute("aria-activedescendant");
}

function pick(option) {
  if (input.dataset.complete === "all") return location.assign(option.href);
  input.value = option.name;
  input.dataset.id = option.id;
  close();
}

async function suggest() {
  const mine = ++asked;
  // A fact's relation says what kinds its ends can be.
  const kinds = input.form.elements.relation?.selectedOptions[0].dataset[input.name] ?? input.dataset.complete;
  const answer = await call("GET", `/ui/suggest?${new URLSearchParams({ q: input.value, kinds })}`).then(
    (response) => response.json(),
    () => ({ options: [] }),
  );
  if (mine !== asked) return;
  if (!answer.options.length) return close();
  [options, chosen] = [answer.options, -1];
  const item = (option, index) =>
    element("li", { id: `completion-${index}`, role: "option", onclick: (event) => (event.preventDefault(), pick(option)) },
      option.name, element("small", {}, option.about));
  list.replaceChildren(...options.map(item));
  input.after(list);
  input.ariaExpanded = "true";
}

// The input keeps the focus while an option is clicked.
list.addEventListener("mousedown", (event) => event.preventDefault());

document.addEventListener("focusin", ({ target }) => {
  close();
  input = target.dataset.complete && target;
  if (!input) return;
  Object.assign(input, { role: "combobox", autocomplete: "off", ariaAutoComplete: "list", ariaExpanded: "false" });
  input.setAttribute("aria-controls", list.id);
});
document.addEventListener("focusout", close);

document.addEventListener("input", ({ target }) => {
  if (!target.dataset.complete) return;
  input = target;
  delete input.dataset.id;
  input.dataset.edited = "";
  clearTimeout(timer);
  timer = setTimeout(suggest, PAUSE_MS);
});

document.addEventListener("keydown", (event) => {
  if (event.target !== input || !options.length) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    chosen = ((chosen < 0 && step < 0 ? 0 : chosen) + step + options.length) % options.length;
    [...list.children].forEach((item, index) => (item.ariaSelected = String(index === chosen)));
    input.setAttribute("aria-activedescendant", list.children[chosen].id);
    list.children[chosen].scrollIntoView({ block: "nearest" });
  } else if (event.key === "Enter" && chosen >= 0) pick(options[chosen]);
  else if (event.key === "Escape") close();
  else return;
  event.preventDefault();
});

document.addEventListener("formdata", ({ target, formData }) => {
  for (const field of target.querySelectorAll("[data-id]")) formData.set(field.name, field.dataset.id);
}, true);
