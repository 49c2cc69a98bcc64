"use strict";

const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];

// A table that is wider than its card says so, and takes the focus so that the arrow keys scroll it.
const overflows = new ResizeObserver((entries) => {
  for (const box of new Set(entries.map(({ target }) => target.closest(".scroll")))) {
    const isWider = box.scrollWidth > box.clientWidth + 1;
    if (isWider) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
    requestAnimationFrame(() => box.classList.toggle("wider", isWider));
  }
});
for (const each of all(".scroll, .scroll > table")) overflows.observe(each);
