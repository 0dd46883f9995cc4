/** The numbers and the sentence that follow a figure's state, and are announced politely. */
import { type Figure, panel, type Part } from "./mount.ts";

/** Shows text that follows the state. It is left alone unless it changes, and so not reread. */
export function live<E extends Element>(figure: Figure, part: Part<E>, text: () => string): void {
  figure.view(() => {
    const now = text();
    if (part.text() !== now) part.text(now);
  });
}

/** A row for each key: the page's words for it, then its value. */
export function readout(figure: Figure, values: Record<string, () => string>): void {
  const list = panel(figure, "readout");
  for (const [key, value] of Object.entries(values)) {
    const row = list.append("div").attr("aria-live", "polite").attr("aria-atomic", true);
    row.append("span").text(figure.words(key));
    live(figure, row.append("span").attr("class", "ls-value").attr("data-value", key), value);
  }
}

/** A sentence on what the state means. */
export function status(figure: Figure, text: () => string): void {
  live(figure, panel(figure, "status").attr("role", "status"), text);
}
