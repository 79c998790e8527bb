// Which finger has which stick or button. The first to land keeps it until it lifts.

const PALM_PX = 90; // a thumb's contact is under half of this
const SPREADING_MS = 200; // a palm lands small, and spreads
const CANCEL_GRACE_MS = 300; // the system took the touch, which is no reason to drop a friend
const TAP_MS = 300;
const STILL_MS = 2000;

function isPalm({ width, height }) {
  return Math.max(width, height) > PALM_PX;
}

// Calls land(event), move(event) and lift(tapped) of `handler`, for one finger at a time.
function track(element, handler) {
  let owner = null;
  let lifting = null;
  const lift = (tapped) => {
    owner = lifting = null;
    handler.lift(tapped);
  };
  const owned = (act) => (event) => event.pointerId === owner?.pointerId && act(event);
  const age = (event) => event.timeStamp - owner.timeStamp;
  element.addEventListener("pointerdown", (event) => {
    event.stopPropagation();
    if (owner || isPalm(event)) return;
    clearTimeout(lifting);
    owner = event;
    element.setPointerCapture(event.pointerId);
    handler.land(event);
  });
  element.addEventListener("pointermove", owned((event) => {
    if (isPalm(event) && age(event) < SPREADING_MS) lift(false);
    else handler.move?.(event);
  }));
  element.addEventListener("pointerup", owned((event) => lift(age(event) < TAP_MS)));
  element.addEventListener("pointercancel", owned(() => {
    owner = null;
    lifting = setTimeout(lift, CANCEL_GRACE_MS, false);
  }));
}

export class Stick {
  offset = null; // [x, y] of the thumb from the centre, while it is down

  // `fixed()` says whether the centre stays where it is drawn, or comes to the thumb.
  constructor(arm, fixed, changed) {
    const { style, classList } = arm;
    const stick = arm.querySelector(".stick");
    let centre, fading;
    const move = (event) => {
      const [x, y] = (this.offset = [event.clientX - centre.x, event.clientY - centre.y].map(Math.round));
      changed(event.type !== "pointermove");
      style.setProperty("--angle", `${Math.atan2(y, x)}rad`);
      style.setProperty("--length", `${Math.hypot(x, y)}px`);
      classList.remove("still");
      clearTimeout(fading);
      fading = setTimeout(() => classList.add("still"), STILL_MS);
    };
    const land = (event) => {
      if (!fixed()) {
        const { x, y } = arm.getBoundingClientRect();
        stick.style.left = `${event.clientX - x}px`;
        stick.style.top = `${event.clientY - y}px`;
      }
      centre = stick.getBoundingClientRect();
      classList.add("down", "tried");
      move(event);
    };
    const lift = () => {
      this.offset = null;
      changed(true);
      stick.style.left = stick.style.top = "";
      style.removeProperty("--length");
      classList.remove("down");
    };
    track(arm, { land, move, lift });
  }
}

export class Button {
  down = false;

  // One that latches stays down after a tap, so that the same thumb can go back to its stick.
  constructor(element, changed) {
    this.name = element.dataset.hold;
    let wasDown = false;
    this.set = (down) => {
      this.down = element.classList.toggle("down", down);
      changed(true);
    };
    track(element, {
      land: () => {
        wasDown = this.down;
        this.set(true);
      },
      lift: (tapped) => this.set("latches" in element.dataset && tapped && !wasDown),
    });
  }
}
