/**
 * What the moving figures share.
 *
 * A figure keeps its state in plain variables. Each control, handle and mark is given functions
 * that read or change that state, and after any change every view draws itself again.
 */
export * from "./controls.ts";
export * from "./dial.ts";
export * from "./format.ts";
export * from "./glide.ts";
export * from "./handle.ts";
export * from "./marks.ts";
export * from "./mount.ts";
export * from "./plot.ts";
export * from "./readout.ts";
