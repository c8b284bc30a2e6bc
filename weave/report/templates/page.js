"use strict";
// A run's text reaches the page only as text nodes, never as markup.

const PAGE = 20;
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
const CUT = /^\[[\d,]+ (characters|more) not shown\]$/;
const byId = (id) => document.getElementById(id);
const index = JSON.parse(byId("index").textContent);
const baselines = new Map(index.baselines);
const chosen = (id) => byId(id)?.value ?? "";

const OUTCOMES = {
  All: () => true,
  Wins: (row) => row.delta > 0,
  Regressions: (row) => row.delta < 0,
  Ties: (row) => row.delta === 0,
  Missing: (row) => row.delta === null,
};
const FIGURES = {
  gains: [["without", "Without"], ["with", "With"], ["delta", "Gain"]],
  recalls: [["delta", "Recalled %"]],
  episodes: [],
}[index.kind];

const CONTROL_IDS = ["model", "scoring", "metric", "arm", "participant", "tag", "search"];
const LONG_TEXT = 500;

// The address holds the whole view, as #section?name=value, so a link, a reload or Back restores it.
const START = { outcome: "All", sort: index.kind === "gains" ? "size" : "number", sign: "1", limit: String(PAGE) };
const view = {};
let section = "";
let openedHere = false;

const rows = index.series.flatMap((series) =>
  series.rows.map(([number, without, with_, delta, ...printed]) => ({
    series,
    number,
    arm: series.arm,
    without,
    with: with_,
    delta,
    size: delta === null ? null : -Math.abs(delta),
    printed: { without: printed[0], with: printed[1], delta: printed[2] },
  })),
);

function plain(text) {
  return text.replace(CONTROLS, (found) => {
    const code = found.charCodeAt(0).toString(16);
    return found === "\r" ? "\\r" : code.length > 2 ? `\\u${code}` : `\\x${code.padStart(2, "0")}`;
  });
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children) made.append(typeof child === "string" ? plain(child) : child);
  return made;
}

function button(label, onclick) {
  return Object.assign(element("button", "", label), { type: "button", onclick });
}

function fill(select, values, everything) {
  const distinct = [...new Set(values)].filter((value) => value !== null);
  if (everything) select.add(new Option(everything, ""));
  for (const value of distinct) select.add(new Option(plain(value), value));
  select.hidden = distinct.length < 2;
}

// The view and the address

function readAddress() {
  const [place, query] = location.hash.slice(1).split("?");
  section = place;
  for (const name of Object.keys(view)) delete view[name];
  Object.assign(view, START, Object.fromEntries(new URLSearchParams(query)));
  if (!Object.hasOwn(OUTCOMES, view.outcome)) view.outcome = START.outcome;
  show();
}

function change(changes, step = "replaceState") {
  Object.assign(view, changes);
  const differing = Object.entries(view).filter(([name, value]) => value !== null && value !== START[name]);
  const query = new URLSearchParams(differing).toString();
  history[step](null, "", `#${section}${query && "?"}${query}`);
  show();
}

function goTo(place, changes = {}) {
  section = place;
  change(changes, "pushState");
  byId(place).scrollIntoView();
}

function setControl(id) {
  const control = byId(id);
  if (!control) return;
  if (control.value !== (view[id] ?? "")) control.value = view[id] ?? "";
  if (control.options && (view[id] == null || control.selectedIndex < 0)) control.selectedIndex = 0;
}

function inScope(model, scoring) {
  const fits = (own, id) => !own || !chosen(id) || own === chosen(id);
  return fits(model && plain(model), "model") && fits(scoring, "scoring");
}

function show() {
  ["model", "scoring"].forEach(setControl);
  for (const part of document.querySelectorAll("[data-model], [data-scoring]")) {
    part.hidden = !inScope(part.dataset.model, part.dataset.scoring);
  }
  const metrics = index.series.filter((each) => inScope(each.model, each.scoring)).map((each) => each.metric);
  byId("metric").replaceChildren();
  fill(byId("metric"), metrics);
  CONTROL_IDS.forEach(setControl);
  showRows();
  showTarget();
  document.querySelectorAll(".chart:not([hidden]) .drawing:not(.begun)").forEach(draw);
}

// With `ast`, Vega interprets its expressions, since the page's policy forbids compiling them.
function draw(place) {
  place.classList.add("begun");
  vegaEmbed(place, JSON.parse(place.nextElementSibling.textContent), { ast: true, actions: false, renderer: "svg", tooltip: false });
}

// The table of targets

function nameOf(target) {
  return `${target.participant}/${target.task}`;
}

function filtered() {
  const [metric, arm, participant, tag] = ["metric", "arm", "participant", "tag"].map(chosen);
  const words = chosen("search").toLowerCase().split(/\s+/);
  const wanted = index.targets.map(
    (target) =>
      (!participant || target.participant === participant) &&
      (!tag || target.tags.includes(tag)) &&
      words.every((word) => `${nameOf(target)} ${target.preview}`.toLowerCase().includes(word)),
  );
  const series = new Set(
    index.series.filter(
      (each) => inScope(each.model, each.scoring) && (each.metric ?? "") === metric && (!arm || each.arm === arm),
    ),
  );
  return rows.filter((row) => wanted[row.number] && series.has(row.series));
}

function inOrder(one, other) {
  const [a, b] = [one[view.sort], other[view.sort]];
  return (a === null) - (b === null) || view.sign * ((a > b) - (a < b)) || one.number - other.number;
}

function narrow(changes) {
  section = "targets";
  change({ limit: START.limit, ...changes });
}

function showRows() {
  const candidates = filtered();
  const matching = candidates.filter(OUTCOMES[view.outcome]).sort(inOrder);
  for (const segment of byId("outcomes").children) {
    segment.lastChild.textContent = candidates.filter(OUTCOMES[segment.value]).length.toLocaleString("en");
    segment.setAttribute("aria-pressed", segment.value === view.outcome);
  }
  for (const heading of byId("rows").tHead.rows[0].cells) {
    const direction = view.sign > 0 ? "ascending" : "descending";
    heading.setAttribute("aria-sort", heading.dataset.key === view.sort ? direction : "none");
  }
  const shown = matching.slice(0, view.limit);
  byId("rows").tBodies[0].replaceChildren(...shown.map(tableRow));
  const order = view.sort === "size" ? ", the largest changes first" : "";
  byId("shown").textContent = `${shown.length} of ${matching.length} rows${order}.`;
  byId("more").hidden = shown.length === matching.length;
}

function tableRow(row) {
  const target = index.targets[row.number];
  const name = element("td", "name", button(nameOf(target)), element("small", "", target.preview));
  const arm = element("td", "name", row.arm);
  if (byId("model") && !chosen("model")) arm.append(element("small", "", row.series.agent ?? ""));
  const tone = index.kind !== "gains" || !row.delta ? "" : row.delta > 0 ? "gain" : "loss";
  const figures = FIGURES.map(([key]) => element("td", "", element("span", key === "delta" ? tone : "", row.printed[key])));
  return Object.assign(element("tr", "", name, arm, ...figures), { onclick: () => openTarget(row) });
}

// One target's arms, side by side

async function unpack(content) {
  const bytes = Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function quoted(word) {
  return /^[\p{L}\p{N}_./@:+-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function openTarget(row) {
  openedHere = true;
  section = "targets";
  const target = nameOf(index.targets[row.number]);
  change({ target, agent: row.series.model, of: row.arm, left: null, right: null }, "pushState");
}

function closeTarget() {
  if (openedHere) history.back();
  else change({ target: null, agent: null, of: null, left: null, right: null });
}

async function showTarget() {
  const name = view.target;
  const number = index.targets.findIndex((target) => nameOf(target) === name);
  const dialog = byId("pair");
  if (number < 0) {
    openedHere = false;
    return dialog.close();
  }
  const stored = byId(`evidence-${number}`);
  const evidence = await unpack(stored.textContent);
  if (view.target !== name) return;
  const body = element("div");
  if ("cut" in stored.dataset) {
    const manifest = index.manifest ? ` --manifest ${index.manifest}` : "";
    const command = element("code", "", `weave show RUN ${quoted(name)}${manifest}`);
    body.append(element("p", "cautions", "Some of this evidence is cut. To see it whole: ", command));
  }
  body.append(...arms(evidence));
  const focused = document.activeElement.dataset.side;
  byId("pair-title").textContent = plain(name);
  byId("pair-body").replaceChildren(body);
  if (focused) body.querySelector(`[data-side=${focused}]`).focus();
  if (!dialog.open) {
    dialog.showModal();
    dialog.scrollTop = 0;
  }
}

function arms({ parts, sides }) {
  const every = sides.map(([model, repeat, arm, numbers]) => ({ model, repeat, arm, parts: numbers.map((at) => parts[at]) }));
  const model = (every.find((side) => side.model === view.agent) ?? every.find((side) => !side.model) ?? every[0])?.model;
  const own = every.filter((side) => side.model === model);
  const [, about, blocks] = parts[0];
  const agent = model ? ` Agent ${index.series.find((each) => each.model === model)?.agent ?? model}.` : "";
  const instruction = element("div", "instruction", element("p", "legend", about + agent), ...blocks.map((each) => block(each)));
  if (!own.length) return [instruction];
  const repeats = own.some((side) => side.repeat);
  const labels = own.map((side) => side.arm + (repeats ? `, repeat ${side.repeat + 1}` : ""));
  const names = ["left", "right"];
  const shown = firstShown(own, view.of).map((side, at) => own[labels.indexOf(view[names[at]])] ?? side);
  const pickers = shown.map((side, at) => {
    const picker = Object.assign(element("select"), { ariaLabel: "Arm", onchange: () => change({ [names[at]]: picker.value }) });
    picker.dataset.side = names[at];
    labels.forEach((label, place) => picker.add(new Option(plain(label), label, false, own[place] === side)));
    return picker;
  });
  return [instruction, element("div", "sides pickers", ...pickers), ...sideBySide(shown)];
}

// The baseline and the arm, in the first repeat whose scores differ. With no baseline, any other arm.
function firstShown(sides, arm) {
  const scores = (side) => side.parts.filter((part) => part[3] && baselineHas(part[0])).map((part) => part[1]).join();
  const baseline = (side) => sides.find((each) => each.arm === baselines.get(arm) && each.repeat === side.repeat);
  const baselineHas = (heading) => baseline(own[0]).parts.some(([other]) => other === heading);
  const own = sides.filter((side) => side.arm === arm);
  const shown = own.find((side) => baseline(side) && scores(baseline(side)) !== scores(side)) ?? own[0] ?? sides[0];
  return baseline(shown) ? [baseline(shown), shown] : [shown, sides.find((side) => side.arm !== shown.arm)].filter(Boolean);
}

// Verdicts and needed facts say what differed, so they come first, and the rest says why.
function sideBySide(sides) {
  const aligned = new Map();
  for (const [heading, , , isAligned] of sides.flatMap((side) => side.parts)) {
    aligned.set(heading, aligned.get(heading) || isAligned);
  }
  const headings = [...aligned.keys()].sort((a, b) => aligned.get(b) - aligned.get(a));
  return headings.flatMap((heading) => {
    const parts = sides.map((side) => side.parts.find(([own]) => own === heading) ?? [heading, "-", []]);
    const columns = parts.map(([, summary, blocks], at) => {
      const said = element("p", "summary", element("b", "", sides[at].arm), summary);
      return element("div", "side", said, ...(aligned.get(heading) ? [] : blocks.map((each) => block(each, true))));
    });
    const lines = aligned.get(heading) ? inLines(sides, parts.map((part) => part[2])) : [];
    return [element("h3", "", heading), element("div", "sides", ...columns), ...lines];
  });
}

// One line for each requirement, marked where the arms differ on it.
function inLines(sides, columns) {
  const keyed = columns.map((blocks) => Map.groupBy(blocks, (each) => each[3] ?? ""));
  return [...new Set(keyed.flatMap((each) => [...each.keys()]))].flatMap((key) => {
    const cells = keyed.map((each) => each.get(key) ?? []);
    const styles = cells.filter((blocks) => blocks.length).map((blocks) => blocks.map((each) => each[2]).join());
    const differs = new Set(styles).size > 1;
    const filled = cells.map((blocks, at) =>
      element("div", "side", ...blocks.flatMap((each) => [element("small", "who", sides[at].arm), block(each)])),
    );
    const line = element("div", `sides aligned${differs ? " differs" : ""}`, ...filled);
    return differs ? [element("p", "differs-mark", "The arms differ here"), line] : [line];
  });
}

function block([label, text, style], folds = false) {
  const lines = element("pre");
  for (const line of text.split("\n")) {
    const kind = CUT.test(line) ? "cut" : style === "edited" ? { "+": "plus", "-": "minus", "@": "hunk" }[line[0]] : "";
    lines.append(kind ? element("span", kind, `${line}\n`) : plain(`${line}\n`));
  }
  lines.normalize();
  const name = label ? [element("b", "", label)] : [];
  if (!folds || text.length <= LONG_TEXT) return element("div", `block ${style}`, ...name, ...(text ? [lines] : []));
  const start = element("span", "", ` ${text.slice(0, 90)}… (${text.length.toLocaleString("en")} characters)`);
  return element("details", `block ${style}`, element("summary", "", ...name, start), lines);
}

function start() {
  fill(byId("arm"), index.series.map((series) => series.arm), "All arms");
  fill(byId("participant"), index.targets.map((target) => target.participant), "All participants");
  fill(byId("tag"), index.targets.flatMap((target) => target.tags).sort(), "All tags");
  for (const outcome of index.kind === "gains" ? Object.keys(OUTCOMES) : []) {
    const segment = Object.assign(button(outcome, () => narrow({ outcome })), { value: outcome });
    segment.append(element("small"));
    byId("outcomes").append(segment);
  }
  [["number", "Target"], ["arm", "Arm"], ...FIGURES].forEach(([key, label], at) => {
    const sorter = button(label, () => narrow({ sort: key, sign: String(view.sort === key ? -view.sign : 1) }));
    const heading = element("th", at < 2 ? "name" : "", sorter);
    heading.dataset.key = key;
    byId("rows").tHead.rows[0].append(heading);
  });
  const cleared = { ...START, search: null, arm: null, participant: null, tag: null };
  for (const id of CONTROL_IDS) {
    const apply = byId(id)?.closest("#targets") ? narrow : change;
    byId(id)?.addEventListener("input", () => apply({ [id]: id === "model" ? chosen(id) : chosen(id) || null }));
  }
  for (const link of document.querySelectorAll("a[href^='#']")) {
    link.onclick = (event) => {
      const { arm, metric } = link.dataset;
      const model = byId("model") ? link.closest(".answer")?.dataset.model : null;
      event.preventDefault();
      goTo(link.hash.slice(1), arm ? { ...cleared, model, arm, metric, outcome: "Regressions" } : {});
    };
  }
  byId("clear").onclick = () => narrow(cleared);
  byId("more").onclick = () => change({ limit: String(Number(view.limit) + 5 * PAGE) });
  byId("close").onclick = closeTarget;
  byId("pair").onclick = (event) => event.target === byId("pair") && closeTarget();
  byId("pair").oncancel = (event) => (event.preventDefault(), closeTarget());
  addEventListener("popstate", readAddress);
  addEventListener("pageshow", readAddress);
  addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((each) => (each.open = true)));
  readAddress();
  byId(section)?.scrollIntoView();
}

start();
