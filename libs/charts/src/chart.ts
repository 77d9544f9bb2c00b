import type { PlotOptions } from '@observablehq/plot';

export interface LegendEntry {
  readonly label: string;
  readonly color: string;
  readonly opacity?: number;
  readonly symbol: 'square' | 'dot' | 'line' | 'dashes';
}

/** A picture that is not yet drawn, so that a server and a browser can each draw it at their own width. */
export interface Chart {
  readonly title: string;
  /** How to read it, in a sentence or two. */
  readonly caption: string;
  readonly legend?: readonly LegendEntry[];
  /** It is too crowded to stand beside another. */
  readonly wide?: boolean;
  /** The result may name a greater `width`, where it cannot be read in the one offered. */
  plot(width: number): PlotOptions;
}
