/**
 * Things to draw. Each takes a function from the state to its position, and redraws itself.
 * `look` is a list of classes from moving.css, such as "ls-orange ls-dashed".
 */
import { line as pathThrough, symbol, symbolCircle, type SymbolType } from "d3-shape";
import {
  add,
  direction,
  length,
  perpendicular,
  scale,
  subtract,
  type Vector,
} from "../maths/plane.ts";
import type { Part } from "./mount.ts";
import type { Plot } from "./plot.ts";

/** Lines, each through a list of points. */
export function lines(plot: Plot, look: string, paths: () => Vector[][]): Part<SVGGElement> {
  const group = plot.marks.append("g").attr("class", `ls-line ${look}`);
  plot.figure.view(() => {
    group.selectAll("path").data(paths()).join("path")
      .attr("d", (points) => pathThrough()(points.map(plot.at)));
  });
  return group;
}

/** One line through a list of points. */
export function line(plot: Plot, look: string, points: () => Vector[]): Part<SVGGElement> {
  return lines(plot, look, () => [points()]);
}

/** A line through the origin, right across the frame. */
export function lineAt(plot: Plot, look: string, angle: () => number): void {
  line(plot, look, () => {
    const far = Math.hypot(...plot.x.domain(), ...plot.y.domain());
    return [-far, far].map((distance) => scale(direction(angle()), distance));
  });
}

export interface DotOptions {
  /** In square pixels. */
  area?: number;
  shape?: SymbolType;
  /** Draws over the frame's edge instead of being cut off by it. */
  whole?: boolean;
}

/** A symbol at each point. */
export function dots(
  plot: Plot,
  look: string,
  points: () => Vector[],
  { area = 50, shape = symbolCircle, whole = false }: DotOptions = {},
): void {
  const group = (whole ? plot.notes : plot.marks).append("g").attr("class", `ls-dots ${look}`);
  plot.figure.view(() => {
    group.selectAll("path").data(points().map(plot.at)).join("path")
      .attr("d", symbol(shape, area)())
      .style("translate", ([x, y]) => `${x}px ${y}px`);
  });
}

/** The `d` of an arrow between two pixels, for a path of class "ls-arrow". */
export function arrowPath(tail: Vector, tip: Vector): string {
  const shaft = subtract(tip, tail);
  const head = scale(shaft, 9 / Math.max(length(shaft), 9));
  const [neck, barb] = [subtract(tip, head), scale(perpendicular(head), 0.4)];
  return `M${tail}L${neck}M${tip}L${add(neck, barb)}L${subtract(neck, barb)}Z`;
}

/** An arrow from the origin. */
export function arrow(plot: Plot, look: string, tip: () => Vector): void {
  const path = plot.marks.append("path").attr("class", `ls-arrow ${look}`);
  plot.figure.view(() => path.attr("d", arrowPath(plot.at([0, 0]), plot.at(tip()))));
}

export interface Note {
  text: string;
  at: Vector;
  /** From that point to the text, in pixels, with y upwards as in the plot. */
  offset?: Vector;
  anchor?: "start" | "middle" | "end";
}

/** A label. */
export function note(plot: Plot, look: string, get: () => Note): void {
  const label = plot.notes.append("text").attr("class", `ls-mark-label ${look}`).attr(
    "dy",
    "0.35em",
  );
  plot.figure.view(() => {
    const { text, at, offset = [0, 0], anchor = "middle" } = get();
    const [x, y] = plot.at(at);
    label.text(text).attr("x", x + offset[0]).attr("y", y - offset[1]).attr("text-anchor", anchor);
  });
}
