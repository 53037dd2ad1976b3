// The sentence browser, over the rows that `rows.pack` wrote.

async function unpackRows() {
  const binary = atob(document.getElementById("rows").textContent);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const data = await new Response(stream).json();
  data.features = data.features.map((set) => set.map((pair) => pair.filter(Boolean).join("=")));
  for (const row of data.rows) {
    row.edits = (row.edits ?? []).map(([, oldStop, newStart, newStop, , , patterns, , formBits, relationBits]) => ({
      oldStop, newStart, newStop, formBits, relationBits,
      patterns: data.patterns[patterns],
      bits: formBits == null ? null : formBits + (relationBits ?? 0),
    }));
  }
  return data;
}

function wordReader({ words, features }) {
  return (own) => (own?.words ?? []).map((entry, at) => {
    const [form, lemma, upos, xpos, feats, deprel, category] = words[entry], head = own.heads[at];
    const headForm = head ? words[own.words[head - 1]][0] : head === 0 ? "root" : null;
    return { id: at + 1, form, lemma, upos, xpos, feats: features[feats], head, headForm, deprel, category };
  });
}

/** Gives, for a query, the test of a row: by id, text, answer, annotation or pattern. */
function searcher({ words, features, patterns }) {
  let entries, names;
  const fold = (parts) => folded([...new Set(parts)].filter(Boolean).join("\n"));
  return (query) => {
    if (!query) return () => true;
    entries ??= words.map((entry) => fold([...entry.slice(0, 4), ...features[entry[4]], ...entry.slice(5)]));
    names ??= patterns.map((set) => fold(set.map(([, name]) => name)));
    const hits = entries.map((entry) => entry.includes(query));
    const named = new Set(patterns.filter((_, at) => names[at].includes(query)));
    return (row) => {
      const sides = [row.old, row.new].filter(Boolean);
      row.folded ??= fold([row.sent_id, ...sides.flatMap((own) => [own.id, own.text, own.answer])]);
      return row.folded.includes(query) || row.edits.some((edit) => named.has(edit.patterns))
        || sides.some((own) => own.words?.some((entry) => hits[entry]));
    };
  };
}

const isFaulty = (tree) => Array.isArray(tree?.[1]) && (Boolean(tree[3]) || tree[1].some(isFaulty));
const layerChanged = (layer) => (row) => row.edits.some((edit) => inLayer(edit, layer));

const VIEWS = {
  "Changed sentences": (row) => row.change || row.edits.length,
  "All sentences": () => true,
  "Tokens lost": (row) => row.tokens < 0,
  "Tokens won": (row) => row.tokens > 0,
  "A word less likely": (row) => row.edits.some((edit) => edit.bits <= -1),
  "Tokenization changed": layerChanged("tokenization"),
  "Head changed": layerChanged("head"),
  "Relation changed": layerChanged("relation"),
  "Category changed": layerChanged("category"),
  "Only the derivation changed": layerChanged("derivation"),
  "A faulty step": (row) => isFaulty(row.old?.tree) || isFaulty(row.new?.tree),
  "Text edited": (row) => row.old && row.new && row.old.text !== row.new.text,
  "No answer": (row) => SIDES.some((side) => row[side]?.outcome && row[side].outcome !== "ok"),
  Added: (row) => !row.old,
  Removed: (row) => !row.new,
};

const SENTENCE_COLUMNS = [
  {
    title: "Sentence", kind: "name", value: (row) => row.sent_id,
    show: (row) => [h("bdi", row.sent_id), h("br"), h("small", row.change ?? "")],
  },
  { title: "Text", kind: "wide", value: (row) => (row.new ?? row.old).text, show: texts },
  { title: "Edits", kind: "number", value: (row) => row.edits.length },
  {
    title: "Tokens", kind: "number", help: "Tokens that the model gets right from the new version, less the old",
    value: (row) => row.tokens, show: (row) => signed(row.tokens),
  },
  {
    title: "Bits", kind: "number", help: "How much likelier the edits make their words, in bits",
    value: (row) => row.bits, show: (row) => signed(row.bits, 1, 1),
  },
];

/** Draws the browser, and gives the function that narrows it to `(label, test)`. */
function sentenceBrowser(section, data, findingsOf) {
  const rank = (row, key) => row[key] ?? 0;
  const rows = data.rows.toSorted((a, b) => rank(a, "tokens") - rank(b, "tokens") || rank(a, "bits") - rank(b, "bits"));
  const wordsOf = wordReader(data), search = searcher(data);
  const table = dataTable(SENTENCE_COLUMNS, {
    size: 15, empty: "No sentence matches.", open: (row) => sentenceDetails(row, wordsOf, findingsOf(row)),
  });
  const views = Object.entries(VIEWS).filter(([name, test]) => name === "All sentences" || rows.some(test));
  let query = "", narrowed = null, chosen = false;
  const view = h("select", { "aria-label": "Which sentences", onchange: () => ((chosen = true), update()) },
    views.map(([name]) => h("option", name)));
  const field = searchField("Search ids, texts, tags and patterns  ( / )", (text) => {
    query = text;
    if (!chosen) view.value = text ? "All sentences" : views[0][0];
    update();
  });
  const chip = h("button.chip", { onclick: () => ((narrowed = null), update(), field.focus()) });
  const total = h("span.aside", { role: "status" });

  function update() {
    const tests = [VIEWS[view.value], narrowed?.test ?? (() => true), search(query)];
    const found = rows.filter((row) => tests.every((test) => test(row)));
    chip.hidden = !narrowed;
    fill(chip, h("bdi", narrowed?.label), " ✕");
    total.textContent = `${whole(found.length)} of ${counted(rows.length, "sentence")}`;
    table.show(found);
    return found;
  }

  section.append(h("div.card", h("div.controls", field, view, chip, total), table.node,
    h("p.aside", "The worst come first. ", h("mark.wrong", "Marked"), " tokens are wrong from this version only, ",
      h("mark.both", "underlined"), " ones from both. Open a row for its ", h("del", "old"), " and ", h("ins", "new"),
      " annotation. Keys: / searches, ↑ and ↓ move between rows, Enter opens one.")));
  update();
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input")) return;
    event.preventDefault();
    section.scrollIntoView();
    field.focus();
  });
  return (label, test) => {
    narrowed = { label, test };
    query = field.value = "";
    view.value = "All sentences";
    const found = update(), opener = table.node.querySelector(".opener");
    if (found.length === 1) opener.click();
    section.scrollIntoView();
    (opener ?? chip).focus({ preventScroll: true });
  };
}
