/** Numbers as a reader would write them. */

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** With so many decimals, a true minus sign, and no "−0.00". */
export function fixed(value: number, decimals = 2): string {
  return Number(value.toFixed(decimals)).toFixed(decimals).replace("-", "−");
}

/** A fraction as a whole percentage. */
export function percent(fraction: number): string {
  return `${fixed(100 * fraction, 0)}%`;
}

/** Ten to a whole power, such as 10⁻⁶. */
export function powerOfTen(exponent: number): string {
  if (exponent === 0 || exponent === 1) return String(10 ** exponent);
  return `10${String(exponent).replace("-", "⁻").replace(/\d/g, (digit) => RAISED[+digit])}`;
}

/** To three significant digits, with a power of ten when very large or very small. */
export function significant(value: number): string {
  if (value === 0) return "0";
  const [digits, exponent] = value.toExponential(2).split("e").map(Number);
  if (exponent >= -3 && exponent < 3) return fixed(value, 2 - exponent);
  return `${fixed(digits)} × ${powerOfTen(exponent)}`;
}
