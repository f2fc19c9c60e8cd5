// Talking to the server, and building elements from text.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A failure is thrown as the API's problem document.
export async function call(method, url, { headers, ...options } = {}) {
  headers = { Accept: "application/json", "X-CSRF-Token": document.querySelector("meta[name=csrf]").content, ...headers };
  const response = await fetch(url, { method, headers, ...options }).catch(() => {
    throw { detail: "The server is not answering. Check that it is running, and try again." };
  });
  if (response.status === 401 && url !== "/ui/sign-in") throw { detail: "You are not signed in. Sign in, and try again." };
  if (!response.ok) throw await response.json().catch(() => ({ detail: response.statusText }));
  return response;
}

// Only for HTML from our own templates, which escape all text.
export async function fragment(url) {
  return (await call("GET", url)).text();
}

export function problemNote(text) {
  return element("p", { className: "problem", role: "alert" }, text);
}
