/** Motion from one state to the next, for readers who have not asked for less of it. */
import type { Figure } from "./mount.ts";

const MILLISECONDS = 600;

/** A number that eases towards its target, redrawing the figure on the way. */
export function glide(figure: Figure, start: number) {
  let frame = 0;
  const motion = {
    now: start,
    target: start,
    jumpTo(target: number) {
      cancelAnimationFrame(frame);
      motion.now = motion.target = target;
    },
    easeTo(target: number) {
      const [from, began] = [motion.now, performance.now()];
      motion.jumpTo(target);
      if (from === target || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
      const duration = MILLISECONDS * Math.sqrt(Math.abs(target - from));
      const advance = () => {
        const done = Math.min(1, (performance.now() - began) / duration);
        motion.now = target + (from - target) * (1 + Math.cos(Math.PI * done)) / 2;
        if (done < 1) frame = requestAnimationFrame(advance);
        figure.update();
      };
      advance();
    },
  };
  return motion;
}
