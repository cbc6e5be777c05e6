import type { Panel } from "./app";
import { h } from "./dom";

/** A row of tabs and their panels. When `closable`, pressing the open tab closes it, and all start closed. */
export function tabs(label: string, panels: Panel[], closable: boolean) {
  const entries = panels.map(({ id, title, mount, beside }) => ({
    id,
    beside,
    mount,
    body: h("div", { id: `panel-${id}`, class: "panel", role: "tabpanel", "aria-label": title, hidden: true }),
    tab: h(
      "button",
      { role: "tab", "aria-selected": false, onclick: () => show(closable && open === id ? undefined : id) },
      title,
      h("span", { id: `badge-${id}`, class: "badge" }),
    ),
  }));
  let open: string | undefined;

  function show(wanted: string | undefined): void {
    open = wanted;
    const shown = [wanted, entries.find(({ id }) => id === wanted)?.beside];
    for (const { id, body, tab } of entries) {
      tab.setAttribute("aria-selected", String(id === wanted));
      if (body.hidden !== shown.includes(id)) continue;
      body.hidden = !body.hidden;
      body.dispatchEvent(new Event(body.hidden ? "hide" : "show"));
    }
  }

  function step(event: KeyboardEvent): void {
    if (event.key === "ArrowLeft") ((event.target as Element).previousElementSibling as HTMLElement | null)?.focus();
    if (event.key === "ArrowRight") ((event.target as Element).nextElementSibling as HTMLElement | null)?.focus();
  }

  document.addEventListener("show-panel", (event) => {
    const id = (event as CustomEvent<string>).detail;
    const isBeside = entries.some((entry) => entry.id === open && entry.beside === id);
    if (entries.some((entry) => entry.id === id) && !isBeside) show(id);
  });

  return {
    list: h("div", { class: "tabs", role: "tablist", "aria-label": label, onkeydown: step }, entries.map(({ tab }) => tab)),
    bodies: entries.map(({ body }) => body),
    mount: () => entries.forEach(({ mount, body }) => mount(body)),
  };
}
