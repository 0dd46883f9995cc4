/** Lloyd's algorithm, half a round at a time. */
import { greatest, min, minIndex, range, sum } from "d3-array";
import { centroid, length, subtract, type Vector } from "./plane.ts";

export interface Step {
  centres: Vector[];
  labels: number[];
  inertia: number;
}

const squaredDistance = (a: Vector, b: Vector) => length(subtract(a, b)) ** 2;

/** Assign, move, assign, move… The last step is the assignment that changes nothing. */
export function lloydSteps(points: Vector[], start: Vector[]): Step[] {
  const steps: Step[] = [];
  const record = (centres: Vector[], labels: number[]) => {
    const inertia = sum(points, (point, row) => squaredDistance(point, centres[labels[row]]));
    steps.push({ centres, labels, inertia });
  };
  for (let centres = start;;) {
    const labels = points.map((point) => minIndex(centres, (c) => squaredDistance(point, c)));
    const settled = steps.at(-1)?.labels.every((label, row) => label === labels[row]);
    record(centres, labels);
    if (settled) return steps;
    centres = moveCentres(points, labels, centres.length);
    record(centres, labels);
  }
}

/** Each cluster's mean. One with no points restarts on the point farthest from the others. */
function moveCentres(points: Vector[], labels: number[], k: number): Vector[] {
  const means = range(k).map((cluster) => {
    const members = points.filter((_, row) => labels[row] === cluster);
    return members.length > 0 ? centroid(members) : undefined;
  });
  const placed = means.filter((mean) => mean !== undefined);
  return means.map((mean) => {
    if (mean) return mean;
    placed.push(greatest(points, (point) => min(placed, (c) => squaredDistance(point, c)))!);
    return placed.at(-1)!;
  });
}
