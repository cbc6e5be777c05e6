// One tab of the editor, worked as a person would.
import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";

/** Runs in the page, before its own script. It counts what the page is waiting for. */
function countWaits(): void {
  const waits = { begun: 0, ended: 0 };
  Object.assign(window, { waits });
  const slow = [[window, "fetch"], [Response.prototype, "json"], [Blob.prototype, "arrayBuffer"], [LockManager.prototype, "query"]] as const;
  for (const [owner, method] of slow) {
    const original = Reflect.get(owner, method) as () => Promise<unknown>;
    Reflect.set(owner, method, function (this: unknown, ...args: unknown[]) {
      waits.begun++;
      return Reflect.apply(original, this, args).finally(() => waits.ended++);
    });
  }
}

/** Runs in the page. It ends once the server has every draft, and two frames have gone by with nothing to wait for. */
async function quiet(): Promise<void> {
  const { waits } = window as unknown as { waits: { begun: number; ended: number } };
  for (let [frames, seen] = [0, -1]; frames < 2; seen = waits.begun) {
    await new Promise(requestAnimationFrame);
    const busy = waits.ended !== seen || waits.begun !== seen || Object.keys(localStorage).some((key) => key.startsWith("boceto.draft"));
    frames = busy ? 0 : frames + 1;
  }
}

/** Runs in the page. */
function look() {
  const all = (selector: string) => [...document.querySelectorAll<HTMLElement>(selector)].filter((one) => one.checkVisibility());
  const texts = (selector: string) => all(selector).map((one) => one.textContent ?? "");
  return {
    id: sessionStorage.getItem("boceto.tab"),
    listed: all(".library-list li[data-name]").map((item) => item.dataset.name as string),
    unsaved: texts(".library-unsaved strong"),
    /** The open behaviour, if it is in the list. */
    open: all(".library-list [aria-current=true]").at(0)?.dataset.name,
    isDraft: all(".library-unsaved [aria-current=true]").length > 0,
    hasDrawing: document.querySelector(".machine") !== null,
    states: all(".machine").length ? texts(".machine .is-state:not([data-key*='/states/']) .name").sort() : undefined,
    actions: all(".model-list .model-names").length ? texts(".model-list .model-names button > :first-child") : undefined,
    notices: texts(".notice").join("\n"),
    status: document.querySelector<HTMLElement>(".save-status")?.dataset.state,
  };
}

export class Tab {
  private crashes: Promise<string>[] = [];

  private constructor(readonly page: Page) {}

  static async of(page: Page, url: string): Promise<Tab> {
    const tab = new Tab(page);
    page.on("response", (response) => {
      if (response.status() >= 500) tab.crashes.push(response.text().then((text) => `${response.url()}: ${text}`));
    });
    await page.addInitScript(countWaits);
    await page.goto(url);
    await page.waitForSelector("body[data-ready]");
    return tab;
  }

  look = () => this.page.evaluate(look);

  async settle(): Promise<void> {
    await this.page.evaluate(quiet);
    assert.deepEqual(await Promise.all(this.crashes), [], "the server failed");
  }

  /** Takes the failures that are on show, which would hide the same ones next time. */
  async complaints(): Promise<string | undefined> {
    const take = (toasts: Element[]) => toasts.flatMap((toast) => (toast.remove(), toast.matches(".toast-error") ? [toast.textContent] : []));
    return (await this.page.locator(".toast").evaluateAll(take)).join("\n") || undefined;
  }

  /** As when the user comes back to it. */
  async focus(): Promise<void> {
    await this.page.evaluate(() => dispatchEvent(new Event("focus")));
    await this.settle();
  }

  /** It skips the wait for the control to be still and uncovered, which costs more than most operations. */
  async click(control: Locator): Promise<void> {
    await control.dispatchEvent("click");
    await this.settle();
  }

  button = (name: string, within = "body") => this.page.locator(`${within} :is(button[aria-label="${name}"], button:text-is("${name}"))`).first();
  press = (name: string, within?: string) => this.click(this.button(name, within));
  visit = (panel: string) => this.press(panel, "[role=tablist]");
  field = (label: string, within = "#panel-inspector") => this.page.locator(`${within} [aria-label="${label}"]`).first();

  async type(field: Locator, text: string): Promise<void> {
    await field.fill(text);
    await field.blur();
    await this.settle();
  }

  /** Presses a button that asks for a line of text, and gives it. */
  async answer(opener: string, text: string): Promise<void> {
    await this.press(opener);
    await this.page.locator("dialog input").fill(text);
    await this.press("OK", "dialog");
  }

  /** Closes the dialog that is open, if any, and gives its text. */
  async dismiss(): Promise<string | undefined> {
    const [text] = await this.page.locator("dialog").allInnerTexts();
    if (text !== undefined) await this.click(this.page.locator("dialog footer button").last());
    return text;
  }
}
