/** The part of Plotly that we call. */
declare const Plotly: {
  react(target: Element, traces: unknown, layout: unknown, config: unknown): Promise<unknown>;
  purge(target: Element): void;
};
