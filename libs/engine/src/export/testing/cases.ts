import type { Member } from '../../model/member.js';
import type { DatePart, Model } from '../../model/model.js';
import { randomModel } from '../../model/testing/random-model.js';
import { randomTrees } from '../../model/testing/random-trees.js';
import { Random } from '../../table/random.js';
import type { Case } from './run-exports.js';

const NAMES = [
  '__proto__',
  '*/ </script> "\\',
  '??/\n\u2028`${x}` @type',
  'prediction',
  'größe 高さ',
  'Größe 高さ',
];

/** Names and labels that would break, or run as, code if they were pasted into it. */
function awkwardNames(): Case {
  const { model, inputs } = randomModel(5, NAMES.length);
  const renamed = model.inputs.map((input, index) => ({
    ...input,
    name: NAMES[index],
    ...(input.levels && { levels: NAMES.slice(0, input.levels.length).sort() }),
  }));
  return {
    model: { ...model, target: NAMES[1], classes: NAMES.slice(0, 4).sort(), inputs: renamed },
    inputs,
  };
}

function alone(member: Member, rest: Partial<Model> = {}): Model {
  return { ...randomModel(0).model, members: [{ weight: 1, member }], ...rest };
}

const line = (terms: number[]): Member => ({
  kind: 'linear',
  algorithm: 'linear',
  link: 'identity',
  base: Float64Array.of(terms.length === 0 ? 7 : 0),
  terms: terms.map((feature) => ({
    feature,
    coefficients: Float64Array.of(1),
    center: 0,
    missing: Float64Array.of(-1),
  })),
});

function bareRoots(): Case {
  const { inputs, model } = randomModel(0);
  const member = model.members[0].member as Extract<Member, { kind: 'trees' }>;
  const shape = { count: member.roundWeights.length, width: 1, depth: 0, value: () => [3.5] };
  return { model: alone({ ...member, trees: randomTrees(new Random(0), inputs, shape) }), inputs };
}

/** A model that answers one part of a date, on both sides of the midnights where calendars go wrong. */
function calendar(part: DatePart): Case {
  const midnights = [1600, 1900, 1969, 1970, 2000, 2023, 2024, 2100].flatMap((year) =>
    [0, 1, 2, 7, 11].map((month) => Date.UTC(year, month, 1) / 1000),
  );
  const values = Float64Array.from(midnights.flatMap((midnight) => [midnight - 0.5, midnight]));
  const model = alone(line([1]), {
    inputs: [{ name: 'when', type: 'datetime' }],
    features: [
      { kind: 'input', input: 0 },
      { kind: 'datePart', of: [0], part },
    ],
  });
  return { model, inputs: { rowCount: values.length, columns: [{ values, levelCount: 0 }] } };
}

/** Every export must agree with the engine on all of these. */
export const CASES: [name: string, subject: Case][] = [
  ...Array.from({ length: 12 }, (_, seed): [string, Case] => [`random model ${seed}`, randomModel(seed)]),
  ['a category of 4,000 levels', randomModel(1, 4000)],
  ['awkward names', awkwardNames()],
  ['a constant', { model: alone(line([]), { features: [] }), inputs: randomModel(0).inputs }],
  ['trees without a split', bareRoots()],
  ...(['year', 'month', 'day', 'dayOfYear', 'weekday', 'hour'] as const).map((part): [string, Case] => [
    `the ${part} of a date`,
    calendar(part),
  ]),
];
