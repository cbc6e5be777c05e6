// Adapts a behaviour of another library: how its names map onto this game's, and what comes with it.
import { api, messageOf } from "../api";
import { choose, showPanel } from "../app";
import { fill, h } from "../dom";
import { latest } from "../latest";
import { picture } from "../picture";
import { store } from "../store";
import type { Behaviour } from "../types";
import { revertibly } from "../work/changes";
import { changeLists, type Completed } from "./changes";

/** What a name of the library is in this game. */
interface Counterpart {
  kind: string;
  key: string;
  from: string;
  to: string;
  new?: boolean;
  likeness?: number;
  perhaps?: string;
  spared?: string;
  choices: string[];
  unfilled?: string[];
  members?: Counterpart[];
}

interface Preview extends Completed {
  borrowed: { mapping: Counterpart[]; scenarios: { from: string; file?: string; left?: string }[]; notes: string[] };
}

const ANEW = "";

function remark({ likeness, perhaps, spared, unfilled }: Counterpart): string {
  const said = [likeness && `${Math.round(likeness * 100)}% alike: check this`, perhaps && `Or is it ${perhaps}?`, spared && `Not passed, as ${spared} runs it without`, unfilled && `Gets no ${unfilled.join(", ")}`];
  return said.filter(Boolean).join(" ");
}

function row(pair: Counterpart, correct: (pair: Counterpart, to: string) => void, owner?: Counterpart): HTMLElement {
  const name = owner ? `${owner.from}.${pair.from}` : pair.from;
  const choices = pair.new || pair.choices.includes(pair.to) ? pair.choices : [pair.to];
  const select: HTMLSelectElement = h(
    "select",
    { "aria-label": `${name} in this game`, onchange: () => correct(pair, select.value) },
    h("option", { value: ANEW, selected: pair.new }, pair.new ? `New: ${pair.to}` : "A new one"),
    choices.map((choice) => h("option", { value: choice, selected: !pair.new && choice === pair.to }, choice)),
  );
  return h("tr", {}, h("td", { class: "muted" }, pair.kind), h("td", {}, name), h("td", {}, select), h("td", { class: "muted" }, remark(pair)));
}

function remarks({ borrowed }: Preview): string[] {
  return [
    ...borrowed.scenarios.map(({ from, file, left }) => (file ? `${file} holds, and comes along` : `${from} is left out: ${left}`)),
    ...borrowed.notes,
  ];
}

/** The result takes the drawing's place if it has its name. Undoing gives the drawing back. */
async function save(label: string, params: { to: string; behaviour?: Behaviour }): Promise<void> {
  const { doc } = store;
  const replaced = doc && params.behaviour && params.to === (doc.name ?? doc.value.name) ? doc : undefined;
  const aside = replaced?.dirty ? replaced : undefined;
  const hide = () => {
    if (!aside) return;
    store.docs = store.docs.filter((other) => other !== aside);
    store.show(undefined);
  };
  const restore = () => aside && store.show(aside);
  hide();
  try {
    await revertibly(label, "borrowing.save", { ...params, replaces: replaced?.name }, { undone: restore, redoing: hide, redone: () => store.open(params.to) });
  } catch (error) {
    restore();
    throw error;
  }
  await store.open(params.to);
  showPanel("canvas");
}

/** Shows what adapting would do, takes corrections, and saves it. With no drawing, the behaviour is taken as it is. */
export async function borrow(library: string, hit: string, behaviour?: Behaviour): Promise<void> {
  const map: Record<string, string> = {};
  const request = { library, hit, behaviour, map };
  let refusal = "";
  let shown = await api.call<Preview>("borrowing.preview", request).catch((error: unknown) => {
    if (!behaviour) throw error;
    [refusal, request.behaviour] = [messageOf(error), undefined];
    return api.call<Preview>("borrowing.preview", request);
  });
  const usualName = () => (request.behaviour && (store.name ?? request.behaviour.name)) ?? hit;
  const name = h("input", { value: usualName(), required: true, spellcheck: false });
  const completes: HTMLInputElement = h("input", { type: "checkbox", checked: !refusal, disabled: refusal !== "", onchange: () => complete(completes.checked) });
  const [drawing, lists, names, said, fault] = [h("div", { class: "borrowed-picture" }), h("div"), h("tbody"), h("ul", { "aria-label": "What comes along" }), h("p", { role: "alert" })];
  const table = h("table", {}, h("thead", {}, h("tr", {}, ["", `In ${hit}`, "In this game", ""].map((title) => h("th", {}, title)))), names);
  const body = h(
    "div",
    { class: "borrowed stack" },
    h("div", { class: "row" }, h("label", { class: "row borrowed-name" }, "Name", name), behaviour && h("label", { class: "row" }, completes, "Work my drawing into it")),
    fault,
    h("div", { class: "borrowed-sides" }, h("div", { class: "stack" }, drawing, lists), h("div", { class: "borrowed-names stack" }, table, said)),
  );

  function draw(preview: Preview): void {
    const focused = document.activeElement?.getAttribute("aria-label");
    shown = preview;
    fill(fault);
    void picture(preview.behaviour, { labels: true }).then((drawn) => shown === preview && fill(drawing, drawn));
    fill(names, preview.borrowed.mapping.map((pair) => [row(pair, correct), (pair.new ? [] : (pair.members ?? [])).map((member) => row(member, correct, pair))]));
    fill(lists, changeLists(preview, hit));
    fill(said, remarks(preview).map((text) => h("li", {}, text)));
    [...names.querySelectorAll("select")].find((select) => select.getAttribute("aria-label") === focused)?.focus();
  }

  let sound = { ...map };
  const refresh = latest(
    body,
    () => api.call<Preview>("borrowing.preview", request),
    (preview) => {
      sound = { ...map };
      draw(preview);
    },
    (message) => {
      for (const key of Object.keys(map)) Reflect.deleteProperty(map, key);
      Object.assign(map, sound);
      draw(shown);
      fill(fault, message);
      fault.scrollIntoView({ block: "nearest" });
    },
  );

  function correct(pair: Counterpart, to: string): void {
    for (const member of pair.members ?? []) Reflect.deleteProperty(map, member.key);
    map[pair.key] = to;
    refresh();
  }

  function complete(wanted: boolean): void {
    request.behaviour = wanted ? behaviour : undefined;
    name.value = usualName();
    refresh();
  }

  draw(shown);
  fill(fault, refusal && `Your drawing cannot be worked into it: ${refusal}`);
  while (await choose(`Adapt ${hit}`, body, ["Save"])) {
    try {
      // Every name is given, so the files get what was shown even if the game model has unsaved edits.
      const { mapping } = (await api.call<Preview>("borrowing.preview", request)).borrowed;
      const all = mapping.flatMap((pair) => [pair, ...(pair.members ?? [])]).map(({ key, to }) => [key, to] as const);
      const params = { ...request, to: name.value.trim(), map: Object.fromEntries(all) };
      return await save(`Adapt ${hit}`, params);
    } catch (error) {
      fill(fault, messageOf(error));
    }
  }
}
