// Users' text reaches the page only through `el`, as text nodes and attributes, and never as markup.

/** Makes an element from a "tag.class.class", optional attributes, and children that may be nested or falsy. */
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const isDrawing = ["svg", "line", "polyline", "circle", "text", "title"].includes(tag);
  const node = isDrawing ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  for (const child of children.flat(Infinity).filter(Boolean)) {
    if (child.constructor === Object) {
      for (const [name, value] of Object.entries(child)) node.setAttribute(name, visible(value));
    } else {
      node.append(child instanceof Node ? child : visible(child));
    }
  }
  return node;
}

/** Spells out the characters that would hide or reorder text. */
function visible(text) {
  const spelt = (c) => `<U+${c.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}>`;
  return String(text).replace(/(?![\t\r\n\u200d])[\p{Cc}\p{Cf}]/gu, spelt);
}

const tones = new Map(Object.entries({
  passed: "good", loads: "good", better: "good", info: "note",
  warning: "fair", warned: "fair", damaged: "fair", stale: "fair", incomplete: "fair",
  error: "bad", failed: "bad", errored: "bad", dropped: "bad", worse: "bad",
}));
const toneOf = (word) => tones.get(word) ?? "none";
const pill = (word, ...rest) => el(`span.pill.${toneOf(word)}`, word, rest);

const numbers = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const number = (n) => numbers.format(n);
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const percent = (share) => `${Math.round(100 * share)}%`;
const seconds = (milliseconds) => `${(milliseconds / 1000).toFixed(1)} s`;
const distinct = (values) => [...new Set(values)];

function section(title, controls, ...content) {
  return el("section", { id: title.toLowerCase() }, el("header", el("h2", title), controls), content);
}

/** A filter that keeps the items whose text holds every word that was typed. */
function searchBox(label, textOf) {
  const control = el("input", { type: "search", placeholder: label, "aria-label": label });
  const keeps = (item) => control.value.toLowerCase().split(" ").every((word) => !word || textOf(item).toLowerCase().includes(word));
  return { control, keeps };
}

/** A filter with one option for each value that the items have. */
function picker(label, items, valueOf) {
  const counts = new Map();
  for (const item of items) counts.set(valueOf(item), (counts.get(valueOf(item)) ?? 0) + 1);
  const values = [...counts.keys()].sort();
  const options = values.map((value) => el("option", `${value} (${number(counts.get(value))})`));
  const control = el("select", { "aria-label": label }, el("option", label), options);
  return { control, keeps: (item) => control.selectedIndex === 0 || valueOf(item) === values[control.selectedIndex - 1] };
}

/**
 * Draws the items that pass the filters into a container, a few at a time, so that
 * the page is quick however many there are. It returns the footer that shows more.
 */
function paged(container, items, filters, draw) {
  const [first, further] = [12, 200];
  const [status, button] = [el("span", { role: "status" }), el("button", "Show more")];
  const footer = el("div.more", status, button);
  let kept, shown;
  const show = (n) => {
    container.append(...kept.slice(shown, shown + n).map((item, i) => draw(item, shown + i)));
    shown = Math.min(shown + n, kept.length);
    status.textContent = kept.length ? `${number(shown)} of ${number(kept.length)}` : "Nothing matches.";
    button.hidden = shown === kept.length;
    footer.hidden = shown === items.length;
  };
  const reset = () => {
    [kept, shown] = [items.filter((item) => filters.every((filter) => filter.keeps(item))), 0];
    container.replaceChildren();
    show(first);
  };
  button.addEventListener("click", () => show(further));
  for (const { control } of filters) control.addEventListener("input", reset);
  reset();
  return footer;
}

function listSection(title, items, filters, draw) {
  const list = el("div");
  return section(title, filters.map((f) => f.control), el("div.card", list, paged(list, items, filters, draw)));
}

function tableSection(title, head, items, filters, cellsOf) {
  const body = el("tbody");
  const table = el("table", el("thead", el("tr", head.map((cell) => el("th", cell)))), body);
  const row = (item) => el("tr", cellsOf(item).map((cell) => el("td", cell)));
  return section(title, filters.map((f) => f.control), el("div.card", table, paged(body, items, filters, row)));
}

/** Makes a disclosure whose content is built when it first opens. */
function disclosure(selector, summary, build, open = false) {
  const details = el(selector, summary);
  const fill = () => details.open && details.childElementCount === 1 && details.append(build());
  details.open = open;
  details.addEventListener("toggle", fill);
  fill();
  return details;
}
