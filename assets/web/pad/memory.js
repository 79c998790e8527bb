// What this phone remembers: its token, its player's name and its sticks.
// A browser keeps that for each address, so a move to another relay carries it in the fragment.

const KEY = "bumsrush";
const [code, carried] = location.hash.slice(1).split("&");

function stored() {
  try {
    return JSON.parse(carried ? decodeURIComponent(carried) : localStorage.getItem(KEY));
  } catch {
    return null; // storage is blocked
  }
}

function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function typedCode() {
  try {
    return decodeURIComponent(code);
  } catch {
    return code; // which a relay will say is no code
  }
}

export const screenCode = typedCode();
export const memory = { token: newToken(), name: "", seatedAt: "", dead: 8, full: 64, ...stored() };

export function remember(changes) {
  Object.assign(memory, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(memory));
  } catch {
    // The name alone then wins the seat back.
  }
}

export function moveTo(page) {
  location.replace(`${page}#${code}&${encodeURIComponent(JSON.stringify(memory))}`);
}

remember({});
if (carried) history.replaceState(null, "", `#${code}`);
