/** Mid tones that read on white and on near-black, so that one drawing serves both themes. */
export const GREEN = '#2f9469';
export const ORANGE = '#dd7a2e';
export const BLUE = '#4a86d4';
export const GREY = '#8b9490';

/** The colour of the surrounding text. */
export const INK = 'currentColor';

const SERIES = [
  GREEN,
  ORANGE,
  BLUE,
  '#b565b8',
  '#c9a521',
  '#d85c66',
  '#35a8b5',
  '#96704f',
  '#7d74dc',
  '#8aab3c',
];

/** Past the tenth, hues step by the golden angle, which keeps neighbours apart. */
export function seriesColor(index: number): string {
  return SERIES[index] ?? `hsl(${Math.round(index * 137.5) % 360}, 48%, ${44 + (index % 3) * 8}%)`;
}
