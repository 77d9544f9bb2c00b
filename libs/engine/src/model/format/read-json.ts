import { InputError } from '../../table/input-error.js';
import type { Member } from '../member.js';
import type { Feature, Model } from '../model.js';
import { treeCount } from '../trees.js';
import { checkModel } from './check-model.js';
import { ensure, parseAt, parseJsonAt } from './damage.js';
import { FORMAT_NAME, FORMAT_VERSION, modelJsonSchema } from './json-schema.js';
import type { FeatureJson, MemberJson } from './json-schema.js';
import { TreesReader } from './read-trees.js';
import { DocumentSplitter } from './split-document.js';

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const floats = (values: readonly number[]): Float64Array => Float64Array.from(values);

/** Reads a document as it streams in. Whatever it returns is safe to predict with. */
export async function readModelJson(chunks: Chunks): Promise<Model> {
  const readers: TreesReader[] = [];
  const splitter = new DocumentSplitter({
    beginList: () => readers.push(new TreesReader(readers.length)),
    addNodes: (text) => readers[readers.length - 1].addNodes(text),
    endTree: () => readers[readers.length - 1].endTree(),
  });
  for await (const chunk of chunks) splitter.write(chunk);
  const given = parseJsonAt('', splitter.end());
  checkVersion(Object(given) as object);
  const json = parseAt((path) => path, modelJsonSchema, given);

  // The lists of trees were met in the order of the text.
  const keys = Object.keys(given as object);
  const spreadIsFirst =
    json.interval?.spread.kind === 'trees' && keys.indexOf('interval') < keys.indexOf('members');
  const lists = spreadIsFirst ? [...readers.slice(1), readers[0]] : readers;
  const { task, target, classes, positiveClass, threshold, inputs, exposure, calibration, interval } = json;
  const model: Model = {
    ...{ task, target, classes, positiveClass, threshold, inputs, exposure },
    features: json.features.map(toFeature),
    members: json.members.map(({ weight, member }, index) => ({
      weight,
      member: toMember(member, `/members/${index}/member`, lists),
    })),
    calibration: calibration && { ...calibration, intercepts: floats(calibration.intercepts) },
    interval: interval && {
      ...interval,
      spread: toMember(interval.spread, '/interval/spread', lists),
      errors: floats(interval.errors).sort(),
    },
  };
  ensure(lists.length === 0, '', 'a member has the field "trees" twice');
  checkModel(model);
  return model;
}

function checkVersion({ format, version }: { format?: unknown; version?: unknown }): void {
  if (format !== FORMAT_NAME) {
    throw new InputError(
      `This is not a Coppice model, whose "format" is "${FORMAT_NAME}". Send a JSON download.`,
      '/format',
    );
  }
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    throw new InputError(
      `The model has version ${version}, but this Coppice reads up to ${FORMAT_VERSION}. Upgrade it.`,
      '/version',
    );
  }
}

function toFeature(feature: FeatureJson): Feature {
  delete feature.name;
  if (feature.kind === 'projection') return { ...feature, coefficients: floats(feature.coefficients) };
  if (feature.kind === 'cross') return { ...feature, keys: floats(feature.keys) };
  return feature.kind === 'lookup' ? { ...feature, values: floats(feature.values) } : feature;
}

/** Takes its trees off the front of `lists`. */
function toMember(member: MemberJson, place: string, lists: TreesReader[]): Member {
  const base = floats(member.base);
  if (member.kind === 'linear') {
    const terms = member.terms.map((term) => ({
      ...term,
      coefficients: floats(term.coefficients),
      missing: floats(term.missing),
    }));
    return { ...member, base, terms };
  }
  const trees = lists.shift()?.finish();
  ensure(
    trees !== undefined && treeCount(trees) === member.trees.length,
    `${place}/trees`,
    'write the name "trees" once, without escapes',
  );
  const { roundWeights, roundErrors, roundNoise, treesPerRound } = member;
  return {
    ...member,
    base,
    trees,
    roundWeights: roundWeights
      ? floats(roundWeights)
      : new Float64Array(Math.floor(treeCount(trees) / treesPerRound)).fill(1),
    roundErrors: roundErrors && floats(roundErrors),
    roundNoise: roundNoise && floats(roundNoise),
  };
}
