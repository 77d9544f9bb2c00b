import { z } from 'zod';
import { InvalidFieldsError, validate } from './validate.js';

const schema = z.strictObject({
  target: z.string(),
  metric: z.enum(['rmse', 'log_loss']).optional(),
  cv: z.strictObject({ folds: z.int().min(2) }).optional(),
  depth: z.union([z.number(), z.strictObject({ min: z.number(), max: z.number() })]).optional(),
  tags: z.array(z.string()).optional(),
});

function errorsOf(given: unknown) {
  try {
    validate(schema, given);
  } catch (error) {
    if (error instanceof InvalidFieldsError) return error.errors;
  }
  throw new Error('It was not refused.');
}

test.each([
  [{ target: undefined }, '/target', 'required'],
  [{ metrik: 'rmse' }, '/metrik', 'Did you mean "metric"?'],
  [{ cv: { folds: 2, fold: 3 } }, '/cv/fold', 'Did you mean "folds"?'],
  [{ metric: 'logloss' }, '/metric', 'Did you mean "log_loss"?'],
  [{ cv: { folds: 1 } }, '/cv/folds', 'cv.folds: Too small'],
  [{ depth: { min: 1, max: 'x' } }, '/depth/max', 'expected number'],
  [{ depth: 'deep' }, '/depth', 'expected number or object'],
  [{ 'a/b~': 1 }, '/a~1b~0', 'no field "a/b~"'],
])('%j is refused at %s', (fields, pointer, words) => {
  expect(errorsOf({ target: 'y', ...fields })).toEqual([{ pointer, detail: expect.stringContaining(words) }]);
});

test('a flood of faults gives a short answer', () => {
  expect(errorsOf({ target: 'y', tags: Array(1000).fill(0) })).toHaveLength(20);
});
