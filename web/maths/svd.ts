/** A = UΣVᵀ as turn, stretch, turn. */
import { between, clamp, rotate, type Vector } from "./plane.ts";

export interface Factors {
  /** The angles through which Vᵀ and then U turn. */
  turns: Vector;
  /** σ₁ and σ₂. */
  stretches: Vector;
}

/** Where a point is after 0, 1, 2 or all 3 stages, or part of the way between two. */
export function afterStages({ turns, stretches }: Factors, stages: number, point: Vector): Vector {
  const [first, second, third] = [0, 1, 2].map((before) => clamp(stages - before, 0, 1));
  const [x, y] = rotate(point, first * turns[0]);
  const [across, up] = between([1, 1], stretches, second);
  return rotate([across * x, up * y], third * turns[1]);
}

/** The entry of Σ⁺ for a singular value. */
export const invert = (sigma: number, cutoff: number) => sigma > cutoff ? 1 / sigma : 0;
