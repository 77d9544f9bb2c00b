/**
 * The part of the module that turns a row into numbers, by its `columns`. It reads a value as the
 * service does or throws, and never reads it another way.
 */
export const READ_ROW = String.raw`
const MISSING =
  /^(|n\/?a|n\.a\.?|\x3cna>|[-+]?nan|nat|null|\(null\)|\\n|none|nil|missing|undefined|\?+|[-–—]+|\.+|#n\/a|#(div\/0|value|ref|num|null)!|#name\?)$/i;
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const DATE = /^(\d{4}-\d\d-\d\d)(?:[T ]([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?(?:Z|([+-])(\d\d):?(\d\d))?)?$/;

for (const column of columns) {
  column.missing ??= [];
  column.missingNumbers = column.missing.filter((word) => NUMBER.test(word)).map(Number);
  if (!column.levels) continue;
  column.codes = new Map(column.levels.map((level, code) => [level, code]));
  column.looseCodes = new Map();
  for (const [level, code] of column.codes) {
    const key = looseKey(column, level);
    column.looseCodes.set(key, column.looseCodes.has(key) ? NaN : code);
  }
}

/** "PARIS" is "Paris", and "5.0" is "5". */
function looseKey(column, word) {
  if (/^-?\d+(\.\d+)?$/.test(word)) return word.replace(/\.0+$|(\.\d*[1-9])0+$/, '$1');
  const folded = word.replace(/[\uff01-\uff5e]+/g, (wide) => wide.normalize('NFKC')).toLowerCase();
  return !column.keepCase && /\p{L}.*\p{L}|^[yn]$/su.test(folded) ? folded : word;
}

function cleanWord(value) {
  const text = value instanceof Date ? value.toISOString() : String(value);
  return text.replace(/[\0\u200b\ufeff]/g, '').replace(/\p{Zs}/gu, ' ').replace(/\r\n?/g, '\n').normalize().trim();
}

function readRow(row, inputs) {
  for (let index = 0; index < columns.length; index++) {
    const column = columns[index];
    const value = row[column.name];
    if (typeof value !== 'number' && typeof value !== 'string' && !Object.hasOwn(row, column.name)) {
      throw new TypeError('The model needs the column "' + column.name + '". Give null where it is unknown.');
    }
    if (value === null || value === undefined) inputs[index] = NaN;
    else if (column.codes) inputs[index] = column.codes.get(value) ?? readCategory(column, cleanWord(value));
    else inputs[index] = typeof value === 'number' ? readNumber(column, value) : readText(column, cleanWord(value));
  }
}

function readCategory(column, word) {
  if (column.missing.includes(word)) return NaN;
  return column.codes.get(word) ?? column.looseCodes.get(looseKey(column, word)) ?? NaN;
}

function readNumber(column, value) {
  if (!Number.isFinite(value) || (column.missingNumbers.length > 0 && column.missingNumbers.includes(value))) return NaN;
  // A smaller number could be a year or a spreadsheet's day, and a larger one milliseconds.
  if (column.type === 'datetime' && !(Math.abs(value) >= 1e8 && Math.abs(value) < 1e11)) refuse(column, value);
  return value;
}

function readText(column, word) {
  if (column.missing.includes(word) || MISSING.test(word)) return NaN;
  if (NUMBER.test(word) && !(column.decimal === ',' && word.includes('.'))) return readNumber(column, Number(word));
  const [, day, hour = 0, minute = 0, second = 0, sign, zoneHour, zoneMinute] = DATE.exec(word) ?? [];
  const midnight = new Date(column.type === 'datetime' ? day : NaN);
  if (!midnight.toJSON()?.startsWith(day)) refuse(column, word);
  const offset = sign ? Number(sign + 1) * (zoneHour * 60 + Number(zoneMinute)) : 0;
  return midnight / 1000 + ((hour * 60 + Number(minute) - offset) * 60 + Number(second));
}

function refuse(column, value) {
  const expected = column.type === 'datetime' ? 'a date such as 2021-04-03T12:00:00Z' : 'a number';
  throw new TypeError('The row has "' + value + '" in column "' + column.name + '", where the model needs ' + expected + '.');
}
`;
