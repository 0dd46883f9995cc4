/** A vector and its image, beside how far the matrix turns each direction off its line. */
import { range } from "d3-array";
import { eigenpairs } from "../maths/eigen.ts";
import {
  angleOf,
  apply,
  direction,
  length,
  type Matrix,
  modulo,
  scale,
  turnBetweenLines,
  unitCircle,
  type Vector,
} from "../maths/plane.ts";
import {
  arrow,
  choice,
  dial,
  dots,
  fixed,
  line,
  lineAt,
  live,
  mount,
  note,
  panel,
  plot,
  readout,
  status,
} from "../toolkit/mod.ts";

interface Data {
  /** Each name is also the key of its button's words. */
  presets: { name: string; matrix: Matrix }[];
  angle: number;
}

mount<Data>("eigenvectors", (figure) => {
  const { words, data } = figure;
  let angle = data.angle;
  let preset = 0;
  const A = () => data.presets[preset].matrix;
  const image = (at = angle) => apply(A(), direction(at));
  const turn = (at = angle) => turnBetweenLines(at, angleOf(image(at)));
  const found = () =>
    eigenpairs(A()).find((pair) => Math.abs(turnBetweenLines(angle, pair.angle)) < 1e-6);
  const ellipse = () => unitCircle().map((point) => apply(A(), point));

  const fitted = (axis: number) => {
    const far = () => 0.45 + Math.max(1.2, ...ellipse().map((point) => point[axis]));
    return {
      domain: (): Vector => [-far(), far()],
      ticks: () => range(Math.ceil(-far()), far()),
      format: (value: number) => fixed(value, 0),
    };
  };
  const main = plot(figure, "main", {
    label: words("plot"),
    x: fitted(0),
    y: { ...fitted(1), title: words("plot") },
    equal: true,
  });
  line(main, "ls-blue ls-thin ls-pale", unitCircle);
  line(main, "ls-orange ls-thin ls-pale", ellipse);
  lineAt(main, "ls-grey ls-dashed", () => angle);
  arrow(main, "ls-orange ls-thick", image);
  arrow(main, "ls-blue", () => direction(angle));
  // The names stand on the outer sides of the two arrows, so they stay apart when those meet.
  const aside = () => turn() < -1e-6 ? -90 : 90;
  note(main, "ls-blue", () => ({
    text: "v",
    at: direction(angle),
    offset: scale(direction(angle - aside()), 26),
  }));
  note(main, "ls-orange", () => ({
    text: "Av",
    at: image(),
    offset: scale(direction(angleOf(image()) + 0.8 * aside()), 26),
  }));
  dial(main, {
    label: words("handle"),
    look: "ls-blue",
    radius: 1,
    get: () => angle,
    set: (value) => angle = value,
    stops: () => eigenpairs(A()).map((pair) => pair.angle),
  });

  const degrees = (value: number) => `${fixed(value, 0)}°`;
  const side = plot(figure, "side", {
    label: words("turn"),
    x: { domain: [0, 360], ticks: range(0, 361, 90), format: degrees, title: words("direction") },
    y: { domain: [-70, 70], ticks: [-45, 0, 45], format: degrees, title: words("turn") },
    left: 38,
  });
  line(side, "ls-grey ls-dashed", () => [[0, 0], [360, 0]]);
  line(side, "ls-orange", () => range(0, 361, 2).map((at) => [at, turn(at)]));
  const crossings = () =>
    eigenpairs(A()).flatMap((pair): Vector[] => [[pair.angle, 0], [pair.angle + 180, 0]]);
  dots(side, "ls-hollow", crossings, { area: 40, whole: true });
  dots(side, "ls-blue", () => [[modulo(angle, 360), turn()]], { area: 130, whole: true });

  const controls = panel(figure, "controls");
  choice(figure, controls, {
    label: words("presets"),
    labels: data.presets.map(({ name }) => words(name)),
    get: () => preset,
    set: (value) => preset = value,
  });
  const equation = controls.append("div").attr("class", "ls-equation");
  equation.append("span").text("A =");
  const entries = equation.append("span").attr("class", "ls-matrix");
  for (const index of range(4)) {
    live(figure, entries.append("span"), () => fixed(A().flat()[index], 1));
  }
  readout(figure, {
    direction: () => `${fixed(angle, 1)}°`,
    turn: () => `${fixed(turn(), 1)}°`,
    stretch: () => fixed(length(image())),
  });
  status(figure, () => {
    const pair = found();
    if (pair) {
      return words(eigenpairs(A()).length > 1 ? "found" : "found-only", {
        value: fixed(pair.value),
      });
    }
    return words(eigenpairs(A()).length > 0 ? "searching" : "none");
  });
});
