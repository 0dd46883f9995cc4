/** Text as HTML, with the matches marked. */

const [BEFORE, LENGTH] = [40, 200];

const escaped = (text: string) => text.replace(/[&<>]/g, (c) => `&#${c.charCodeAt(0)};`);

export function marked(text: string, wanted: RegExp) {
  const pieces = text.split(new RegExp(`(${wanted.source})`, "i")).map(escaped);
  return pieces.map((piece, i) => i % 2 ? `<mark>${piece}</mark>` : piece).join("");
}

/** The stretch of whole words that holds the most of what is wanted. */
export function excerpt(text: string, wanted: RegExp) {
  const matches = [...text.matchAll(wanted)];
  const variety = matches.map(({ index }) => {
    const near = matches.filter((m) => m.index >= index && m.index < index + LENGTH - BEFORE);
    return new Set(near.map((match) => match[0].toLowerCase())).size;
  });
  const best = matches[variety.indexOf(Math.max(...variety))]?.index ?? 0;
  const start = best > BEFORE ? text.lastIndexOf(" ", best - BEFORE) + 1 : 0;
  const space = text.indexOf(" ", start + LENGTH);
  const shown = space < 0 ? text.slice(start) : `${text.slice(start, space)} …`;
  return `<p>${start ? "… " : ""}${marked(shown, wanted)}</p>`;
}
