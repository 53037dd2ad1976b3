// What changed: patterns, words, layers, splits, documents, and sentences that came and went.

const numberColumn = (title, key, help) => ({ title, help, kind: "number", value: (row) => row[key] });
const textColumn = (title, key, kind) => ({ title, kind, value: (row) => row[key] });
const gainColumn = (title, key, digits, least, help) =>
  ({ ...numberColumn(title, key, help), show: (row) => signed(row[key], digits, least) });
const BITS_COLUMN = gainColumn("Bits", "bits", 1, 1, "One bit makes the form and relation twice as likely");
const heading = (key) => key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");
const aside = (...text) => h("p.aside", text);
const kept = (shown, count, which) => shown < count && ` Listed are ${whole(shown)} of ${whole(count)}: ${which}.`;

/** A column of places, each of which opens its sentence. */
function placeColumn(browse) {
  const holds = ({ sent_id, file }) => (row) => SIDES.some((side) => row[side]?.id === sent_id && row[side].file === file);
  return {
    title: "Where",
    value: (item) => `${baseName(item.file)}:${item.line} ${item.sent_id ?? ""}`,
    show: (item) => (item.sent_id == null ? place(item)
      : h("button.link", { onclick: () => browse(item.sent_id, holds(item)) }, place(item))),
  };
}

function balanceColumns(rows) {
  const most = Math.max(1, ...rows.flatMap((row) => [row.won, row.lost]));
  const bar = (row) => {
    const [lost, won] = [row.lost, row.won].map((count) => (count ? Math.max(2, (70 * count) / most) : 0));
    return h("svg.balance", { width: 220, height: 16, role: "img", "aria-label": `${row.lost} lost, ${row.won} won` },
      h("rect.old", { x: 110 - lost, y: 2, width: lost, height: 12 }),
      h("rect.new", { x: 110, y: 2, width: won, height: 12 }),
      h("path", { d: "M110 0V16" }),
      row.lost > 0 && h("text.end", { x: 105 - lost, y: 12 }, whole(row.lost)),
      row.won > 0 && h("text", { x: 115 + won, y: 12 }, whole(row.won)));
  };
  return [{ title: "Tokens lost · won", kind: "middle", value: (row) => row.won - row.lost, show: bar }, BITS_COLUMN];
}

function editListing(edits, browse, judged) {
  const change = {
    title: "Change", kind: "wide", value: (edit) => `${edit.old} ${edit.new}`,
    show: (edit) => replaced(...[edit.old, edit.new].map((said) => (said === "_" ? null : said))),
  };
  const effects = [gainColumn("Form", "form_bits", 1, 1), gainColumn("Relation", "relation_bits", 1, 1), BITS_COLUMN];
  return listing([textColumn("Word", "form", "form"), change, placeColumn(browse), ...(judged ? effects : [])], edits);
}

const hasPattern = ({ layer, pattern }) => (row) =>
  row.edits.some((edit) => edit.patterns.some(([own, name]) => own === layer && name === pattern));

/** The few patterns that did most harm, beside those that did most good. */
function extremes(patterns, browse) {
  const merit = (each) => Math.sign(each.won - each.lost) || (Math.abs(each.bits) >= 1) * Math.sign(each.bits);
  const columns = [
    {
      ...textColumn("Pattern", "pattern", "wide"),
      show: (each) => h("button.link", { onclick: () => browse(each.pattern, hasPattern(each)) }, each.pattern),
    },
    numberColumn("Count", "count"),
    {
      title: "Tokens", kind: "number", help: "Tokens won, less tokens lost",
      value: (each) => each.won - each.lost, show: (each) => signed(each.won - each.lost),
    },
    BITS_COLUMN,
  ];
  const card = (title, some, sign) =>
    h("div.card", h("h3", title), listing(columns, some.filter((each) => merit(each) === sign).slice(0, 5), { empty: "Nothing." }));
  return h("div.halves", card("What got worse", patterns, -1), card("What helped", patterns.toReversed(), 1));
}

function patternPanel({ patterns, pattern_count }, browse, judged) {
  const columns = [textColumn("Pattern", "pattern", "wide"), textColumn("Layer", "layer", "faint"), numberColumn("Count", "count")];
  const open = (each) => [
    editListing(each.examples, browse, judged),
    h("button", { onclick: () => browse(each.pattern, hasPattern(each)) }, "Show all its sentences"),
  ];
  return [
    listing(judged ? [...columns, ...balanceColumns(patterns)] : columns, patterns, { open, empty: "No word changed." }),
    aside(judged && "The worst come first. A token is won if the built-in model writes it right from the new version only.",
      kept(patterns.length, pattern_count, "the worst, the best and the commonest")),
  ];
}

function layerPanel({ layers }, browse, judged) {
  const name = {
    ...textColumn("Layer", "layer", "wide"),
    show: ({ layer }) => h("button.link", { onclick: () => browse(layer, layerChanged(layer)) }, layer),
  };
  return [
    listing([name, numberColumn("Count", "count"), ...(judged ? balanceColumns(layers) : [])], layers),
    aside("A word that changed in several layers counts in each."),
  ];
}

const SCORE_COLUMNS = SIDES.map((side) => ({ ...numberColumn(heading(side), side), show: (row) => row[side].toFixed(2) }));

function splitPanel({ splits }) {
  const sign = (value) => signed(value, 2).textContent;
  return listing([
    textColumn("Split", "split"), textColumn("Measure", "measure"), numberColumn("Sentences", "n"), ...SCORE_COLUMNS,
    { ...numberColumn("Change", "delta"), show: (row) => sign(row.delta) },
    { title: "99% interval", kind: "number", value: (row) => row.ci[0], show: (row) => row.ci.map(sign).join(" to ") },
    { ...textColumn("Favours", "favours"), show: (row) => h(`span.pill.${row.favours}`, row.favours) },
  ], splits);
}

function documentPanel({ documents, document_count }) {
  const columns = [textColumn("Document", "document", "wide"), numberColumn("Sentences", "n"), ...SCORE_COLUMNS];
  return [
    listing([...columns, gainColumn("Change", "delta", 2)], documents),
    aside("Tokens right, by the built-in model. A short document swings widely.",
      kept(documents.length, document_count, "the worst and the best")),
  ];
}

function inventoryPanels({ sentences, overlap }, browse) {
  const lists = [
    ...Object.entries(sentences).map(([name, list]) => [heading(name.replace("_", " in ")), list]),
    ...overlap.map((list) => [`In ${list.splits.join(" and ")}, ${list.version}`, list]),
  ];
  const text = { ...textColumn("Text", "text", "wide"), show: (item) => h("div", { dir: direction(item.text) }, item.text) };
  return lists.filter(([, list]) => list.count).map(([name, { count, first }]) => [name, count, () => {
    const more = ["from", "to", "same_as"].filter((key) => key in first[0]).map((key) => textColumn(heading(key), key, "name"));
    return [
      listing([textColumn("Sentence", "sent_id", "name"), text, ...more, placeColumn(browse)], first),
      aside(kept(first.length, count, "the first")),
    ];
  }]);
}

function changeCards(changes, browse) {
  const { words } = changes, judged = words.unjudged < words.changed;
  const edits = (list, count, which) => () => [
    editListing(list, browse, true),
    aside("In bits: −1 halves the likelihood of the word's form or relation, and +1 doubles it. ",
      "A rare but correct annotation can look worse.", kept(list.length, count, which)),
  ];
  const panels = [
    ["Patterns", changes.pattern_count, () => patternPanel(changes, browse, judged)],
    words.worse && ["Less likely words", words.worse, edits(words.worst, words.worse, "the worst")],
    words.better && ["Likelier words", words.better, edits(words.best, words.better, "the best")],
    changes.layers.length && ["Layers", null, () => layerPanel(changes, browse, judged)],
    changes.splits.length && ["Splits", null, () => splitPanel(changes)],
    changes.documents.length && ["Documents", changes.document_count, () => documentPanel(changes)],
  ];
  const lists = inventoryPanels(changes, browse);
  return [
    judged && extremes(changes.patterns, browse),
    h("div.card", tabs(panels.filter(Boolean))),
    lists.length && h("div.card", h("h3", "Sentences that came, went, moved or repeat"), tabs(lists)),
  ].filter(Boolean);
}
