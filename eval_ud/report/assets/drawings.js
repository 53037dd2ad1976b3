// Dependency trees, CCG derivations and proof nets, as SVG.

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `13px ${getComputedStyle(document.body).fontFamily}`;
const widthOf = (text) => ruler.measureText(text).width;
const label = (kind, x, y, text) => h(`text.${kind}`, { x, y }, text);

function canvas(name, width, height, parts) {
  return h("div.scroll.drawing", { tabindex: 0 },
    h("svg", { width, height, role: "img", "aria-label": name }, parts));
}

/** The edges of cells of these widths, side by side. */
function edgesOf(widths) {
  const edges = [0];
  for (const width of widths) edges.push(edges.at(-1) + width);
  return edges;
}

/** For each `[from, to]`, a level above that of every shorter link that it overlaps. */
function levelsOf(links) {
  const levels = [], tops = [];
  const length = (at) => Math.abs(links[at][0] - links[at][1]);
  for (const at of [...links.keys()].sort((a, b) => length(a) - length(b))) {
    const low = Math.min(...links[at]), high = Math.max(...links[at]);
    levels[at] = 1;
    for (let gap = low; gap < high; gap++) levels[at] = Math.max(levels[at], (tops[gap] ?? 0) + 1);
    for (let gap = low; gap < high; gap++) tops[gap] = levels[at];
  }
  return levels;
}

function arc(from, to, base, top) {
  const bend = Math.sign(to - from) * Math.min(12, Math.abs(to - from) / 2);
  return `M${from} ${base}V${top + 12}q0 -12 ${bend} -12H${to - bend}q${bend} 0 ${bend} 12V${base}`;
}

/** `changed` holds the places of the words whose head or relation differs in the other version. */
function dependencyTree(words, changed, side, rightToLeft) {
  const edges = edgesOf(words.map((word) => Math.max(widthOf(word.form), widthOf(word.deprel ?? ""), 36) + 18));
  const width = edges.at(-1);
  const x = (at) => {
    const middle = (edges[at] + edges[at + 1]) / 2;
    return rightToLeft ? width - middle : middle;
  };
  const links = words.flatMap((word, at) => (word.head ? [[word.head - 1, at]] : []));
  const levels = levelsOf(links), base = 19 * Math.max(1, ...levels) + 14;
  const arcs = links.map(([head, at], number) => {
    const top = base - 19 * levels[number] - 3, from = x(head) + 5 * Math.sign(x(at) - x(head));
    return h(`g.${changed.has(at) ? side : ""}`,
      h("path", { d: `${arc(from, x(at), base, top)}m-3 -5l3 5l3 -5` }),
      label("small.over", (from + x(at)) / 2, top + 4, words[at].deprel ?? "_"));
  });
  const forms = words.map((word, at) => h(`g.${changed.has(at) ? side : ""}`,
    label("", x(at), base + 16, word.form), label("small", x(at), base + 31, word.upos ?? "")));
  return canvas(`Dependency tree, ${side}`, width, base + 38, [arcs, forms]);
}

/** The leaves of an outline, and every subtree with its span and its height. */
function subtreesOf(tree) {
  const forms = [], nodes = [];
  const visit = ([category, below, rule, error]) => {
    const start = forms.length;
    let height = 0;
    if (Array.isArray(below)) height = 1 + Math.max(...below.map(visit));
    else forms.push(below);
    nodes.push({ category, rule, error, start, stop: forms.length, height });
    return height;
  };
  visit(tree);
  const offsets = edgesOf(forms.map((form) => form.length));
  for (const node of nodes) node.key = `${offsets[node.start]} ${offsets[node.stop]} ${node.category}`;
  return { forms, nodes };
}

/** A derivation as in the literature: words on top, and a line for each step. */
function derivation(tree, other, side) {
  const { forms, nodes } = subtreesOf(tree);
  const shared = other && new Set(subtreesOf(other).nodes.map((node) => node.key));
  const sign = (node) => (node.error ? `✗ ${node.error}` : node.rule ?? "");
  const room = (node) => (node.rule ? 0.85 * widthOf(sign(node)) + 6 : 0);
  const widths = forms.map((form) => widthOf(form) + 20);
  for (const node of nodes) {
    const have = widths.slice(node.start, node.stop).reduce((a, b) => a + b);
    const lack = Math.max(widthOf(node.category) + 20, room(node) + 40) - have;
    for (let at = node.start; at < node.stop; at++) widths[at] += Math.max(0, lack) / (node.stop - node.start);
  }
  const edges = edgesOf(widths);
  const steps = nodes.map((node) => {
    const left = edges[node.start] + 5, right = edges[node.stop] - 5, y = 24 + 28 * node.height;
    const tone = node.error ? "faulty" : shared && !shared.has(node.key) ? side : "";
    return h(`g.${tone}`,
      node.error && h("rect", { x: left - 3, y: y - 7, width: right - left + 6, height: 30, rx: 4 }),
      h("path", { d: `M${left} ${y}H${right - room(node)}` }),
      label("small.end", right, y + 4, sign(node)),
      label("", (left + right) / 2, y + 17, node.category));
  });
  const words = forms.map((form, at) => label("form", (edges[at] + edges[at + 1]) / 2, 16, form));
  return canvas(`Derivation, ${side}`, edges.at(-1), 52 + 28 * nodes.at(-1).height, [steps, words]);
}

/** Each word's signed atoms in a row, joined by the axiom links. Links that cross are dashed. */
function proofNet({ status, reason, words, links }, side) {
  if (!links.length) return h("p.aside", `No proof net: ${reason || status}.`);
  const rows = words.map(([, , atoms]) => edgesOf(atoms.map((atom) => widthOf(atom) + 10)));
  const edges = edgesOf(words.map(([form, category], at) =>
    Math.max(rows[at].at(-1), widthOf(form), 0.85 * widthOf(category)) + 18));
  const middle = (at) => (edges[at] + edges[at + 1]) / 2;
  const atoms = words.flatMap(([, , names], at) => names.map((name, own) =>
    ({ name, x: middle(at) + (rows[at][own] + rows[at][own + 1] - rows[at].at(-1)) / 2 })));
  const levels = levelsOf(links), base = 10 * Math.max(...levels) + 10;
  const inside = (atom, [a, b]) => (atom - a) * (atom - b) < 0;
  const arcs = links.map((link, at) => {
    const crosses = status === "crossed" && links.some(([a, b]) => inside(a, link) !== inside(b, link));
    const d = arc(atoms[link[0]].x, atoms[link[1]].x, base, base - 10 * levels[at] - 4);
    return h(`path.link.${crosses ? "crossing" : ""}`, { d });
  });
  const below = words.map(([form, category], at) => [
    h("path", { d: `M${edges[at] + 6} ${base + 22}H${edges[at + 1] - 6}` }),
    label("small", middle(at), base + 37, category),
    label("form", middle(at), base + 54, form),
  ]);
  const names = atoms.map(({ name, x }) => label("", x, base + 15, name));
  return canvas(`Proof net, ${side}`, edges.at(-1), base + 62, [arcs, names, below]);
}
