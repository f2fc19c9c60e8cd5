// Forms that call the API. A form or its button says how:
//   data-api      the method and the address          data-etag     sent as If-Match
//   data-fixed    JSON that joins the fields          data-fields   only these fields are sent
//   data-whole    empty fields are sent too           data-confirm  asked first
//   data-done     said afterwards, with any {member} of the answer
//   data-next     where to go, else this page again   data-show     where an answer in HTML goes
// A PATCH sends only what was changed, so that it overwrites nobody else's edit.
import { call, element, problemNote } from "./server.js";

// On a form, a field called "dataset" hides the property.
const dataOf = (source) => (source ? Reflect.get(HTMLElement.prototype, "dataset", source) : {});

function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  if ("list" in field.dataset) return field.value.split("\n").filter((line) => line.trim());
  return field.dataset.id ?? field.value;
}

function isChanged(field) {
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  if (field.type === "select-one") return !field.selectedOptions[0].defaultSelected;
  return field.value !== field.defaultValue || "edited" in field.dataset;
}

function fieldsOf(form, how, method) {
  const isWanted = (field) => (method === "PATCH" ? isChanged(field) : "whole" in how || valueOf(field) !== "");
  const fields = [...form.elements].filter((field) => field.name && isWanted(field));
  const sent = fields.filter((field) => how.fields?.split(" ").includes(field.name) ?? true);
  return Object.fromEntries(sent.map((field) => [field.name, valueOf(field)]));
}

function showProblem(form, problem) {
  const fieldOf = (error) => form.querySelector(`label [name="${CSS.escape(error.field)}"]`);
  const errors = problem.errors ?? [];
  if (errors.length && errors.every(fieldOf)) {
    for (const error of errors) {
      fieldOf(error).ariaInvalid = "true";
      fieldOf(error).closest("details")?.setAttribute("open", "");
      fieldOf(error).closest("label").append(problemNote(error.message[0].toUpperCase() + error.message.slice(1)));
    }
    return fieldOf(errors[0]).focus();
  }
  const stale = "Someone has changed this since you opened it. Reload the page to see how, and try again.";
  const note = problemNote(problem.status === 412 ? stale : (problem.detail ?? String(problem)));
  const names = [...form.querySelectorAll("[data-complete]:not([data-id])")];
  const unclear = names.find((field) => field.value.trim() && note.textContent.includes(field.value.trim()));
  for (const { id, name, description } of problem.candidates ?? []) {
    const choose = () => {
      unclear.value = name;
      unclear.dataset.id = id;
      note.remove();
      unclear.focus();
    };
    const words = `${name} (${description})`;
    note.append(unclear ? element("button", { type: "button", onclick: choose }, words) : `\n${words}`);
  }
  form.append(note);
  note.scrollIntoView({ block: "nearest" });
}

async function submit(form, button) {
  const how = { ...dataOf(form), ...dataOf(button) };
  if (how.confirm && !confirm(how.confirm)) return;
  let [method, url] = how.api.split(" ");
  if (how.show) {
    const html = await (await call(method, url, { body: new FormData(form, button) })).text();
    Object.assign(document.querySelector(how.show), { innerHTML: html }).focus();
    return;
  }
  const fixed = [form, button].map((source) => JSON.parse(dataOf(source).fixed ?? "{}"));
  const fields = Object.assign(fieldsOf(form, how, method), ...fixed);
  const headers = { "Content-Type": "application/json", ...(how.etag && { "If-Match": `"${how.etag}"` }) };
  if (method === "DELETE") url += `?${new URLSearchParams(fields)}`;
  const response = await call(method, url, { headers, body: method === "DELETE" ? null : JSON.stringify(fields) });
  const answer = (response.status !== 204 && (await response.json())) || {};
  const filled = (text, quote) => text.replace(/{(\w+)}/g, (_, name) => quote(answer[name]));
  const change = url.endsWith("/undo") ? null : (response.headers.get("Change-Id") ?? answer.change);
  const kept = answer.kept?.length ? ` Some of it stays: ${answer.kept.slice(0, 3).join("; ")}` : "";
  if (how.done) sessionStorage.flash = JSON.stringify({ text: filled(how.done, String) + kept, change });
  if (how.next) location.assign(filled(how.next, encodeURIComponent));
  else location.reload();
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!dataOf(form).api) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.querySelectorAll(".problem").forEach((note) => note.remove());
  form.querySelectorAll("[aria-invalid]").forEach((field) => (field.ariaInvalid = null));
  form.ariaBusy = "true";
  await submit(form, event.submitter).catch((problem) => showProblem(form, problem));
  form.ariaBusy = null;
});

// A preview stands only for the file and the options that it was made from.
document.addEventListener("change", ({ target }) => {
  if (target.form?.id) document.querySelector(`[data-cleared-by="${target.form.id}"]`)?.replaceChildren();
});

if (sessionStorage.flash) {
  const { text, change } = JSON.parse(sessionStorage.flash);
  const flash = document.getElementById("flash");
  sessionStorage.removeItem("flash");
  flash.append(element("span", {}, text));
  if (change) {
    const undo = element("form", {}, element("button", {}, "Undo"));
    Object.assign(undo.dataset, { api: `POST /history/${change}/undo`, done: `Change ${change} was undone.` });
    flash.append(undo);
  }
  flash.append(element("button", { className: "close", ariaLabel: "Dismiss", onclick: () => flash.replaceChildren() }, "×"));
}
