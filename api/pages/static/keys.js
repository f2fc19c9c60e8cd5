// Keys: / to search anywhere, and j, k, a, r and u in the review queue.
const proposals = [...document.querySelectorAll("[data-proposal]")];
const current = () => document.activeElement.closest("[data-proposal]");
const moveTo = (index) => proposals[Math.max(0, Math.min(index, proposals.length - 1))].focus();

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, textarea, select, dialog")) return;
  const step = { j: 1, k: -1 }[event.key];
  if (event.key === "/") document.getElementById("search").focus();
  else if (location.pathname !== "/ui/review") return;
  else if (step && proposals.length) moveTo(proposals.indexOf(current()) + step);
  // A key that is held down must not decide one proposal after another.
  else if (event.repeat) return;
  else if (event.key === "u") document.querySelector("#flash form")?.requestSubmit();
  else if (event.key === "a" || event.key === "r") current()?.querySelector(`[data-key=${event.key}]`)?.click();
  else return;
  event.preventDefault();
});

// After a verdict, the next proposal has taken its place.
document.addEventListener("submit", ({ target }) => {
  const place = proposals.indexOf(target.closest("[data-proposal]"));
  if (place >= 0) sessionStorage.proposal = place;
});
if (proposals.length) moveTo(Number(sessionStorage.proposal ?? 0));
sessionStorage.removeItem("proposal");
