/** The part of MathJax's interface that typeset.ts uses. */
declare const MathJax: {
  init(settings: object): Promise<unknown>;
  tex2svgPromise(tex: string, options: { display: boolean }): Promise<unknown>;
  startup: {
    adaptor: { innerHTML(node: unknown): string; outerHTML(node: unknown): string };
    output: {
      fontCache: { getCache(): unknown };
      postFilters: { add(filter: (item: { math: { root: unknown } }) => void): void };
    };
    toMML(tree: unknown): string;
  };
};
export default MathJax;
