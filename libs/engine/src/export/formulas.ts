import type { DatePart } from '../model/model.js';

export type Operator = '+' | '-' | '*' | '/';

/** Float64 arithmetic as an export spells it: statements in source code, nodes in a graph. */
export interface Arithmetic<Value> {
  apply(left: Value | number, operator: Operator, right: Value | number): Value;
  floor(value: Value): Value;
}

export const PAIR_OPERATORS = { ratio: '/', difference: '-', product: '*', sum: '+' } as const;

const DAY_SECONDS = 86_400;
/** Days from 1 March of the year 0, and from 1 January of the year 1, to 1970. */
const DAYS_SINCE_MARCH_0 = 719_468;
const DAYS_SINCE_JANUARY_1 = 719_162;
/** The calendar repeats after an era of 400 years. */
const ERA_DAYS = 146_097;

/** A part of a date in plain arithmetic, since neither ONNX nor a controller has a calendar. */
export function datePart<Value>(math: Arithmetic<Value>, seconds: Value, part: DatePart): Value {
  type Operand = Value | number;
  const plus = (left: Operand, right: Operand): Value => math.apply(left, '+', right);
  const minus = (left: Operand, right: Operand): Value => math.apply(left, '-', right);
  const times = (left: Operand, right: Operand): Value => math.apply(left, '*', right);
  const quotient = (left: Value, right: number): Value => math.floor(math.apply(left, '/', right));
  const remainder = (left: Value, right: number): Value => minus(left, times(quotient(left, right), right));
  const daysIn = (years: Value): Value =>
    plus(minus(plus(times(years, 365), quotient(years, 4)), quotient(years, 100)), quotient(years, 400));

  if (part === 'hour') return math.apply(remainder(seconds, DAY_SECONDS), '/', 3600);
  const days = quotient(seconds, DAY_SECONDS);
  if (part === 'weekday') return remainder(plus(days, 3), 7);

  // Years start in March here, so that a leap day is the last of its year.
  const shifted = plus(days, DAYS_SINCE_MARCH_0);
  const dayOfEra = remainder(shifted, ERA_DAYS);
  const leapDays = plus(
    minus(quotient(dayOfEra, 1460), quotient(dayOfEra, 36_524)),
    quotient(dayOfEra, ERA_DAYS - 1),
  );
  const yearOfEra = quotient(minus(dayOfEra, leapDays), 365);
  const daysSinceMarch = minus(dayOfEra, daysIn(yearOfEra));
  // From March on, every five months have 153 days.
  const monthsSinceMarch = quotient(plus(times(daysSinceMarch, 5), 2), 153);
  if (part === 'day')
    return plus(minus(daysSinceMarch, quotient(plus(times(monthsSinceMarch, 153), 2), 5)), 1);

  const pastDecember = quotient(monthsSinceMarch, 10);
  if (part === 'month') return minus(plus(monthsSinceMarch, 3), times(pastDecember, 12));
  const year = plus(plus(times(quotient(shifted, ERA_DAYS), 400), yearOfEra), pastDecember);
  return part === 'year' ? year : minus(plus(days, DAYS_SINCE_JANUARY_1 + 1), daysIn(minus(year, 1)));
}

/** Term by term, in the engine's own order, so that the sum rounds the same way at a threshold. */
export function projection<Value>(
  math: Arithmetic<Value>,
  operands: readonly Value[],
  coefficients: Float64Array,
): Value {
  return operands
    .map((operand, term) => math.apply(coefficients[term], '*', operand))
    .reduce((sum, product) => math.apply(sum, '+', product));
}
