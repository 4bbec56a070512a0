"use strict";

function shape(parent, name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return parent.appendChild(element);
}

// Squares count from a1 to h8, and each is 100 units wide.
function drawBoard(board, frame, flipped) {
  const corner = (square) => {
    const seen = flipped ? 63 - square : square;
    return { x: (seen % 8) * 100, y: 700 - (seen >> 3) * 100 };
  };
  const squares = (list) => (list ? list.split(" ").map(Number) : []);
  board.replaceChildren();
  [...frame.board].forEach((letter, square) => {
    const { x, y } = corner(square), file = square % 8, rank = square >> 3;
    const tile = { x, y, width: 100, height: 100, "shape-rendering": "crispEdges" };
    shape(board, "rect", { ...tile, class: (file + rank) % 2 ? "light" : "dark" });
    if (squares(frame.played).includes(square)) shape(board, "rect", { ...tile, class: "played" });
    if (x === 0) shape(board, "text", { x: 3, y: y + 20 }).textContent = rank + 1;
    if (y === 700) shape(board, "text", { x: x + 85, y: 794 }).textContent = "abcdefgh"[file];
    const role = letter.toLowerCase();
    if (letter !== ".") shape(board, "use", { x, y, href: "#" + role, class: letter === role ? "black" : "white" });
  });
  const [from, to] = squares(frame.better).map(corner);
  if (to) {
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    shape(board, "path", {
      class: "arrow",
      d: `M10 -9H${length - 42}v-16L${length} 0l-42 25v-16H10z`,
      transform: `translate(${from.x + 50} ${from.y + 50}) rotate(${degrees})`,
    });
  }
}

// Brings one game to life, and returns what can be done with it.
function viewer(game) {
  const part = (name) => game.querySelector("." + name);
  const moves = [...part("moves").children], last = moves.length - 1;
  let current = 0, flipped = false;

  function show(index) {
    moves[current].removeAttribute("aria-current");
    current = Math.max(0, Math.min(last, index));
    const move = moves[current], list = part("moves");
    move.setAttribute("aria-current", "step");
    drawBoard(part("board"), move.dataset, flipped);
    for (const name of ["score", "label", "remark", "lessons", "advice", "comments"]) {
      // A move stays on one line with its number.
      part(name).textContent = move.dataset[name].replace(/(\d\.+) /g, "$1\u00a0");
    }
    part("label").className = "label " + move.className;
    part("cursor").setAttribute("transform", `translate(${current})`);
    list.scrollTop = move.offsetTop - list.clientHeight / 2;
  }

  const mistakes = [...moves.keys()].filter((index) => moves[index].dataset.better);
  const actions = {
    first: () => show(0),
    last: () => show(last),
    back: () => show(current - 1),
    forward: () => show(current + 1),
    mistake: () => show(mistakes.find((index) => index > current) ?? mistakes[0] ?? current),
    flip: () => { flipped = !flipped; show(current); },
  };
  for (const button of part("controls").children) button.onclick = actions[button.dataset.action];
  moves.forEach((move, index) => {
    move.onclick = () => { show(index); part("board").scrollIntoView({ block: "nearest" }); };
  });
  part("graph").onclick = (event) => {
    const box = part("graph").getBoundingClientRect();
    show(Math.round(((event.clientX - box.left) / box.width) * last));
  };
  show(0);
  return actions;
}

const games = [...document.querySelectorAll("article")], index = document.getElementById("index");
const viewers = new Map();
let openGame;

// The address says which game is open, so the browser's back button leads to the index.
function route() {
  openGame = index ? games.find((game) => "#" + game.id === location.hash) : games[0];
  for (const game of games) game.hidden = game !== openGame;
  if (index) index.hidden = Boolean(openGame);
  if (openGame && !viewers.has(openGame)) viewers.set(openGame, viewer(openGame));
}

addEventListener("hashchange", route);
addEventListener("keydown", (event) => {
  const name = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" }[event.key];
  if (!name || !openGame || event.altKey || event.metaKey) return;
  event.preventDefault();
  viewers.get(openGame)[name]();
});
route();
