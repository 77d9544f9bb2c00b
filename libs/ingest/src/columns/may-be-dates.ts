import { dateFromNumber } from '#engine/table/reading/dates.js';

const DATE_NAME = /date|timestamp|(^|[\s_])(day|time|at)$/i;
const SAMPLE_ROWS = 100;
const LAST_YEAR = 2100;

/** Whether numbers look like 20210403, a spreadsheet's days or epoch time. Only the user can know. */
export function mayBeDates(name: string, values: Float64Array): boolean {
  if (!DATE_NAME.test(name)) return false;
  const sample = values.subarray(0, SAMPLE_ROWS).filter((value) => !Number.isNaN(value));
  return sample.length > 0 && sample.every(isLikelyDate);
}

/** A bare year is as useful as a number, and any small number is a time in 1970. */
function isLikelyDate(value: number): boolean {
  const year = new Date(dateFromNumber(value) * 1000).getUTCFullYear();
  return year !== value && (year !== 1970 || dateFromNumber(value) !== value) && year < LAST_YEAR;
}
