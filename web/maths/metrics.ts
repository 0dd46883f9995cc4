/** How a threshold on scores sorts two classes. A score at the threshold counts as positive. */
import { pairs, sum } from "d3-array";
import type { Matrix, Vector } from "./plane.ts";

export interface Scores {
  negatives: number[];
  positives: number[];
}

/** Rows are the true class and columns the predicted one, negative first. */
export function confusion({ negatives, positives }: Scores, threshold: number): Matrix {
  const row = (scores: number[]): Vector => {
    const flagged = scores.filter((score) => score >= threshold).length;
    return [scores.length - flagged, flagged];
  };
  return [row(negatives), row(positives)];
}

/** The false and the true positive rate. */
export function rates([[tn, fp], [fn, tp]]: Matrix): Vector {
  return [fp / (tn + fp), tp / (fn + tp)];
}

/** Undefined while nothing is predicted positive. */
export function precision([[, fp], [, tp]]: Matrix): number | undefined {
  return tp + fp > 0 ? tp / (tp + fp) : undefined;
}

/** One point for each distinct score, so tied scores move together. */
export function rocCurve(scores: Scores): Vector[] {
  const distinct = [...new Set([...scores.negatives, ...scores.positives])].sort((a, b) => b - a);
  return [Infinity, ...distinct].map((threshold) => rates(confusion(scores, threshold)));
}

export function areaUnder(curve: Vector[]): number {
  return sum(pairs(curve), ([a, b]) => (b[0] - a[0]) * (a[1] + b[1]) / 2);
}
