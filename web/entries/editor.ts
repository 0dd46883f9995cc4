/** CodeMirror, set up for Python. Tab is left to the browser, so the keyboard is never trapped. */
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

export interface EditorOptions {
  parent: HTMLElement;
  code: string;
  label: string;
  /** The id of the element that explains the keys. */
  help: string;
  onChange(code: string): void;
  onRun(): void;
}

const COLOURS = HighlightStyle.define(
  Object.entries({
    keyword: [tags.keyword, tags.bool, tags.null],
    string: [tags.string, tags.escape],
    number: [tags.number],
    comment: [tags.comment],
    function: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
  }).map(([name, tag]) => ({ tag, color: `var(--md-code-hl-${name}-color)` })),
);

export function createEditor(options: EditorOptions): EditorView {
  const run = () => {
    options.onRun();
    return true;
  };
  return new EditorView({
    parent: options.parent,
    doc: options.code,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(COLOURS),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      lineNumbers(),
      history(),
      keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({
        "aria-label": options.label,
        "aria-describedby": options.help,
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) options.onChange(state.doc.toString());
      }),
    ],
  });
}
