import { Board, boxAt } from "./board.js";
import { UNREACHABLE, clockText, complain, make, one, tableRow } from "./common.js";

const KEYS = {
  ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right",
  KeyW: "up", KeyS: "down", KeyA: "left", KeyD: "right", Space: "bomb",
};
const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
const board = new Board(one("canvas")), login = one("#login"), socket = io(location.origin, { query: "room=1" });
// Kept for this tab, so that a reload goes on with the same player.
let player = JSON.parse(sessionStorage.getItem("player")), seen = Boolean(player);
let level, state, room, audio, held = [];
const sounds = new Map();

function become(next) {
  player = next;
  seen = false;
  held = [];
  sessionStorage.setItem("player", JSON.stringify(player));
  login.hidden = Boolean(player);
  if (!player) {
    login.querySelector("h1").textContent = "Kaboom! Again?";
    login.querySelector("button").focus();
  }
}

login.hidden = Boolean(player);
login.nick.value = localStorage.getItem("name") || "";
login.onsubmit = async (event) => {
  event.preventDefault();
  if (login.inert) return;
  login.inert = true;
  localStorage.setItem("name", login.nick.value);
  try {
    const reply = await fetch("/create/" + encodeURIComponent(login.nick.value.toWellFormed?.() ?? login.nick.value));
    const text = await reply.text(), [token, id] = text.split(",");
    const joined = reply.ok && /^\d+,\d+$/.test(text);
    complain(joined ? "" : reply.status >= 400 && text ? text : "Type a name with a letter in it.");
    if (joined) become({ token, id: Number(id) });
    order("update");
  } catch {
    complain(UNREACHABLE);
  }
  login.inert = false;
};

const order = (word) => player && socket.emit("order", { authCode: player.token, order: word });

function press(word) {
  if (word !== "bomb") held = [word, ...held.filter((other) => other !== word)];
  order(word);
}

const release = (word) => (held = held.filter((other) => other !== word));

function keepWalking(me) {
  const pieces = [...Object.values(state.men), ...Object.values(state.bombs)].filter(Boolean);
  const isFree = (x, y) => level.map[y]?.[x] < 512 && !boxAt(state, x, y)
    && !pieces.some((piece) => Math.round(piece.x) === x && Math.round(piece.y) === y);
  const word = held.find((way) => isFree(me.x + STEPS[way][0], me.y + STEPS[way][1]));
  if (word && me.action === 0 && !me.next) order("i" + word);
}

addEventListener("keydown", (event) => {
  if (!player || !KEYS[event.code] || event.target.closest("#say") || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (!event.repeat) press(KEYS[event.code]);
});
addEventListener("keyup", (event) => release(KEYS[event.code]));
addEventListener("blur", () => (held = []));
for (const button of one("#pad").children) {
  button.onpointerdown = () => press(button.value);
  button.onpointerup = button.onpointercancel = button.onpointerleave = () => release(button.value);
  button.oncontextmenu = (event) => event.preventDefault();
}

// A browser allows sound only after a touch or a key.
for (const type of ["pointerup", "keydown", "submit"]) addEventListener(type, () => (audio ??= new AudioContext()).resume());

async function sound(name) {
  if (!audio || !one("#sound").checked) return;
  if (!sounds.has(name)) {
    sounds.set(name, fetch(`/web/sounds/${name}.wav`).then((reply) => reply.arrayBuffer()).then((data) => audio.decodeAudioData(data)));
  }
  const source = new AudioBufferSourceNode(audio, { buffer: await sounds.get(name) });
  source.connect(audio.destination);
  source.start();
}

// Only what concerns this player, since a class sits in one room.
function playSounds(before, me) {
  for (const [id, entry] of Object.entries(state.sounds)) {
    if (!(id in before.sounds) && entry.bomberId === me.id) sound(entry.sound);
  }
  const isNew = (bomb) => bomb?.ignition && !before.bombs[bomb.id]?.ignition;
  if (Object.values(state.bombs).some((bomb) => isNew(bomb) && Math.hypot(bomb.x - me.x, bomb.y - me.y) < 6)) sound("expl");
  if (me.action !== before.men[me.id]?.action && me.action) sound(me.action === 5 ? "dies" : "step");
}

socket.on("extended", (text) => {
  const before = state;
  state = JSON.parse(text);
  if (room?.phase === "replay") return;
  const me = player && state.men[player.id];
  one("#me").textContent = me ? `${me.name}: ${me.score} points, ${me.bombs} of ${me.maxBombs} bombs` : "Watching";
  if (me) {
    if (!seen) sound("join");
    seen = true;
    keepWalking(me);
    if (before) playSounds(before, me);
  } else if (player && seen) {
    become(null);
  }
});
socket.on("order", (token) => token === player?.token && become(null));
socket.on("map", (map) => (level = map));
socket.on("disconnect", () => (one("#me").textContent = "Connection lost. Trying again…"));
socket.on("room", (news) => {
  room = news;
  one("#clock").textContent = clockText(room);
  const isOwn = (row) => player && row.player === player.id;
  const rows = room.standings.filter((row, index) => index < 30 || isOwn(row));
  one("#ranking table").replaceChildren(...rows.map((row) =>
    tableRow([row.place, row.name, row.score.toLocaleString()], { className: isOwn(row) ? "own" : "" })));
});
socket.on("chat", ({ name, text }) => {
  one("#chat").prepend(name === "boss" ? make("div", [text], { className: "muted" }) : make("div", [make("b", [name]), `: ${text}`]));
  one("#chat").children[60]?.remove();
});
one("#say").onsubmit = (event) => {
  event.preventDefault();
  const { words } = event.target;
  socket.emit("chat", { name: login.nick.value, text: words.value });
  words.value = "";
  words.blur();
};

requestAnimationFrame(function frame(now) {
  if (level && state) board.draw(level, state, room?.phase === "replay" ? null : player?.id, now);
  requestAnimationFrame(frame);
});
