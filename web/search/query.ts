/** Reads a query as plain words. No character is an operator, so anything can be pasted. */

export interface Word {
  text: string;
  pattern: string; // a regular expression for the ways in which a page may write it
  weight: number;
}

const MOST_WORDS = 40;
const ERROR_NAME = /\b[A-Z]\w*(?:Error|Warning)(?=:|\s*$)/g;
const WORD = /[가-힣]+|[a-z0-9]+(?:_[a-z0-9]+)*|[^\P{L}a-z\p{sc=Hangul}]/gu;
/** In a pasted message these are the reader's own, and say little about the error. */
const VALUE = /((?<!\w)'[^']*'|"[^"]*"|\b\d+\b)/;
const PARTICLE =
  /(?<=[가-힣]{2}|[a-z0-9])(?:이란|에서|으로|하기|하는|[란은는이가을를의와과에로])(?![가-힣])/g;
const ENDING = /(?<=[a-z]{4})(?:ing|ed|es|s|e)$/;
const FILLER = /^(?:an?|the|is|of|to|in|do|i|how|what|why|무엇|방법|뜻|왜)$/;

const isKorean = (text: string) => /^[가-힣]/.test(text);

/** A syllable without and with a final ㅅ, as in 고유값 and 고윳값. */
function withOrWithoutSiot(syllable: string) {
  const [code, siot] = [syllable.charCodeAt(0), 19];
  const final = (code - 0xac00) % 28;
  if (final !== 0 && final !== siot) return syllable;
  return `[${String.fromCharCode(code - final, code - final + siot)}]`;
}

/** Korean matches anywhere in a word, however the page spaces or hyphenates it. */
function korean(text: string) {
  const syllables = [...text].map((syllable, i) =>
    /[값점수]/.test(text[i + 1] ?? "값") ? withOrWithoutSiot(syllable) : syllable
  );
  return syllables.join("[ -]?");
}

/** English matches with any ending and hyphens, with -ise or -ize, and R2 matches R². */
function english(text: string) {
  const letters = [...text.replace(ENDING, "")].map((letter, i) => {
    if (i > 3 && /^i[sz](?:e|at|ing)/.test(text.slice(i - 1))) return "[sz]";
    return letter === "2" ? "[2²]" : letter;
  });
  return letters.join("[-_]?") + (text.length < 3 ? "(?![a-z0-9])" : "[a-z]*?");
}

/** Finds words in a row. An English one must start where a word of the page starts. */
export function finder(...words: Word[]) {
  const start = /^[a-z0-9]/.test(words[0].text) ? "(?<![a-z0-9])" : "";
  const end = /[a-z]$/.test(words.at(-1)!.text) ? "[a-z]*" : "";
  const row = words.map((word) => word.pattern).join("[^a-z0-9가-힣]{0,4}");
  return new RegExp(start + row + end, "gi");
}

/** Cuts a Korean compound that no page has into the longest parts that some page has. */
function parts(text: string, occurs: (pattern: RegExp) => boolean): string[] {
  const found = [];
  for (let start = 0, end = 0; start < text.length; start = Math.max(end, start + 1)) {
    const known = (stop: number) => occurs(new RegExp(korean(text.slice(start, stop))));
    for (end = start + 1; end < text.length && known(end + 1);) end++;
    if (end - start > 1) found.push(text.slice(start, end));
  }
  return found.length ? found : [text];
}

/** A name such as fit_pca stays whole if some page has it. */
const nameOrWords = (text: string, occurs: (pattern: RegExp) => boolean) =>
  text.includes("_") && occurs(new RegExp(text, "i")) ? [text] : text.split("_");

export function readQuery(query: string, occurs: (pattern: RegExp) => boolean) {
  const error = [...query.matchAll(ERROR_NAME)].at(-1); // a traceback ends on its message
  const text = query.slice(error?.index).slice(0, 10 * MOST_WORDS).normalize("NFKC").toLowerCase();
  const words = (error ? text.split(VALUE) : [text]).flatMap((piece, i) =>
    (piece.replace(PARTICLE, " ").match(WORD) ?? [])
      .flatMap((word) => isKorean(word) ? parts(word, occurs) : nameOrWords(word, occurs))
      .map((word): Word => ({
        text: word,
        pattern: isKorean(word) ? korean(word) : /^\w/.test(word) ? english(word) : word,
        weight: i % 2 || FILLER.test(word) ? 0.1 : 1,
      }))
  );
  return { words: words.slice(0, MOST_WORDS), isError: Boolean(error) };
}
