// A bare matter-js world with characters of 11 bodies: what our simulation's step is compared with.
// Reads a scene and its inputs from stdin (see matter.py), and prints what each round cost.

const { Bodies, Body, Composite, Constraint, Engine, Query, Sleeping, Vector } = require("matter-js");

const scene = JSON.parse(require("fs").readFileSync(0));
const STEP_MS = 1000 / 60 / scene.substeps;
const [WORLD, HEAD, ARM, HAND, PROP] = [1, 2, 4, 8, 16];
const [SEGMENT, SHOULDER, GRAB_RADIUS] = [22, 18, 18];
const WEIGHTS = [1, 0.85, 0.7, 0.55];
const [REACH_GAIN, LIMP_GAIN, MOST_FORCE] = [0.0016, 0.15, 0.0011];

const engine = Engine.create({ enableSleeping: true, gravity: { x: 0, y: 1.15, scale: 0.001 } });
const add = (thing) => (Composite.add(engine.world, thing), thing);
const layer = (category, mask = -1) => ({ collisionFilter: { category, mask, group: 0 } });
const join = (bodyA, pointA, bodyB, pointB, more) =>
  add(Constraint.create({ bodyA, pointA, bodyB, pointB, length: 0, ...more }));
const across = (x) => ({ x, y: 0 });

function weighing(mass, body) {
  Body.setMass(body, mass);
  body.sleepThreshold = body.collisionFilter.category === PROP ? 30 : Infinity;
  return add(body);
}

function arm(head, side) {
  const { x, y } = head.position;
  let [last, end, joint] = [head, SHOULDER, { stiffness: 1 }];
  const hang = (body, half) => {
    join(last, across(side * end), body, across(-side * half), joint);
    [last, end, joint] = [body, half, { stiffness: 0.9, damping: 0.08 }];
    return body;
  };
  const segments = WEIGHTS.map((_, at) => {
    const centre = x + side * (SHOULDER + SEGMENT * (at + 0.5));
    const options = { chamfer: { radius: 3.9 }, ...layer(ARM, WORLD | PROP) };
    return hang(weighing(0.05, Bodies.rectangle(centre, y, SEGMENT, 8, options)), SEGMENT / 2);
  });
  const options = { friction: 0.9, ...layer(HAND, WORLD | PROP) };
  const wrist = x + side * (SHOULDER + SEGMENT * WEIGHTS.length);
  const hand = hang(weighing(0.12, Bodies.circle(wrist, y, 10, options)), 0);
  return { head, side, segments, hand, grip: null };
}

function character([x, y]) {
  const options = { frictionAir: 0.012, restitution: 0.15, ...layer(HEAD, WORLD | PROP | HEAD) };
  const head = weighing(1.2, Bodies.circle(x, y, 26, options));
  return [arm(head, -1), arm(head, 1)];
}

// Like ours, ropes and swings can be held, and everything passes through them.
function rope([x, y, links]) {
  let [last, end] = [undefined, { x, y }];
  for (let link = 0; link < links; link++) {
    const centre = y + scene.link * (link + 0.5);
    const body = weighing(0.05, Bodies.rectangle(x, centre, 8, scene.link, layer(PROP, 0)));
    join(last, end, body, { x: 0, y: -scene.link / 2 }, { stiffness: 0.9 });
    [last, end] = [body, { x: 0, y: scene.link / 2 }];
  }
}

function swing([x, y, length, angle]) {
  const options = { frictionAir: 0, ...layer(PROP, 0) };
  const at = Vector.add({ x, y }, Vector.rotate({ x: 0, y: length }, angle));
  const bar = weighing(1, Bodies.rectangle(at.x, at.y, 60, 12, options));
  join(undefined, { x, y }, bar, across(0), { length, stiffness: 1 });
}

function aim({ head, side, segments }, x, y) {
  const limp = !x && !y;
  const way = limp ? { x: 0, y: 1 } : Vector.normalise({ x, y });
  const shoulder = Vector.add(head.position, Vector.rotate(across(side * SHOULDER), head.angle));
  segments.forEach((segment, at) => {
    const wanted = Vector.add(shoulder, Vector.mult(way, SEGMENT * (at + 0.5)));
    const toward = Vector.sub(wanted, segment.position);
    const strength = Vector.magnitude(toward) * REACH_GAIN * WEIGHTS[at];
    const force = Math.min(strength, MOST_FORCE) * (limp ? LIMP_GAIN : 1);
    Body.applyForce(segment, segment.position, Vector.mult(Vector.normalise(toward), force));
  });
}

function grab(arm, held) {
  if (arm.grip && !held) {
    Composite.remove(engine.world, arm.grip);
    arm.grip = null;
  } else if (held && !arm.grip) {
    const at = arm.hand.position;
    const reach = { x: GRAB_RADIUS, y: GRAB_RADIUS };
    const near = Query.region(arm.holds, { min: Vector.sub(at, reach), max: Vector.add(at, reach) });
    if (near.length) {
      const offset = Vector.sub(at, near[0].position);
      Sleeping.set(near[0], false);
      arm.grip = join(arm.hand, across(0), near[0], offset, { stiffness: 0.95, damping: 0.12 });
    }
  }
}

const box = ([x, y, w, h], options) => Bodies.rectangle(x + w / 2, y + h / 2, w, h, options);
scene.walls.forEach((wall) => add(box(wall, { isStatic: true, ...layer(WORLD) })));
scene.crates.forEach((crate) => weighing(1, box(crate, layer(PROP))));
scene.ropes.forEach(rope);
scene.swings.forEach(swing);
const scenery = [...engine.world.bodies];
const arms = scene.heads.flatMap(character);
for (const arm of arms) {
  const others = arms.filter((it) => it.head !== arm.head);
  const heads = new Set(others.map((it) => it.head));
  arm.holds = [...others.map((it) => it.hand), ...heads, ...scenery];
}

const [left, top, right, bottom] = scene.inside;
const inside = ({ position: { x, y } }) => left <= x && x <= right && top <= y && y <= bottom;

const rounds = scene.rounds.map((ticks) => {
  const steps = ticks.flatMap((inputs) => Array(scene.substeps).fill(inputs));
  const began = process.cpuUsage();
  let [steering, solving] = [0, 0];
  for (const inputs of steps) {
    const start = performance.now();
    arms.forEach((arm, at) => {
      aim(arm, inputs[at][0], inputs[at][1]);
      grab(arm, inputs[at][2]);
    });
    const steered = performance.now();
    Engine.update(engine, STEP_MS);
    steering += steered - start;
    solving += performance.now() - steered;
  }
  const { user, system } = process.cpuUsage(began);
  return {
    step: (user + system) / ticks.length,
    engineShare: solving / (solving + steering),
    awake: scenery.filter((body) => !body.isStatic && !body.isSleeping).length,
    strays: engine.world.bodies.filter((body) => !body.isStatic && !inside(body)).length,
  };
});
console.log(JSON.stringify(rounds));
