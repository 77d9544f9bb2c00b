/** The part of the module that turns a row into numbers, by its `columns`. */
export const READ_ROW = String.raw`
for (const column of columns) column.codes = column.levels && new Map(column.levels.map((level, code) => [level, code]));

function readRow(row, inputs) {
  for (let index = 0; index < columns.length; index++) {
    const column = columns[index];
    if (!Object.hasOwn(row, column.name)) {
      throw new TypeError('The model needs the column "' + column.name + '". Give null where it is unknown.');
    }
    inputs[index] = readValue(column, row[column.name]);
  }
}

function readValue(column, value) {
  if (value === null || value === undefined) return NaN;
  if (column.codes) return column.codes.get(String(value)) ?? NaN;
  if (typeof value === 'number') return Number.isFinite(value) ? value : NaN;
  const number = column.type === 'datetime' ? new Date(value).getTime() / 1000 : Number(value);
  if (Number.isNaN(number)) throw new TypeError('"' + value + '" cannot be read in the column "' + column.name + '".');
  return number;
}
`;
