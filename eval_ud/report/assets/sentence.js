// One sentence in both versions: its regenerations, its annotations and its trees.

const SIDES = ["old", "new"];
const UNSPACED = "\\p{sc=Han}\\p{sc=Hira}\\p{sc=Kana}\\p{sc=Thai}\\p{sc=Laoo}\\p{sc=Khmr}\\p{sc=Mymr}\\p{sc=Tibt}ー";
const PIECE = new RegExp(`(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+|\\S\\p{M}*|\\s+`, "gu");
const LARGEST_DIFF = 4e6; // Cells of the table for the longest common subsequence.

/** The places in `a` and in `b` of a longest common subsequence. */
function common(a, b) {
  const inA = new Set(), inB = new Set(), width = b.length + 1;
  if (a.length * b.length > LARGEST_DIFF) return [new Set(a.keys()), new Set(b.keys())];
  const best = new Uint16Array((a.length + 1) * width);
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      const at = i * width + j;
      best[at] = a[i] === b[j] ? best[at + width + 1] + 1 : Math.max(best[at + width], best[at + 1]);
    }
  }
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    if (a[i] === b[j]) inA.add(i++), inB.add(j++);
    else if (best[(i + 1) * width + j] >= best[i * width + j + 1]) i++;
    else j++;
  }
  return [inA, inB];
}

/** A text with the tokens marked that `original` lacks: faintly, if `other` has them too. */
function marked(text, original, other, side) {
  const pieces = (each) => each.match(PIECE) ?? [];
  const tokens = (each) => pieces(each).filter((piece) => piece.trim());
  const [right] = common(tokens(text), tokens(original));
  const [shared] = common(tokens(text), tokens(other ?? ""));
  let at = -1;
  return pieces(text).map((piece) => {
    if (!piece.trim() || right.has(++at)) return piece;
    return h(shared.has(at) ? "mark.both" : `mark.${side}`, piece);
  });
}

const textLine = (name, dir, content) => [h("dt", name), h("dd", { dir }, content)];

/** The original and what the model wrote from each version. */
function texts(row) {
  const { text } = row.new ?? row.old, dir = direction(text), lines = [];
  if (row.old && row.old.text !== text) {
    lines.push(textLine("Old text", dir, marked(row.old.text, text, null, "old")));
    lines.push(textLine("New text", dir, marked(text, row.old.text, null, "new")));
  } else lines.push(textLine("Original", dir, text));
  const { asked } = row.new ?? {};
  if (asked && asked !== text) lines.push(textLine("Asked", dir, asked));
  return h("dl.texts", lines, answers(row, asked ? "answer" : "control", asked ? "From" : "Built-in,"));
}

function answers(row, key, name) {
  if (!SIDES.every((side) => row[side] && (key in row[side] || "answer" in row[side]))) return [];
  const written = SIDES.map((side) => row[side][key] ?? row[side].answer);
  return SIDES.map((side, at) => {
    const own = row[side], original = key === "answer" ? own.asked : own.text;
    const content = written[at] == null ? h("i.faint", `no answer: ${own.outcome}`)
      : marked(written[at], original, written[1 - at], "wrong");
    return textLine(`${name} ${side}`, direction(own.text), content);
  });
}

/** The words of both versions side by side, as `{old, new, edit}` with lists of words. */
function aligned(row, old, now) {
  const units = [];
  let i = 0, j = 0;
  const unchanged = (stop) => {
    while (j < stop) units.push({ old: [old[i++]], new: [now[j++]] });
  };
  for (const edit of row.edits.filter((each) => each.newStop)) {
    unchanged(edit.newStart);
    units.push({ old: old.slice(i, (i = edit.oldStop)), new: now.slice(j, (j = edit.newStop)), edit });
  }
  unchanged(now.length);
  return units;
}

const inLayer = (edit, ...layers) => edit?.patterns.some(([layer]) => layers.includes(layer));
const replaced = (old, now) => [
  old != null && h("del", h("bdi", old)), old != null && now != null && " ", now != null && h("ins", h("bdi", now)),
];

const WORD_COLUMNS = {
  "#": (word) => String(word.id),
  Form: (word) => word.form,
  Lemma: (word) => word.lemma,
  POS: (word) => word.upos,
  XPOS: (word) => word.xpos,
  Features: (word) => word.feats.join(" ") || null,
  Head: (word) => word.headForm,
  Relation: (word) => word.deprel,
  Category: (word) => word.category,
};

function wordCell(title, old, now, edit) {
  const before = WORD_COLUMNS[title](old), after = WORD_COLUMNS[title](now);
  if (title === "Features") {
    return [...new Set([...old.feats, ...now.feats])].sort((a, b) => a.split("=")[0].localeCompare(b.split("=")[0]))
      .map((each) => [h(!now.feats.includes(each) ? "del" : old.feats.includes(each) ? "span" : "ins", each), " "]);
  }
  if (title === "Head" && inLayer(edit, "head")) return replaced(`${before} (${old.head})`, `${after} (${now.head})`);
  return before === after || title === "#" || title === "Head" ? h("bdi", after) : replaced(before, after);
}

function annotations(row, units) {
  const words = units.flatMap((unit) => [...unit.old, ...unit.new]);
  const titles = Object.keys(WORD_COLUMNS).filter((title) => words.some(WORD_COLUMNS[title]));
  const judged = units.some(({ edit }) => edit?.bits != null);
  const effect = (edit) => judged && h("td.number", edit && h("span", {
    title: `Form ${plain(edit.formBits)}, relation ${plain(edit.relationBits)}`,
  }, signed(edit.bits, 1, 1)));
  const lines = units.map(({ old, new: now, edit }) => {
    if (old.length === 1 && now.length === 1) {
      const cells = titles.map((title) => h("td", wordCell(title, old[0], now[0], edit)));
      return h(edit ? "tr.edited" : "tr", cells, effect(edit));
    }
    const alone = (mark) => (word) => h("tr.edited", titles.map((title) => {
      const value = WORD_COLUMNS[title](word);
      return h("td", value != null && h(mark, h("bdi", value)));
    }), effect(word === now[0] ? edit : null));
    return [old.map(alone("del")), now.map(alone("ins"))];
  });
  const head = h("tr", titles.map((title) => h("th", { scope: "col" }, title)), judged && h("th.number", "Bits"));
  return h("div.scroll", h("table.words", h("thead", head), h("tbody", lines)));
}

/** A drawing for each version, or one if they would be the same. */
function figures(title, sides, same, draw) {
  if (sides.length === 2 && same) return [h("h4", `${title}, in both versions`), draw("new")];
  return sides.map((side) => [h("h4", `${title}, ${side}`), draw(side)]);
}

function trees(row, words, units) {
  const having = (test) => SIDES.filter((side) => row[side] && test(side));
  const same = (key) => JSON.stringify(row.old?.[key]) === JSON.stringify(row.new?.[key]);
  const moved = units.filter((unit) => inLayer(unit.edit, "head", "relation") || unit.old.length !== unit.new.length);
  const changed = (side) => new Set(moved.flatMap((unit) => unit[side].map((word) => word.id - 1)));
  const derived = having((side) => row[side].tree);
  return [
    figures("Tree", having((side) => words[side].some((word) => word.head)), !moved.length, (side) =>
      dependencyTree(words[side], changed(side), side, direction(row[side].text) === "rtl")),
    figures("Derivation", derived, same("tree"), (side) =>
      derivation(row[side].tree, row[side === "old" ? "new" : "old"]?.tree, side)),
    figures("Proof net", derived, same("net"), (side) => proofNet(row[side].net, side)),
  ];
}

function multiwordTokens(row, words) {
  return SIDES.filter((side) => row[side]?.multiwords).map((side) => h("p.aside", `Multiword tokens, ${side}: `,
    row[side].multiwords.map(([form, start, stop], at) => [at > 0 && "; ", h("bdi", form), " = ",
      h("bdi", words[side].slice(start, stop).map((word) => word.form).join(" + "))])));
}

/** All that is known about a row. `wordsOf(side)` unpacks a version's words. */
function sentenceDetails(row, wordsOf, findings) {
  const words = { old: wordsOf(row.old), new: wordsOf(row.new) };
  const units = row.old && row.new ? aligned(row, words.old, words.new)
    : [...words.old, ...words.new].map((word) => ({ old: [word], new: [word] }));
  const places = SIDES.filter((side) => row[side]?.file).map((side) =>
    [`${side} `, h("bdi", row[side].id), " at ", h("bdi", `${row[side].file}:${row[side].line}`), h("br")]);
  const replies = SIDES.filter((side) => row[side]?.reply && row[side].reply !== row[side].answer)
    .map((side) => textLine(`Reply, ${side}`, "auto", h("pre", row[side].reply)));
  const controlled = row.new?.asked && SIDES.some((side) => "control" in row[side]);
  const names = new Set(row.edits.flatMap((edit) => edit.patterns.map(([, name]) => name)));
  return [
    h("dl.texts", replies, controlled && answers(row, "control", "Built-in,")),
    findings.length > 0 && h("ul.found", findings.map(({ check, state, message }) =>
      h("li", h(`span.pill.${{ new: "old", fixed: "new" }[state] ?? ""}`, state), ` ${check}: `, h("bdi", message)))),
    names.size > 0 && h("p", [...names].map((name) => [h("span.pill", name), " "])),
    units.length > 0 && annotations(row, units),
    multiwordTokens(row, words),
    trees(row, words, units),
    h("p.aside", places, row.paired_by && `Paired by ${row.paired_by}.`),
  ];
}
