/** The real eigenvalues of a 2 × 2 matrix, and the lines of their eigenvectors. */
import { angleOf, length, type Matrix, modulo, type Vector } from "./plane.ts";

export interface Eigenpair {
  value: number;
  /** Of the eigenvector's line, from 0 to 180. */
  angle: number;
}

/** Largest first: two, one (a shear) or none (a rotation). A multiple of I gives the two axes. */
export function eigenpairs([[a, b], [c, d]]: Matrix): Eigenpair[] {
  if (b === 0 && c === 0 && a === d) return [{ value: a, angle: 0 }, { value: a, angle: 90 }];
  const discriminant = ((a - d) / 2) ** 2 + b * c;
  if (discriminant < 0) return [];
  const root = Math.sqrt(discriminant);
  return (root === 0 ? [0] : [root, -root]).map((offset) => {
    // v is perpendicular to both rows of A − λI. One row may be zero, so take the longer.
    const first: Vector = [b, offset + (d - a) / 2];
    const second: Vector = [offset + (a - d) / 2, c];
    const v = length(first) > length(second) ? first : second;
    return { value: (a + d) / 2 + offset, angle: modulo(angleOf(v), 180) };
  });
}
