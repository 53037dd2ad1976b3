// Fills the page's sections. The sentences are unpacked last, since they are most of the file.

const summary = JSON.parse(document.getElementById("summary").textContent);
const section = (name) => document.getElementById(name);

const browser = unpackRows().then((data) => {
  if (data.rows.length) return sentenceBrowser(section("sentences"), data, findingIndex(summary.checks));
  section("sentences").append(aside("The sentences were not stored beside this run's result.json."));
});
const browse = async (label, test) => (await browser)?.(label, test);

section("changes")?.append(...changeCards(summary.changes, browse));
for (const [name, check] of Object.entries(summary.checks)) {
  if (check.status === "ran") section("checks").append(checkCard(name, check, browse));
}
section("notes").append(...readingCards(summary.versions ?? {}, browse));
await browser;
document.body.dataset.ready = "";
