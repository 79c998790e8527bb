// The line to the screen. It waits on every relay that the screen may move to, because a relay
// whose machine has died says no goodbye.

const REDIAL_MS = 400;
const RINGING_MS = 3000;
const KEEP_ALIVE_MS = 4000;

export const HERE = new URL("pad", location.href).href.replace("http", "ws");

export class Line {
  #sockets = new Map(); // by address
  #wanted = new Set([HERE]);
  #greeted = null; // the socket that was given the latest hello
  #active = null; // the one that the screen answers on
  #open = false;

  // `page` has hello(), hear(message) and lost().
  constructor(code, page) {
    this.code = code;
    this.page = page;
    setInterval(() => this.#sockets.forEach((socket) => say(socket, "")), KEEP_ALIVE_MS);
  }

  get address() {
    return this.#active?.url;
  }

  send(message) {
    say(this.#active, JSON.stringify(message));
  }

  open() {
    this.#open = true;
    this.#dialAll();
  }

  close() {
    this.#open = false;
    this.#sockets.forEach((socket) => this.#drop(socket));
  }

  #dialAll() {
    for (const address of this.#wanted) {
      if (this.#open && !this.#sockets.has(address)) this.#dial(address);
    }
  }

  #dial(address) {
    const socket = new WebSocket(address);
    const unanswered = setTimeout(() => socket.close(), RINGING_MS);
    this.#sockets.set(address, socket);
    socket.onopen = () => {
      clearTimeout(unanswered);
      socket.send(this.code);
    };
    socket.onmessage = ({ data }) => this.#hear(socket, JSON.parse(data));
    socket.onclose = () => {
      this.#drop(socket);
      setTimeout(() => this.#dialAll(), REDIAL_MS);
    };
  }

  #drop(socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
    this.#sockets.delete(socket.url);
    this.#lose(socket);
  }

  #lose(socket) {
    if (socket === this.#active) {
      this.#active = null;
      this.page.lost();
    }
  }

  #hear(socket, message) {
    if (message.type === "presence") {
      if (!message.here) return this.#lose(socket);
      this.#greeted = socket;
      return say(socket, JSON.stringify(this.page.hello()));
    }
    // One relay may go by two names, and then this page has replaced itself.
    if (message.why === "replaced" && socket !== this.#greeted) return;
    if (message.type === "view") {
      this.#active = socket;
      this.#follow(message.homes.map((home) => new URL(`${home}/pad`).href));
    }
    this.page.hear(message);
  }

  #follow(homes) {
    const reachable = homes.filter((home) => HERE.startsWith("ws:") || home.startsWith("wss:"));
    this.#wanted = new Set([HERE, this.address, ...reachable]);
    this.#sockets.forEach((socket) => this.#wanted.has(socket.url) || this.#drop(socket));
    this.#dialAll();
  }
}

function say(socket, text) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(text);
}
