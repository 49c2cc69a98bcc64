const PAGE_SIZE = 6;

// Each decision has a key of its own, so that no tab writes over another's, and no key names a build.
// A browser may refuse storage to a local file; decisions then last until the page is closed.
function openStore(prefix) {
  const unsaved = new Map();

  function stored() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
      return keys.map((key) => [key.slice(prefix.length), JSON.parse(localStorage.getItem(key))]);
    } catch {
      return [];
    }
  }

  return {
    unsaved,
    read: () => [...new Map([...stored(), ...unsaved])].sort(([, one], [, other]) => one.at - other.at),
    write(key, decision) {
      unsaved.delete(key);
      try {
        if (decision) localStorage.setItem(prefix + key, JSON.stringify(decision));
        else localStorage.removeItem(prefix + key);
      } catch {
        if (decision) unsaved.set(key, decision);
      }
    },
  };
}

// Overrides as a graph, which refuses what the build would. A row is two records, a decision and its line of CSV.
class Overrides {
  neighbours = { same: new Map(), different: new Map() };

  constructor(rows) {
    rows.forEach((row) => this.add(row));
  }

  add([one, other, word]) {
    const own = this.neighbours[word];
    for (const [near, far] of [[one, other], [other, one]]) own.set(near, (own.get(near) ?? new Set()).add(far));
  }

  has([one, other, word]) {
    return this.neighbours[word].get(one)?.has(other) ?? false;
  }

  // Each record that `same` decisions join to this one, with the record before it on the way.
  reach(start) {
    const reached = new Map([[start, null]]);
    for (const near of reached.keys()) {
      for (const far of this.neighbours.same.get(near) ?? []) if (!reached.has(far)) reached.set(far, near);
    }
    return reached;
  }

  // The chain of `same` whose two ends would be `different` with this row, if there is one.
  contradiction([one, other, word]) {
    const wayBack = (reached, end) => (end === null ? [] : [end, ...wayBack(reached, reached.get(end))]);
    const [first, second] = [this.reach(one), this.reach(other)];
    if (word === "different") return second.has(one) ? wayBack(second, one) : null;
    for (const near of first.keys()) {
      for (const far of this.neighbours.different.get(near) ?? []) {
        if (second.has(far)) return [...wayBack(first, near), ...wayBack(second, far).reverse()];
      }
    }
    return null;
  }

  // Adds a decision's rows, unless its own pair contradicts. The others only keep a split, and give way.
  accept([own, ...further]) {
    if (this.contradiction(own)) return [];
    this.add(own);
    const kept = further.filter((row) => !this.has(row) && !this.contradiction(row));
    kept.forEach((row) => this.add(row));
    return [own, ...kept];
  }
}

function startDeciding() {
  const file = JSON.parse(byId("overrides").textContent);
  const store = openStore(`onefold ${file.entity} `);
  const choices = all(".choice").map((box) => ({ box, rows: JSON.parse(box.dataset.rows) }));
  // A pair may be shown twice, so a decision is stored under its records, not its position.
  const keyOf = ({ rows }) => JSON.stringify(rows.same[0].slice(0, 2));
  const counted = (count, one, several) => `${count} ${count === 1 ? one : several}`;
  // A decision that a build has had is marked and not deleted, for the sake of an older page that is still open.
  const waiting = () => store.read().filter(([, { builtAt }]) => !builtAt || builtAt > file.builtAt);

  function tally(decisions) {
    const overrides = new Overrides(file.earlier);
    const accepted = new Map(decisions.map(([key, { rows }]) => [key, overrides.accept(rows)]));
    return { overrides, accepted, rows: [...accepted.values()].flat() };
  }

  function show() {
    const decisions = waiting();
    const { accepted } = tally(decisions);
    const count = (test) => decisions.filter(([key, decision]) => test(decision, accepted.get(key).length > 0)).length;
    for (const choice of choices) {
      const word = accepted.get(keyOf(choice))?.[0]?.[2];
      for (const button of choice.box.children) button.setAttribute("aria-pressed", button.value === word);
    }
    const [decided, fresh] = [count((_, holds) => holds), count(({ isDownloaded }, holds) => holds && !isDownloaded)];
    const [carried, refused] = [count(({ page }, holds) => holds && page !== file.builtAt), decisions.length - decided];
    byId("decided").textContent = decided;
    byId("fresh").textContent = fresh ? `, ${fresh} not downloaded` : "";
    byId("download").disabled = !decided;
    byId("unsaved").hidden = !store.unsaved.size;
    byId("carried").hidden = !carried && !refused;
    byId("carried").firstElementChild.textContent = [
      carried && `${counted(carried, "decision", "decisions")} from the report of another build ${carried === 1 ? "is" : "are"} not in this build, and will be in the download.`,
      refused && `${counted(refused, "decision contradicts", "decisions contradict")} the overrides, and will be left out.`,
    ].filter(Boolean).join(" ");
  }

  function decide(choice, word) {
    const [key, rows, decisions] = [keyOf(choice), choice.rows[word], waiting()];
    const isUndo = tally(decisions).accepted.get(key)?.[0]?.[2] === word;
    const chain = !isUndo && tally(decisions.filter(([other]) => other !== key)).overrides.contradiction(rows[0]);
    all(".refusal").forEach((each) => each.remove());
    if (chain) {
      const textContent = `Not taken: ${chain[0]} and ${chain.at(-1)} would be different, yet the same (${chain.join(" = ")}). Take back one of those decisions first.`;
      choice.box.after(Object.assign(document.createElement("p"), { className: "notice refusal", role: "alert", textContent }));
    } else {
      store.write(key, isUndo ? null : { rows, page: file.builtAt, at: Date.now() });
    }
    show();
  }

  function download() {
    const decisions = waiting();
    const lines = tally(decisions).rows.map((row) => row[3] + file.lineEnd);
    const href = URL.createObjectURL(new Blob([file.start, ...lines], { type: "text/csv" }));
    Object.assign(document.createElement("a"), { href, download: file.name }).click();
    for (const [key, decision] of decisions) store.write(key, { ...decision, isDownloaded: true });
    show();
  }

  function discardCarried() {
    const decisions = waiting();
    const { accepted } = tally(decisions);
    for (const [key, { page }] of decisions) if (page !== file.builtAt || !accepted.get(key).length) store.write(key, null);
    show();
  }

  const built = new Overrides(file.earlier);
  for (const [key, decision] of waiting()) {
    if (built.has(decision.rows[0])) store.write(key, { ...decision, builtAt: file.builtAt });
  }
  for (const choice of choices) {
    for (const button of choice.box.children) button.addEventListener("click", () => decide(choice, button.value));
  }
  byId("download").addEventListener("click", download);
  byId("discard").addEventListener("click", discardCarried);
  addEventListener("storage", show);
  addEventListener("beforeunload", (event) => {
    if ([...store.unsaved.values()].some(({ isDownloaded }) => !isDownloaded)) event.preventDefault();
  });
  show();
}

function startPaging() {
  const pairs = all(".pair");
  let first = 0;

  function turn(pages) {
    first += pages * PAGE_SIZE;
    pairs.forEach((pair, place) => (pair.hidden = place < first || place >= first + PAGE_SIZE));
    byId("place").textContent = `${first + 1}–${Math.min(first + PAGE_SIZE, pairs.length)} of ${pairs.length}`;
    byId("previous").disabled = first === 0;
    byId("next").disabled = first + PAGE_SIZE >= pairs.length;
    if (pages) byId("review").scrollIntoView();
  }

  byId("previous").addEventListener("click", () => turn(-1));
  byId("next").addEventListener("click", () => turn(1));
  turn(0);
  // The toolbar wraps on a narrow screen, and whatever takes the focus must stop below it.
  new ResizeObserver(([{ target }]) => {
    document.documentElement.style.setProperty("--toolbar", `${target.offsetHeight}px`);
  }).observe(byId("toolbar"));
}

startDeciding();
startPaging();
