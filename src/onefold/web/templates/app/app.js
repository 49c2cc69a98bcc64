const STATUS_MILLISECONDS = 3000;
let isLeaving = false;

// A second key press must not decide again while the next page loads.
document.addEventListener("submit", (event) => {
  if (isLeaving) event.preventDefault();
  isLeaving = true;
  setTimeout(() => (isLeaving = false), 5000);
});
addEventListener("pageshow", () => (isLeaving = false));

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input:not([type=checkbox]), select");
  const isScrolling = event.target.matches(".scroll") && event.key.startsWith("Arrow");
  if (isTyping || isScrolling || isLeaving || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const control = all("[data-key]").find((each) => each.dataset.key.split(" ").includes(key));
  if (!control) return;
  event.preventDefault();
  control.click();
});

for (const button of all("[aria-controls]")) {
  button.addEventListener("click", () => {
    const panel = byId(button.getAttribute("aria-controls"));
    panel.hidden = !panel.hidden;
    button.setAttribute("aria-expanded", !panel.hidden);
    panel.querySelector("input[name=value]")?.focus();
  });
}

function countPicked() {
  const button = byId("split");
  const picked = button.form.querySelectorAll(":checked").length;
  button.disabled = picked === 0 || picked === Number(button.form.dataset.members);
  button.classList.toggle("primary", !button.disabled);
  button.textContent = `Split off ${picked || "the picked"} record${picked === 1 ? "" : "s"}`;
}

function watchBuilds(banner) {
  const shown = JSON.parse(banner.dataset.status);

  function wordsFor(now) {
    if (!now) return "The server has stopped, or has a new token. Open the address that it printed.";
    if (now.run && now.run !== shown.run) return `Run ${now.run} is ready. `;
    if (now.state === "building") return `A build is running. Meanwhile this is run ${shown.run}, and you can go on deciding.`;
    if (now.state === "loading") return "The warehouse has changed, and is being read.";
    return now.problem ? `${now.problem.replaceAll("`", "")} This is still run ${shown.run}.` : "";
  }

  function show(now) {
    const words = wordsFor(now);
    // Setting the same words again would have a screen reader repeat them.
    if (banner.dataset.words === words) return;
    banner.textContent = banner.dataset.words = words;
    banner.hidden = !words;
    if (now?.run && now.run !== shown.run) {
      // Ranks start afresh with each build, and the last note is about the old one.
      const address = new URL(location);
      for (const name of ["note", "rank"]) address.searchParams.delete(name);
      banner.append(Object.assign(document.createElement("a"), { href: address, textContent: "Show it" }));
    }
  }

  show(shown);
  setInterval(async () => {
    if (document.hidden) return;
    const response = await fetch(`/_status?entity=${banner.dataset.entity}`).catch(() => null);
    show(response?.ok ? await response.json() : null);
  }, STATUS_MILLISECONDS);
}

if (byId("split")) {
  byId("split").form.addEventListener("change", countPicked);
  addEventListener("pageshow", countPicked);
}
if (byId("status")) watchBuilds(byId("status"));
