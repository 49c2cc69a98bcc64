"use strict";

const PAGE_SIZE = 6;
const byId = (id) => document.getElementById(id);
const pairs = [...document.querySelectorAll(".pair")];

// A browser may refuse storage to a local file; decisions then last until the page is closed.
function remembered(key) {
  try {
    return JSON.parse(localStorage.getItem(key)) ?? {};
  } catch {
    return {};
  }
}

function remember(key, decisions) {
  try {
    localStorage.setItem(key, JSON.stringify(decisions));
  } catch {}
}

function startReview() {
  const file = JSON.parse(byId("overrides").textContent);
  const key = `onefold ${file.build}`;
  const decisions = remembered(key);
  // A pair may be shown twice, so a decision is stored under the pair's CSV line, not its position.
  const choices = [...document.querySelectorAll(".choice button")].map((button) => {
    const lines = JSON.parse(button.parentElement.dataset.lines);
    return { button, pair: lines.same, line: lines[button.value] };
  });
  const decidedLines = () => Object.values(decisions).filter(Boolean);
  let first = 0;

  function show() {
    pairs.forEach((pair, place) => (pair.hidden = place < first || place >= first + PAGE_SIZE));
    for (const { button, pair, line } of choices) button.setAttribute("aria-pressed", decisions[pair] === line);
    byId("decided").textContent = decidedLines().length;
    byId("download").disabled = !decidedLines().length;
    byId("place").textContent = `${first + 1}–${Math.min(first + PAGE_SIZE, pairs.length)} of ${pairs.length}`;
    byId("previous").disabled = first === 0;
    byId("next").disabled = first + PAGE_SIZE >= pairs.length;
  }

  function turn(pages) {
    first += pages * PAGE_SIZE;
    show();
    byId("review").scrollIntoView();
  }

  for (const { button, pair, line } of choices) {
    button.addEventListener("click", () => {
      decisions[pair] = decisions[pair] === line ? undefined : line;
      remember(key, decisions);
      show();
    });
  }
  byId("previous").addEventListener("click", () => turn(-1));
  byId("next").addEventListener("click", () => turn(1));
  byId("download").addEventListener("click", () => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([file.start, ...decidedLines()], { type: "text/csv" }));
    link.download = file.name;
    link.click();
  });
  show();
}

if (byId("overrides")) startReview();
