/** Sliders, switches and buttons: the browser's own, so every way of working them comes free. */
import type { Figure, Part } from "./mount.ts";

interface Setting<Value> {
  get(): Value;
  set(value: Value): void;
}

export interface SliderOptions extends Setting<number> {
  label: string;
  min: number;
  max: number;
  step: number;
  /** The value, as shown and spoken. */
  text(): string;
  /** A value to point out on the track. */
  mark?(): number;
}

export function slider(figure: Figure, parent: Part, options: SliderOptions): void {
  const { min, max, step, mark } = options;
  const row = parent.append("label").attr("class", "ls-slider");
  row.append("span").text(options.label);
  const shown = row.append("span").attr("class", "ls-value").attr("aria-hidden", true);
  const track = row.append("span").attr("class", "ls-track").classed("ls-marked", Boolean(mark));
  const input = track.append("input").attr("type", "range")
    .attr("min", min).attr("max", max).attr("step", step)
    .on("input", function () {
      options.set(this.valueAsNumber);
      figure.update();
    });
  figure.view(() => {
    input.property("value", options.get()).attr("aria-valuetext", options.text());
    shown.text(options.text());
    if (mark) track.style("--mark", (mark() - min) / (max - min));
  });
}

/** A switch. */
export function toggle(
  figure: Figure,
  parent: Part,
  options: Setting<boolean> & { label: string },
): void {
  const row = parent.append("label").attr("class", "ls-switch");
  const input = row.append("input").attr("type", "checkbox").attr("role", "switch")
    .on("change", function () {
      options.set(this.checked);
      figure.update();
    });
  row.append("span").text(options.label);
  figure.view(() => input.property("checked", options.get()));
}

export interface Button {
  label: string;
  press(): void;
  /** For a button that is one of several choices. */
  chosen?(): boolean;
  /** A disabled button keeps the focus, so a keyboard user does not lose their place. */
  disabled?(): boolean;
}

/** A row of buttons. */
export function buttons(figure: Figure, parent: Part, list: Button[]): Part {
  const row = parent.append("div").attr("class", "ls-buttons");
  for (const { label, press, chosen, disabled } of list) {
    const button = row.append("button").attr("type", "button").attr("class", "ls-button")
      .text(label)
      .on("click", () => {
        if (disabled?.()) return;
        press();
        figure.update();
      });
    figure.view(() => {
      button.attr("aria-pressed", chosen?.() ?? null).attr("aria-disabled", disabled?.() ?? null);
    });
  }
  return row;
}

/** A row of buttons of which one is chosen, by its place in `labels`. */
export function choice(
  figure: Figure,
  parent: Part,
  { label, labels, get, set }: Setting<number> & { label: string; labels: string[] },
): void {
  const list = labels.map((label, index) => ({
    label,
    press: () => set(index),
    chosen: () => get() === index,
  }));
  buttons(figure, parent, list).classed("ls-choice", true)
    .attr("role", "group").attr("aria-label", label);
}
