/** Gives every name and object of a film one place across the picture, for all of its frames. */
import type { Film, Slot, Thing } from "./film.ts";

export interface Span {
  left: number;
  width: number;
}

export interface Layout {
  width: number;
  names: Map<string, Span>;
  objects: Span[];
}

const CHARACTER = 7.9;
const [LEAST_GAP, MOST_GAP, NAME_GAP, MARGIN] = [18, 60, 6, 6];

export const middle = ({ left, width }: Span) => left + width / 2;

/** Of monospace text with its padding. Hangul and the like take two columns. */
function textWidth(text: string): number {
  return CHARACTER * text.replace(/[\u1100-\u11ff\u2e80-\uffff]/g, "..").length + 12;
}

export function slotWidth({ key, text = "" }: Slot): number {
  return Math.max(24, textWidth(text), 0.8 * textWidth(key));
}

export function labelWidth({ label }: Thing): number {
  return Math.max(28, textWidth(label));
}

export function thingWidth(thing: Thing): number {
  return Math.max(labelWidth(thing), thing.slots.reduce((sum, slot) => sum + slotWidth(slot), 0));
}

/** As airy as the room allows. A picture that is still too wide scrolls. */
export function layOut(film: Film, room: number): Layout {
  const airy = withGap(film, room, MOST_GAP);
  const excess = Math.ceil((airy.width - room) / Math.max(1, airy.objects.length - 1));
  return withGap(film, room, Math.max(LEAST_GAP, MOST_GAP - excess));
}

function withGap(film: Film, room: number, gap: number): Layout {
  const { frames } = film;
  const widths = frames.at(-1)!.objects.map((_, place) =>
    Math.max(...frames.map(({ objects }) => objects[place] ? thingWidth(objects[place]) : 0))
  );
  const objects: Span[] = [];
  let right = -gap;
  for (const place of leftToRight(film)) {
    objects[place] = { left: right + gap, width: widths[place] };
    right += gap + widths[place];
  }

  // Each name stands over the first object that it points at, or as near as the others allow.
  const wishes = new Map<string, number>();
  for (const [name, place] of frames.flatMap(({ names }) => Object.entries(names))) {
    if (!wishes.has(name)) wishes.set(name, middle(objects[place]));
  }
  const names = spread([...wishes].sort((a, b) => a[1] - b[1]));

  const all = [...objects, ...names.values()];
  const first = Math.min(0, ...all.map(({ left }) => left));
  const used = Math.max(0, ...all.map(({ left, width }) => left + width)) - first;
  const width = Math.max(room, used + 2 * MARGIN);
  for (const span of all) span.left += (width - used) / 2 - first;
  return { width, names, objects };
}

/** Objects come before those that they first point at, so that a linked list reads in order. */
function leftToRight({ frames }: Film): number[] {
  const targets = frames.at(-1)!.objects.map((_, place) =>
    frames.find(({ objects }) => objects[place])!.objects[place].slots.flatMap(({ to }) => to ?? [])
  );
  const order = new Set<number>();
  const visit = (place: number) => {
    if (order.has(place)) return;
    order.add(place);
    targets[place].forEach(visit);
  };
  const places = [...targets.keys()];
  places.filter((place) => !targets.flat().includes(place)).forEach(visit);
  places.forEach(visit);
  return [...order];
}

/** Names that want the same place share it, side by side. */
function spread(wishes: [string, number][]): Map<string, Span> {
  const spans = new Map<string, Span>();
  let free = -Infinity;
  for (const [name, wish] of wishes) {
    const sharing = wishes.filter(([, other]) => other === wish);
    const shared = sharing.reduce((sum, [other]) => sum + textWidth(other) + NAME_GAP, -NAME_GAP);
    const span = { left: Math.max(free, wish - shared / 2), width: textWidth(name) };
    spans.set(name, span);
    free = span.left + span.width + NAME_GAP;
  }
  return spans;
}
