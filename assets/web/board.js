// Shows what the relay streams. Whatever a player wrote goes into the page as a text node.

const SEATS = [0, 1, 2, 3];
const SILENCE_MS = 7000; // the relay speaks every two seconds
const LEAF_MS = 8000;
const LONG_NAME = 10; // characters, past which it is written smaller

const $ = (selector, within = document) => within.querySelector(selector);

// Each slot takes true to be shown, false to be hidden, text, nodes, or values for its wording.
function fill(element, values) {
  for (const [name, value] of Object.entries(values)) {
    const slot = $(`[data-slot=${name}]`, element);
    const { wording } = slot.dataset;
    slot.hidden = value === false || value === null || value === undefined;
    if (slot.hidden || value === true) continue;
    const content = wording ? wording.replace(/\{\w+\}/, () => value) : value;
    slot.replaceChildren(...[content].flat());
  }
  return element;
}

function stamp(template, values, data = {}) {
  const element = $(`template#${template}`).content.firstElementChild.cloneNode(true);
  Object.assign(element.dataset, data);
  return fill(element, values);
}

function list(section, items) {
  $(".leaves", section).replaceChildren(...items);
  $(".blank", section).hidden = items.length > 0;
  dotLeaves();
}

const titled = (level) => `${level.number} ${level.name}`.trim();
const isolated = (name) => `\u2068${name}\u2069`; // or one in Hebrew would reorder its neighbours

function clock(seconds) {
  return `${Math.floor(seconds / 60)}:${(seconds % 60).toFixed(2).padStart(5, "0")}`;
}

function crowd({ count, names }) {
  const others = count > names.length ? ` +${count - names.length}` : "";
  return count > 0 && names.map(isolated).join(", ") + others;
}

function seat(number, sitter) {
  const { name, wins, host, away, computer, won } = sitter ?? {};
  const kind = !sitter ? "free" : away ? "away" : won ? "winner" : computer ? "computer" : "person";
  const values = { name: name || false, wins, host: host && !away, away, computer, free: !sitter };
  return stamp("seat", values, { seat: number, kind, long: name?.length > LONG_NAME });
}

function room({ code, owner, stage, level, showdown, seats, queue, watchers }) {
  const values = {
    code: `${code.slice(0, 3)} ${code.slice(3)}`,
    level: level && titled(level),
    owner: !level && isolated(owner),
    showdown: Boolean(showdown),
    ranked: showdown?.ranked,
    goal: showdown?.to_win,
    seats: SEATS.map((number) => seat(number, seats.find((it) => it.seat === number))),
    queue: crowd(queue),
    watchers: crowd(watchers),
  };
  return stamp("room", values, { stage });
}

function time({ level, seconds, clean, party }) {
  const players = party.map(({ seat, name }) => stamp("player", { name }, { seat }));
  const values = { level: titled(level), time: clock(seconds), assisted: !clean, party: players };
  return stamp("time", values);
}

const standing = (name, score) => stamp("standing", { name, score });

const views = {
  rooms({ count, rooms }) {
    fill($("#rooms"), { count: count || false }).dataset.rooms = rooms.length;
    list($("#rooms"), rooms.map(room));
  },
  tonight({ available, times, wins, ratings }) {
    list($("#times"), times.map(time));
    list($("#wins"), wins.map((it) => standing(it.name, `${it.wins} / ${it.matches}`)));
    list($("#ratings"), ratings.map((it) => standing(it.name, it.rating)));
    document.body.classList.toggle("no-scores", !available);
    for (const notice of document.querySelectorAll(".down")) notice.hidden = available;
  },
  join({ address, board, qr }) {
    fill($("#join"), { address, qr: Boolean(qr) });
    if (qr) Object.assign($("#join img"), { src: qr, alt: board });
  },
  pulse() {},
};

// Nobody can scroll a projector, so a list that is too long for it turns its own leaves.

function leavesOf(list) {
  const height = list.clientHeight || 1;
  const slack = 0.05; // of a leaf, for rounding
  const count = Math.ceil(list.scrollHeight / height - slack);
  return { count, shown: Math.ceil(list.scrollTop / height - slack) };
}

function dotLeaves() {
  for (const list of document.querySelectorAll(".leaves")) {
    const { count, shown } = leavesOf(list);
    const dots = Array.from({ length: count > 1 ? count : 0 }, () => document.createElement("i"));
    dots[shown]?.classList.add("shown");
    $(".leaf", list.parentElement).replaceChildren(...dots);
  }
}

function turnLeaves() {
  for (const list of document.querySelectorAll(".leaves")) {
    const { count, shown } = leavesOf(list);
    if (count > 1) list.scrollTo({ top: ((shown + 1) % count) * list.clientHeight });
  }
}

let source, watchdog;

function expectNews() {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    $("#lost").hidden = false;
    listen();
  }, SILENCE_MS);
}

// A hidden tab lets go, as a browser has only six connections to a host.
function listen() {
  source?.close();
  clearTimeout(watchdog);
  if (document.hidden) return;
  const port = location.port || (location.protocol === "https:" ? 443 : 80);
  const at = `${location.protocol}//${location.hostname}:${port}`;
  source = new EventSource(`/api/live?${new URLSearchParams({ at })}`);
  for (const [kind, show] of Object.entries(views)) {
    source.addEventListener(kind, ({ data }) => {
      $("#lost").hidden = true;
      expectNews();
      show(JSON.parse(data));
    });
  }
  expectNews();
}

document.addEventListener("visibilitychange", listen);
document.addEventListener("scroll", dotLeaves, true);
addEventListener("resize", dotLeaves);
setInterval(turnLeaves, LEAF_MS);
listen();
