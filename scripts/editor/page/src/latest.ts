import { messageOf } from "./api";

/**
 * Makes a function that asks for a fresh answer. One question is out at a time, and an answer that
 * was overtaken by a later call is never shown. The element is `aria-busy` until one is.
 */
export function latest<Answer>(
  element: HTMLElement,
  question: () => Promise<Answer>,
  show: (answer: Answer) => void,
  fail: (message: string) => void,
): () => void {
  let busy = false;
  let stale = false;
  async function run(): Promise<void> {
    busy = true;
    element.setAttribute("aria-busy", "true");
    let finish: () => void;
    do {
      await Promise.resolve(); // calls made together are one question
      stale = false;
      finish = await question().then(
        (answer) => () => show(answer),
        (error: unknown) => () => fail(messageOf(error)),
      );
    } while (stale);
    busy = false;
    element.setAttribute("aria-busy", "false");
    finish();
  }
  return () => {
    stale = true;
    if (!busy) void run();
  };
}
