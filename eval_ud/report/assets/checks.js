// Each check's findings and details, and the faults that were met in reading.

const isRecord = (value) => value?.constructor === Object;
const isNested = (value) => isRecord(value) || (Array.isArray(value) && value.some(isRecord));

/** Any JSON: a list of objects as a table, and an object as keys and values. */
function detailsOf(value) {
  if (!isNested(value)) return h("p", plain(value));
  if (Array.isArray(value)) {
    const rows = value.map((row) => (isRecord(row) ? row : { value: row }));
    const kind = (key) => (rows.every((row) => row[key] == null || typeof row[key] === "number") ? "number" : "");
    return listing([...new Set(rows.flatMap(Object.keys))].map((key) => textColumn(heading(key), key, kind(key))), rows);
  }
  const entries = Object.entries(value).filter(([, each]) => each?.length !== 0);
  return [
    h("dl.facts", entries.filter(([, each]) => !isNested(each)).map(([key, each]) =>
      h("div", h("dt", heading(key)), h("dd", h("bdi", plain(each)))))),
    entries.filter(([, each]) => isNested(each)).map(([key, each]) => [h("h4", heading(key)), h("div.nested", detailsOf(each))]),
  ];
}

function findingListing(findings, count, browse) {
  const columns = [textColumn("Finding", "message", "wide"), textColumn("Kind", "kind", "kind"), placeColumn(browse)];
  return [listing(columns, findings, { size: 5 }), aside(kept(findings.length, count, "the first"))];
}

const DETAIL_TITLES = { comparison: "Comparison", old: "Details, old", new: "Details, new" };

function checkCard(name, check, browse) {
  const panels = [
    ...Object.entries(check.counts).filter(([, count]) => count).map(([state, count]) =>
      [heading(state), count, () => findingListing(check.findings[state], count, browse)]),
    ...Object.entries(DETAIL_TITLES).filter(([key]) => Object.keys(check.details[key] ?? {}).length)
      .map(([key, title]) => [title, null, () => detailsOf(check.details[key])]),
  ];
  return h("div.card", h("h3", name),
    h("dl.versions", SIDES.map((side) => h("div", h("dt", side), h("dd", check.summary[side])))),
    panels.length > 0 && tabs(panels));
}

function readingCards(versions, browse) {
  const panels = Object.entries(versions).flatMap(([side, { findings }]) =>
    Object.entries(findings).map(([kind, { count, first }]) =>
      [`${kind}, ${side}`, count, () => findingListing(first, count, browse)]));
  return panels.length ? [h("div.card", h("h3", "Met in reading"), tabs(panels))] : [];
}

/** Gives the function that lists a row's findings. A fixed one is in the old version. */
function findingIndex(checks) {
  const index = new Map(), key = (...parts) => parts.join("\n");
  for (const [check, { findings = {} }] of Object.entries(checks)) {
    for (const [state, list] of Object.entries(findings)) {
      for (const { file, sent_id, message } of list) {
        const at = key(state === "fixed" ? "old" : "new", file, sent_id);
        if (!index.has(at)) index.set(at, []);
        index.get(at).push({ check, state, message });
      }
    }
  }
  return (row) => ["new", "old"].flatMap((side) => index.get(key(side, row[side]?.file, row[side]?.id)) ?? []);
}
