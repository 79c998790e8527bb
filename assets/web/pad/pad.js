// The controller: it says what is touched, and shows what its screen tells it to.
// The messages are those of protocol/phones.py.

import { Button, Stick } from "./fingers.js";
import { HERE, Line } from "./line.js";
import { memory, moveTo, remember, screenCode } from "./memory.js";

const BEAT_MS = 250;
const MOVE_GAP_MS = 5; // a relay takes 300 messages a second
const SEATED = ["playing", "menu", "typing"];

const $ = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];

let view = { stage: screenCode ? "calling" : "dialling" };
let sentAt = 0;
let pending = null;
let moving = false;

const line = new Line(screenCode, { hello, hear, lost });
const sticks = all(".arm").map((arm) => new Stick(arm, () => !view.autoGrab, report));
const buttons = all("[data-hold]").map((element) => new Button(element, report));

function hello() {
  const name = memory.seatedAt === screenCode ? memory.name : "";
  return { type: "hello", token: memory.token, name };
}

// A press goes at once. A move may wait a moment for the other thumb's.
function report(urgent) {
  const wait = urgent ? 0 : sentAt + MOVE_GAP_MS - performance.now();
  clearTimeout(pending);
  pending = setTimeout(report, wait > 0 ? wait : BEAT_MS, true);
  if (wait > 0) return;
  sentAt = performance.now();
  const thumbs = sticks.map((stick) => stick.offset);
  const held = buttons.filter((button) => button.down).map((button) => button.name);
  line.send({ type: "touch", thumbs, held, dead: memory.dead, full: memory.full });
  if (!held.length && !thumbs.some(Boolean)) followTheScreen();
}

// Play goes on without this. It is so that a reload has a relay to load the page from.
function followTheScreen() {
  if (!moving && line.address && line.address !== HERE) {
    moving = true;
    moveTo(line.address.replace("ws", "http"));
  }
}

function hear(message) {
  if (message.type === "buzz") {
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(message.ms);
  } else if (message.type === "dismissed") {
    line.close();
    show({ stage: "dismissed", why: message.why });
  } else {
    remember({ seatedAt: message.stage === "naming" ? "" : screenCode });
    show(message);
    report(true);
  }
}

function lost() {
  if (SEATED.includes(view.stage)) $("lost").hidden = false;
  else show({ stage: "calling" });
}

function show(next) {
  const before = view;
  view = next;
  const { dataset, classList } = document.body;
  Object.assign(dataset, { stage: view.stage, seat: view.seat ?? "" });
  classList.toggle("manual", !view.autoGrab);
  for (const part of all("[data-stages]")) part.hidden = !part.dataset.stages.includes(view.stage);
  for (const part of all("[data-why]")) part.hidden = part.dataset.why !== view.why;
  $("lost").hidden = true;
  $("watching").hidden = view.stage !== "playing" || dataset.seat !== "";
  $("more").hidden ||= view.stage !== before.stage;
  $("player").textContent = view.name ?? "";
  $(view.autoGrab ? "automatic" : "manual").checked = true;
  $("automatic").disabled = view.unassisted;
  $("unassisted").hidden = !view.unassisted;
  $("names").replaceChildren(...(view.names ?? []).map(nameButton));
  if (view.autoGrab !== before.autoGrab) buttons.forEach((button) => button.set(false));
}

function nameButton(name) {
  const button = Object.assign(document.createElement("button"), { textContent: name });
  button.onclick = () => ($("name").value = name);
  return button;
}

function dial(code) {
  location.hash = encodeURIComponent(code);
}

function sizeSticks() {
  document.body.style.setProperty("--full", `${memory.full}px`);
}

const deeds = {
  retry: () => location.reload(),
  redial: () => dial(""),
  getUp: () => line.send({ type: "getUp" }),
  fill: () => document.documentElement.requestFullscreen(),
};
for (const button of all("[data-do]")) button.onclick = deeds[button.dataset.do];
all("[data-do=fill]")[0].hidden = !document.fullscreenEnabled;
// A browser sends no click while another finger is down.
for (const button of all("[data-tap=more]")) {
  button.onpointerup = () => ($("more").hidden = !$("more").hidden);
}

$("dial").onsubmit = (event) => {
  event.preventDefault();
  dial($("code").value.trim());
};
$("name").value = memory.name;
$("sit").onsubmit = (event) => {
  event.preventDefault();
  $("name").blur();
  remember({ name: $("name").value, seatedAt: screenCode });
  line.send(hello());
};
for (const id of ["automatic", "manual"]) {
  $(id).onchange = () => line.send({ type: "setAutoGrab", on: $("automatic").checked });
}
for (const id of ["dead", "full"]) {
  $(id).value = memory[id];
  $(id).oninput = () => {
    remember({ [id]: $(id).valueAsNumber });
    sizeSticks();
  };
}

// Safari zooms whatever the viewport says, and a long press opens a menu.
document.addEventListener("gesturestart", (event) => event.preventDefault());
all("main")[0].oncontextmenu = (event) => event.preventDefault();
window.onhashchange = () => location.reload();

// A locked phone's sockets die unnoticed, so it hangs up and rings again.
function followVisibility() {
  if (document.hidden) line.close();
  else if (screenCode && view.stage !== "dismissed") line.open();
}
document.onvisibilitychange = followVisibility;

sizeSticks();
show(view);
followVisibility();
