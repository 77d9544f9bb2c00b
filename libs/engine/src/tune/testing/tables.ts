import { profileColumn } from '../../table/profile.js';
import { Random } from '../../table/random.js';

export const times = (count, make) => Array.from({ length: count }, (_, row) => make(row));

function column(name, cells) {
  if (cells.every((cell) => typeof cell !== 'string')) {
    const type = cells.some((cell) => cell instanceof Date) ? 'datetime' : 'number';
    const values = Float64Array.from(cells, (cell: any) =>
      cell instanceof Date ? +cell / 1000 : (cell ?? NaN),
    );
    return { name, type, values };
  }
  const levels = [...new Set(cells.filter((cell) => cell !== null))].sort();
  return { name, type: 'category', levels, codes: Int32Array.from(cells, (cell) => levels.indexOf(cell)) };
}

/** From arrays of numbers, strings or dates, with null for missing. A column called "id" is an identifier. */
export function profiled(cellsByName): any {
  const columns: any[] = Object.entries(cellsByName).map(([name, cells]) => column(name, cells));
  return {
    table: { rowCount: Object.values<any>(cellsByName)[0].length, columns },
    columns: columns.map((one) => ({ ...profileColumn(one), identifier: one.name === 'id' })),
  };
}

/** `amount` depends on `x` and `shop`, with noise. */
export function salesCells(rows = 240, seed = 1) {
  const random = new Random(seed);
  const x = times(rows, () => random.normal());
  const shop = times(rows, () => ['north', 'south', 'east'][random.below(3)]);
  const amount = times(
    rows,
    (row) => 10 + 3 * Math.abs(x[row]) + (shop[row] === 'east' ? 2 : 0) + random.normal(),
  );
  return { x, noise: times(rows, () => random.normal()), shop, amount };
}

export const tree = (params = {}) => [{ algorithm: 'tree', params }];
export const codes = (findings) => findings.map(({ code }) => code);
