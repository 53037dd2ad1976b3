// Elements, tables and tabs. Text reaches the page only as text nodes, never as markup.

const SVG_TAGS = new Set(["svg", "g", "path", "text", "rect"]);
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/gu;

/** An element: `h("td.number", {title: "…", onclick: act}, "text", child)`. */
function h(selector, ...children) {
  const [name, ...classes] = selector.split(".").filter(Boolean);
  const node = SVG_TAGS.has(name)
    ? document.createElementNS("http://www.w3.org/2000/svg", name)
    : document.createElement(name);
  if (classes.length) node.classList.add(...classes);
  if (children[0]?.constructor === Object) {
    for (const [key, value] of Object.entries(children.shift())) {
      if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
      else if (value != null) node.setAttribute(key, value);
    }
  }
  fill(node, children);
  return node;
}

function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child != null && child !== false) node.append(child);
  }
}

/** By most letters: a Hebrew sentence may well start with a Latin name. */
function direction(text) {
  const letters = text.match(/\p{L}/gu)?.length ?? 0;
  return 2 * (text.match(RIGHT_TO_LEFT)?.length ?? 0) > letters ? "rtl" : "ltr";
}

/** Text as a search sees it: without case, accents or vowel points. */
const folded = (text) => text.normalize("NFD").replace(/\p{Mn}/gu, "").toLowerCase();

const whole = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;
const baseName = (file) => file.split(/[\\/]/).pop();
const place = ({ file, line }) =>
  h("span.place", { title: `${file}:${line}` }, h("bdi", baseName(file)), `:${line}`);

function plain(value) {
  if (value == null) return "–";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "object") return Object.values(value).map(plain).join(", ");
  if (typeof value !== "number") return value;
  return value.toLocaleString("en", { maximumFractionDigits: Math.abs(value) <= 1 ? 4 : 2 });
}

/** A gain or a loss. Under `least` it stays uncoloured. */
function signed(value, digits = 0, least = 1e-9) {
  if (value == null) return h("span.faint", "–");
  const size = Math.abs(value).toLocaleString("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
  const tone = Math.abs(value) < least ? "faint" : value > 0 ? "new" : "old";
  return h(`span.${tone}`, `${value > 0 ? "+" : value < 0 ? "−" : ""}${size}`);
}

/**
 * A table that sorts, turns pages and opens rows.
 *
 * A column has a `title`, a `value(row)` to sort by and, optionally, `show(row)`, `kind` (a class)
 * and `help`. `open(row)` gives what unfolds below a row. `show(rows)` replaces the rows.
 */
function dataTable(columns, { size = 10, open, empty = "None." } = {}) {
  let given = [], rows = [], page = 0, order = null;
  const body = h("tbody"), status = h("span", { role: "status" });
  const turn = (by) => h("button", { onclick: () => draw(page + by) }, by < 0 ? "Previous" : "Next");
  const turners = [turn(-1), turn(1)];
  const heads = columns.map((column, at) =>
    h(`th.${column.kind ?? ""}`, { scope: "col", title: column.help },
      h("button.sort", { onclick: () => sortBy(at) }, column.title)));

  function sortBy(at) {
    order = { at, sign: order?.at === at ? -order.sign : 1 };
    heads.forEach((head) => head.removeAttribute("aria-sort"));
    heads[at].setAttribute("aria-sort", order.sign > 0 ? "ascending" : "descending");
    show(given);
  }

  function show(some) {
    given = rows = some;
    if (order) {
      const { compare } = new Intl.Collator(undefined, { numeric: true });
      const keyed = some.map((row) => [columns[order.at].value(row), row]);
      keyed.sort(([a], [b]) => {
        if (a == null || b == null) return (a == null) - (b == null);
        return order.sign * (typeof a === "number" && typeof b === "number" ? a - b : compare(a, b));
      });
      rows = keyed.map(([, row]) => row);
    }
    draw(0);
  }

  function draw(wanted) {
    const last = Math.max(0, Math.ceil(rows.length / size) - 1);
    page = Math.min(Math.max(wanted, 0), last);
    const shown = rows.slice(page * size, (page + 1) * size);
    fill(body, shown.map(line));
    status.textContent = !rows.length ? empty
      : last ? `${whole(page * size + 1)}–${whole(page * size + shown.length)} of ${whole(rows.length)}` : "";
    // Not `disabled`, which would drop the keyboard's focus on the last page.
    turners.forEach((button, at) => {
      button.hidden = !last;
      button.setAttribute("aria-disabled", page === (at ? last : 0));
    });
    if (node.getBoundingClientRect().top < 0 && turners.includes(document.activeElement)) {
      node.scrollIntoView();
    }
  }

  function line(row) {
    const cells = columns.map(({ value, show, kind = "" }) =>
      h(`td.${kind}`, show ? show(row) : h("bdi", plain(value(row)))));
    if (!open) return h("tr", cells);
    let below = null;
    const opener = h("button.opener", { "aria-expanded": false, "aria-label": "Details" });
    const toggle = ({ target }) => {
      const selecting = target !== opener && !getSelection().isCollapsed;
      if (selecting || target.closest("button:not(.opener)")) return;
      if (below) below.remove();
      below = below ? null : h("tr.below", h("td", { colspan: cells.length + 1 }, h("div", open(row))));
      if (below) element.after(below);
      opener.setAttribute("aria-expanded", Boolean(below));
    };
    const element = h("tr.opens", { onclick: toggle }, h("td", opener), cells);
    return element;
  }

  function step(event) {
    const by = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 }[event.key];
    const openers = [...body.querySelectorAll(":scope > tr > td > .opener")];
    if (!by || !openers.includes(event.target)) return;
    openers[openers.indexOf(event.target) + by]?.focus();
    event.preventDefault();
  }

  const node = h("div.data", { onkeydown: step },
    h("div.scroll", h("table", h("thead", h("tr", open && h("td"), heads)), body)),
    h("div.pager", status, turners));
  return { node, show };
}

/** A table of fixed rows. A long one gets a search field. */
function listing(columns, rows, options = {}) {
  const table = dataTable(columns, options);
  table.show(rows);
  if (rows.length <= (options.size ?? 10)) return table.node;
  const search = searchField("Filter", (query) => table.show(rows.filter((row) =>
    columns.some((column) => folded(plain(column.value(row))).includes(query)))));
  return h("div", h("div.controls", search), table.node);
}

function searchField(label, found) {
  const oninput = ({ target }) => found(folded(target.value.trim()));
  return h("input", { type: "search", dir: "auto", placeholder: label, "aria-label": label, oninput });
}

/** Panels of `[title, count or null, draw]`, each drawn when it is first chosen. */
function tabs(panels) {
  const shown = h("div", { role: "tabpanel" }), drawn = [];
  const choose = (at) => {
    buttons.forEach((button, other) => {
      button.setAttribute("aria-selected", at === other);
      button.tabIndex = at === other ? 0 : -1;
    });
    fill(shown, (drawn[at] ??= panels[at][2]()));
  };
  const buttons = panels.map(([title, count], at) => {
    const onkeydown = ({ key }) => {
      const by = { ArrowRight: 1, ArrowLeft: -1 }[key];
      if (!by) return;
      const next = (at + by + panels.length) % panels.length;
      choose(next);
      buttons[next].focus();
    };
    return h("button", { role: "tab", onclick: () => choose(at), onkeydown },
      title, count != null && [" ", h("small", whole(count))]);
  });
  choose(0);
  return h("div.tabs", h("div", { role: "tablist" }, buttons), shown);
}

function wireTheme() {
  const button = document.getElementById("theme");
  let dark = matchMedia("(prefers-color-scheme: dark)").matches;
  button.setAttribute("aria-pressed", dark);
  button.addEventListener("click", () => {
    dark = !dark;
    button.setAttribute("aria-pressed", dark);
    document.documentElement.dataset.theme = dark ? "dark" : "light";
  });
}

wireTheme();
